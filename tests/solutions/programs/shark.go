// Baby Shark. Tests put code in place of the capitalized comments.
package main

import "fmt"

/* TOP */

func main() {
	var n, shark, meals, seconds int
	/* START */
	fmt.Scan(&n)
	board := make([]int, n*n)
	for at := range board {
		if fmt.Scan(&board[at]); board[at] == 9 {
			shark = at
		}
	}
	for grown := 2; ; {
		board[shark] = 0
		distance, order, best := map[int]int{shark: 0}, []int{shark}, -1
		for i := 0; i < len(order); i++ {
			at := order[i]
			for _, to := range []int{at - n, at + n, at - 1, at + 1} {
				_, seen := distance[to]
				if !seen && to >= 0 && to < n*n && (to/n == at/n || to%n == at%n) && board[to] <= grown {
					distance[to] = distance[at] + 1
					order = append(order, to)
				}
			}
		}
		for at, fish := range board {
			if distance[at] > 0 && fish > 0 && fish < grown && (best < 0 || distance[at] < distance[best]) {
				best = at
			}
		}
		if best < 0 {
			break
		}
		shark, seconds, meals = best, seconds+distance[best], meals+1
		if meals == grown {
			grown, meals = grown+1, 0
		}
	}
	fmt.Println(seconds)
	/* END */
}
