//! Seas of many styles, among them one for each extreme that a solution might be too small for.

use std::iter::repeat_n;

use super::{BabyShark, EMPTY, FIRST_SIZE, LARGEST_FISH, manhattan};
use crate::Choices;
use crate::builtin::kit::grid::{Grid, Position};
use crate::builtin::kit::mazes::{OPEN, WALL, distances, fork, maze, open_sides};
use crate::builtin::kit::patterns::{Swarm, anywhere, mutate_grid};

const CELLS: [i32; 7] = [EMPTY, 1, 2, 3, 4, 5, LARGEST_FISH];

type Family = fn(&mut dyn Choices, usize) -> BabyShark;

/// Each family with its share of the cases.
const FAMILIES: [(i32, Family); 8] = [
    (6, just_enough_fish),
    (3, noise),
    (2, pattern),
    (3, all_edible),
    (2, tied_ring),
    (1, open_water),
    (1, one_long_swim),
    (2, back_and_forth),
];

pub(super) fn generate(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let (_, family) = FAMILIES[choices.weighted(&FAMILIES.map(|(share, _)| share))];
    let BabyShark { mut fish, shark } = family(choices, side);
    Swarm::new(choices, CELLS).sprinkle(choices, &mut fish);
    BabyShark::new(fish, shark)
}

pub(super) fn mutate(case: &mut BabyShark, choices: &mut dyn Choices) {
    if choices.chance(8) {
        let to = anywhere(choices, &case.fish);
        case.fish[case.shark] = case.fish[to];
        case.shark = to;
    } else {
        mutate_grid(choices, &mut case.fish, &CELLS);
    }
    case.fish[case.shark] = EMPTY;
}

pub(super) fn uniform(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let shark = (choices.index(side), choices.index(side));
    let cell = |at| if at == shark { EMPTY } else { choices.int(EMPTY..=LARGEST_FISH) };
    BabyShark { fish: Grid::from_fn(side, side, cell), shark }
}

/// The largest fish that the shark can eat at each of its meals.
fn largest_edible() -> impl Iterator<Item = i32> {
    (FIRST_SIZE..).flat_map(|size| repeat_n((size - 1).min(LARGEST_FISH), size as usize))
}

fn shark_anywhere(choices: &mut dyn Choices, fish: Grid) -> BabyShark {
    let shark = anywhere(choices, &fish);
    BabyShark::new(fish, shark)
}

fn noise(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let largest = choices.int(1..=LARGEST_FISH);
    let fish = Swarm::new(choices, [1, EMPTY].into_iter().chain(1..=largest)).noise(choices, side);
    shark_anywhere(choices, fish)
}

fn pattern(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let fish = Swarm::new(choices, [1, EMPTY].into_iter().chain(CELLS)).pattern(choices, side);
    shark_anywhere(choices, fish)
}

/// Just enough fish of each size to grow on, scattered among walls, so that every meal counts.
fn just_enough_fish(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let (walls, smallest_wall) = (choices.pick(&[0, 10, 20, 35]), choices.int(2..=LARGEST_FISH));
    let mut fish = Grid::from_fn(side, side, |_| {
        if choices.chance(walls) { choices.int(smallest_wall..=LARGEST_FISH) } else { EMPTY }
    });
    let mut places: Vec<Position> = fish.positions().collect();
    choices.shuffle(&mut places);
    let meals = choices.count(2..=(side * side - 1).min(60));
    let modest = choices.pick(&[0, 20, 60]);
    for (&place, largest) in places[1..=meals].iter().zip(largest_edible()) {
        fish[place] = if choices.chance(modest) { choices.int(1..=largest) } else { largest };
    }
    BabyShark::new(fish, places[0])
}

/// A full sea in which every fish is eaten: the most meals and the largest shark. The `k` cells
/// nearest to the start are connected and edible by meal `k`, so one of them is always left.
fn all_edible(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let mut fish = Grid::filled(side, side, EMPTY);
    let shark = anywhere(choices, &fish);
    let mut places: Vec<Position> = fish.positions().collect();
    places.sort_by_key(|&place| manhattan(place, shark));
    let (cap, modest) = (choices.boundary_biased(1..=LARGEST_FISH), choices.pick(&[100, 50, 0]));
    for (&place, largest) in places[1..].iter().zip(largest_edible()) {
        let largest = largest.min(cap);
        fish[place] = if choices.chance(modest) { choices.int(1..=largest) } else { largest };
    }
    BabyShark { fish, shark }
}

