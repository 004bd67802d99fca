// Baby Shark. Tests put code in place of the capitalized comments.
/* START */
const [n, ...board] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let [shark, grown, meals, seconds] = [board.indexOf(9), 2, 0, 0];
for (;;) {
  board[shark] = 0;
  const distance = { [shark]: 0 };
  const order = [shark];
  for (const at of order) {
    for (const to of [at - n, at + n, at - (at % n > 0), at + (at % n < n - 1)]) {
      if (board[to] <= grown && !(to in distance)) {
        distance[to] = distance[at] + 1;
        order.push(to);
      }
    }
  }
  let best = -1;
  for (const at of order.sort((a, b) => a - b)) {
    if (board[at] > 0 && board[at] < grown && (best < 0 || distance[at] < distance[best])) best = at;
  }
  if (best < 0) break;
  [shark, seconds] = [best, seconds + distance[best]];
  if (++meals === grown) [grown, meals] = [grown + 1, 0];
}
console.log(seconds);
/* END */
