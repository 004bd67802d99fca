//! Known wrong variants of 20057.

use super::*;
use crate::mistake::mistakes;

mistakes! {
    "The tornado moves first, and scatters the sand of the cell that it has entered, around that cell." {
        "scatters-before-moving": "Scatters the sand of the cell that the tornado is about to leave."
            { path: path_one_step_behind }
    }
    "Each of the nine shares is a percentage of the cell's whole sand, multiplied first and rounded down on its own." {
        "shares-rounded-to-nearest": "Rounds each share to the nearest integer."
            { share: |sand, _, percent| (sand * percent + 50) / 100 }
        "divides-before-multiplying": "Works out a share as sand / 100 * percent."
            { share: |sand, _, percent| sand / 100 * percent }
        "shares-of-what-is-left": "Takes each share from what the earlier shares have left."
            { share: |_, left, percent| left * percent / 100 }
    }
    "The cell ahead (α) gets whatever the nine rounded shares leave, wherever those land." {
        "alpha-is-55-percent": "Gives α 55% of the sand, rounded down."
            { rest: |_, sand, _| sand * 55 / 100 }
        "alpha-is-all-but-45-percent": "Rounds the nine shares together, as 45%, and gives α the remainder."
            { rest: |_, sand, _| sand - sand * 45 / 100 }
        "alpha-keeps-lost-shares": "Subtracts from α only the shares that land on the board."
            { rest: rest_with_lost_shares }
    }
    "Sand is lost exactly when it lands off the board, α too. Anywhere else it joins the sand that is there." {
        "lost-alpha-not-counted": "Does not count α when it lands off the board."
            { land_rest: land_if_on_the_board }
        "visited-cells-lose-sand": "Counts the sand that lands on a visited cell as lost."
            { land_share: land_unless_visited }
        "alpha-overwrites": "Replaces the sand of the cell ahead with α, instead of adding to it."
            { land_rest: land_and_overwrite }
    }
    "The spiral's last straight stretch has N - 1 steps, and the last of them, into (1, 1), scatters sand like any other." {
        "last-step-skipped": "Stops on reaching (1, 1), without scattering its sand."
            { path: |side| walk(side, spiral::headings(side).take(side * side - 2)) }
        "last-leg-missing": "Walks each length of stretch only twice, and so ends at (1, N)."
            { path: |side| walk(side, spiral::headings(side).take(side * side - side)) }
    }
}

fn path_one_step_behind(side: usize) -> Vec<Tornado> {
    let back = |Tornado { at, heading }| Tornado { at: at.moved(heading, -1), heading };
    (RULES.path)(side).into_iter().map(back).collect()
}

fn rest_with_lost_shares(desert: &Desert, sand: usize, shares: &[Puff]) -> usize {
    let kept = shares.iter().filter(|it| desert.cell(it.to).is_some());
    sand - kept.map(|it| it.amount).sum::<usize>()
}

fn land_if_on_the_board(desert: &mut Desert, puff: Puff) {
    if desert.cell(puff.to).is_some() {
        land(desert, puff);
    }
}

fn land_unless_visited(desert: &mut Desert, puff: Puff) {
    match desert.cell(puff.to) {
        Some(at) if desert.visited[at] => desert.lost += puff.amount,
        _ => land(desert, puff),
    }
}

fn land_and_overwrite(desert: &mut Desert, puff: Puff) {
    match desert.cell(puff.to) {
        Some(at) => desert.sand[at] = puff.amount,
        None => land(desert, puff),
    }
}