/// Fish at one walking distance from the shark, so that the tie-break picks the first meal.
fn tied_ring(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let (walls, wall) = (choices.pick(&[0, 0, 15, 30]), choices.int(3..=LARGEST_FISH));
    let water = Grid::from_fn(side, side, |_| if choices.chance(walls) { WALL } else { OPEN });
    let shark = if choices.chance(50) { anywhere(choices, &water) } else { (side / 2, side / 2) };
    let distance = distances(&water, &[shark]);
    let radius = if choices.chance(50) { choices.count(1..=side) } else { side / 2 } as i32;
    let gaps = choices.pick(&[0, 30, 60]);
    let fish = Grid::from_fn(side, side, |at| match water[at] {
        WALL => wall,
        _ => i32::from(distance[at] == radius && !choices.chance(gaps)),
    });
    BabyShark::new(fish, shark)
}

/// A few far fish, some of them walled off: searches that cover the whole board.
fn open_water(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let mut fish = Grid::filled(side, side, choices.pick(&[EMPTY, EMPTY, FIRST_SIZE]));
    let landmark = |choices: &mut dyn Choices| choices.pick(&[0, side - 1, side / 2]);
    for _ in 0..choices.count(0..=4) {
        let place = (landmark(choices), landmark(choices));
        if choices.chance(30) {
            let wall = choices.int(FIRST_SIZE..=LARGEST_FISH);
            fish.neighbours(place).for_each(|next| fish[next] = wall);
        }
        fish[place] = 1;
    }
    BabyShark::new(fish, (landmark(choices), landmark(choices)))
}

/// A cell at one end of a maze's longest path.
fn far_end(maze: &Grid) -> Position {
    let inside = maze.positions().find(|&at| maze[at] == OPEN).expect("a maze has an open cell");
    farthest_tip(maze, &distances(maze, &[inside]))
}

/// A fish at one end of a maze. With the shark at the other end this is the longest single path;
/// with the shark halfway and fish just as far in its other directions, the farthest tie.
fn one_long_swim(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let maze = maze(choices, side);
    let (wall, water) = (choices.int(3..=LARGEST_FISH), choices.pick(&[EMPTY, EMPTY, FIRST_SIZE]));
    let from_end = distances(&maze, &[far_end(&maze)]);
    let length = from_end.cells.iter().fold(0, |longest, &steps| longest.max(steps));
    let swim = choices.pick(&[length, length, length / 2]);
    let shark = maze.positions().find(|&at| from_end[at] == swim).expect("a path skips no step");
    let from_shark = distances(&maze, &[shark]);
    let fish = Grid::from_fn(side, side, |at| match maze[at] {
        WALL => wall,
        _ if from_shark[at] == swim => 1,
        _ => water,
    });
    BabyShark::new(fish, shark)
}

/// Each size of fish spread over the dead ends of a maze, the larger behind the smaller, so that
/// the shark tours the maze once for each size and then eats the walls: the longest whole walk.
fn back_and_forth(choices: &mut dyn Choices, side: usize) -> BabyShark {
    let mut maze = maze(choices, side);
    (0..choices.index(8)).for_each(|_| fork(choices, &mut maze));
    let mut fish = maze.map(|cell| if cell == WALL { LARGEST_FISH } else { EMPTY });
    let room = maze.cells.iter().filter(|&&cell| cell == OPEN).count();
    // After 20 meals the walls are edible.
    let meals: Vec<i32> =
        largest_edible().take((room - 1).min(choices.pick(&[20, 20, 14, 9, 5]))).collect();
    // From the largest size back to the smallest. Each tour ends where the one after it starts.
    let mut start = far_end(&maze);
    for course in meals.chunk_by(|a, b| a == b).rev() {
        let before = maze.clone();
        (fish[start], maze[start]) = (course[0], WALL);
        let mut stops = vec![start, farthest_tip(&maze, &distances(&before, &[start]))];
        start = stops[1];
        for &size in &course[1..] {
            let stop = farthest_tip(&maze, &distances(&before, &stops).with(start, -1));
            (fish[stop], maze[stop]) = (size, WALL);
            stops.push(stop);
        }
    }
    BabyShark::new(fish, start)
}

/// The farthest open cell, from the dead ends if there are any: a fish there cuts nothing off.
fn farthest_tip(maze: &Grid, distance: &Grid) -> Position {
    let open = maze.positions().filter(|&at| maze[at] == OPEN);
    let rank = |&at: &Position| (distance[at] >= 0 && open_sides(maze, at) <= 1, distance[at]);
    open.max_by_key(rank).expect("the shark's cell stays open")
}
