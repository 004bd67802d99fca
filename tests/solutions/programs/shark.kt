// Baby Shark. Tests put code in place of the capitalized comments.
/* TOP */

var grown = 2
var meals = 0
var seconds = 0

fun main() {
    /* START */
    val n = readln().toInt()
    val board = List(n) { readln().trim().split(" ").map(String::toInt) }.flatten().toIntArray()
    var shark = board.indexOf(9)
    while (true) {
        board[shark] = 0
        val distance = IntArray(n * n) { if (it == shark) 0 else -1 }
        val order = ArrayDeque(listOf(shark))
        while (order.isNotEmpty()) {
            val at = order.removeFirst()
            for (to in listOf(at - n, at + n, at - 1, at + 1)) {
                val isNext = to in board.indices && (to / n == at / n || to % n == at % n)
                if (!isNext || distance[to] >= 0 || board[to] > grown) continue
                distance[to] = distance[at] + 1
                order.add(to)
            }
        }
        val prey = board.indices.filter { distance[it] > 0 && board[it] in 1 until grown }
        shark = prey.reduceOrNull { best, at -> if (distance[at] < distance[best]) at else best } ?: break
        seconds += distance[shark]
        if (++meals == grown) {
            grown++
            meals = 0
        }
    }
    println(seconds)
    /* END */
}
