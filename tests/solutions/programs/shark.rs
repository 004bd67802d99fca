//! Baby Shark. Tests put code in place of the capitalized comments.

fn main() {
    /* START */
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut board: Vec<usize> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let n = board.remove(0);
    let mut shark = board.iter().position(|&cell| cell == 9).unwrap();
    let (mut grown, mut meals, mut seconds) = (2, 0, 0);
    loop {
        board[shark] = 0;
        let mut distance = vec![None; n * n];
        let mut order = std::collections::VecDeque::from([(shark, 0)]);
        while let Some((at, steps)) = order.pop_front() {
            if at < n * n && board[at] <= grown && distance[at].is_none() {
                distance[at] = Some(steps);
                let sideways = [at - usize::from(at % n > 0), at + usize::from(at % n < n - 1)];
                let around = [at.wrapping_sub(n), at + n].into_iter().chain(sideways);
                order.extend(around.map(|to| (to, steps + 1)));
            }
        }
        let prey = (0..n * n).filter(|&at| distance[at].is_some() && board[at] > 0);
        let prey = prey.filter(|&at| board[at] < grown);
        let nearer = |best: usize, at: usize| if distance[at] < distance[best] { at } else { best };
        let Some(best) = prey.reduce(nearer) else { break };
        (shark, seconds, meals) = (best, seconds + distance[best].unwrap(), meals + 1);
        if meals == grown {
            (grown, meals) = (grown + 1, 0);
        }
    }
    println!("{seconds}");
    /* END */
}
