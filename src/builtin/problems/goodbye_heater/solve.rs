//! The wind is the same in every round, so it is traced once. A round is then a few passes over
//! flat arrays, in which walls and edges are factors of 0 and not branches.

use crate::builtin::kit::items::Items;

/// The largest room, row after row, with a spare row above and below.
const CELLS: usize = 22 * 20;
const PROBE: u8 = 5;

/// A cell gains at most 4 × 55 in a round, so a hundred rounds fit in 16 bits.
type Field = [i16; CELLS];

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let [rows, width, target] = input.numbers();
    let room = width..width * (rows + 1);
    // `right` and `down` are 1 where that step is open, and `rim` where a cell cools.
    let [mut right, mut down, mut rim, mut gain, mut heat]: [Field; 5] = [[0; CELLS]; 5];
    let mut codes = [0; CELLS];
    for (r, c) in (1..=rows).flat_map(|r| (0..width).map(move |c| (r, c))) {
        let cell = r * width + c;
        codes[cell] = input.number() as u8;
        (right[cell], down[cell]) = ((c + 1 < width).into(), (r < rows).into());
        rim[cell] = (r == 1 || r == rows || c == 0 || c + 1 == width).into();
    }
    for _ in 0..input.number() {
        match input.numbers() {
            [r, c, 0] => down[(r - 1) * width + c - 1] = 0,
            [r, c, _] => right[r * width + c - 1] = 0,
        }
    }
    let step = |cell: usize, direction| match direction {
        0 => (right[cell] == 1).then_some(cell + 1),
        1 => (right[cell - 1] == 1).then_some(cell - 1),
        2 => (down[cell - width] == 1).then_some(cell - width),
        _ => (down[cell] == 1).then_some(cell + width),
    };
    let (mut gusts, mut last_heater) = (Vec::new(), [0; CELLS]);
    for heater in room.clone().filter(|&cell| (1..PROBE).contains(&codes[cell])) {
        let forward = codes[heater] - 1;
        gusts.push((heater, 5));
        while let Some((from, strength)) = gusts.pop() {
            let Some(cell) = step(from, forward) else { continue };
            if std::mem::replace(&mut last_heater[cell], heater as u16) != heater as u16 {
                gain[cell] += strength;
                if strength > 1 {
                    let starts = [Some(cell), step(cell, forward ^ 2), step(cell, forward ^ 3)];
                    gusts.extend(starts.into_iter().flatten().map(|start| (start, strength - 1)));
                }
            }
        }
    }
    let probes: Vec<_> = room.clone().filter(|&cell| codes[cell] == PROBE).collect();
    let [mut warmed, mut rightward, mut downward]: [Field; 3] = [[0; CELLS]; 3];
    for round in 1..=100 {
        room.clone().for_each(|i| warmed[i] = heat[i] + gain[i]);
        // Division rounds toward 0, so one signed flow serves whichever cell is the warmer.
        for i in room.clone() {
            rightward[i] = (warmed[i] - warmed[i + 1]) / 4 * right[i];
            downward[i] = (warmed[i] - warmed[i + width]) / 4 * down[i];
        }
        for i in room.clone() {
            let inflow = rightward[i - 1] - rightward[i] + downward[i - width] - downward[i];
            heat[i] = (warmed[i] + inflow - rim[i]).max(0);
        }
        if probes.iter().all(|&probe| heat[probe] >= target as i16) {
            return round.to_string();
        }
    }
    "101".to_owned()
}
