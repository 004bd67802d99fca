//! 5373, Cubing: the top of a Rubik's cube after some moves. Each sticker is turned in space.

mod facts;
mod frames;
mod mistakes;

use self::facts::{Event, Quantity};
use crate::numbers::Numbers;
use crate::{Reference, Trace, reference};

/// The rules, mistakes and facts of 5373.
pub static REFERENCE: Reference = reference!();

/// To the right, up, and to the front, from the cube's centre.
type Vector = [i8; 3];

#[derive(Clone, Copy)]
struct Face {
    letter: char,
    colour: char,
    outward: Vector,
    /// The way along its rows in the unfolded cube.
    across: Vector,
}

const FACES: [Face; 6] = [
    Face { letter: 'U', colour: 'w', outward: [0, 1, 0], across: [1, 0, 0] },
    Face { letter: 'L', colour: 'g', outward: [-1, 0, 0], across: [0, 0, 1] },
    Face { letter: 'F', colour: 'r', outward: [0, 0, 1], across: [1, 0, 0] },
    Face { letter: 'R', colour: 'b', outward: [1, 0, 0], across: [0, 0, -1] },
    Face { letter: 'B', colour: 'o', outward: [0, 0, -1], across: [-1, 0, 0] },
    Face { letter: 'D', colour: 'y', outward: [0, -1, 0], across: [1, 0, 0] },
];

struct Sticker {
    piece: Vector,
    outward: Vector,
    colour: char,
}

struct Cube(Vec<Sticker>);

/// The steps that a mistake may replace.
struct Rules {
    is_reset: bool,
    /// How many clockwise quarter turns a move is for the strips, and for the face's own stickers.
    strip_turns: fn(face: char, is_plus: bool) -> usize,
    face_turns: fn(face: char, is_plus: bool) -> usize,
}

const RULES: Rules = Rules { is_reset: true, strip_turns: quarters, face_turns: quarters };

fn play(rules: &Rules, input: &str, trace: &mut Trace) -> String {
    let (mut words, mut cube, mut lines) = (Numbers::of(input), solved(), Vec::new());
    for test in 1..=words.read() {
        let moves: usize = words.read();
        if rules.is_reset {
            cube = solved();
        }
        trace.report(&cube, || frames::start(test, moves));
        for number in 1..=moves {
            let word: String = words.read();
            let face = FACES.into_iter().find(|it| word.starts_with(it.letter)).expect("a face");
            turn(rules, &mut cube, face, word.ends_with('+'));
            trace.report(&cube, || frames::turned(test, number, face, &word));
        }
        lines.extend(cube.colours(FACES[0]).map(String::from_iter));
        trace.event(Event::SecondTest, test == 2);
        trace.event(Event::MostTests, test == 100);
        trace.event(Event::MostMoves, moves == 1000);
        trace.reach(Quantity::Tests, test);
        trace.reach(Quantity::Moves, moves);
    }
    trace.report(&cube, frames::end);
    lines.join("\n")
}

fn solved() -> Cube {
    let stickers = |face: Face| {
        let Face { outward, colour, .. } = face;
        (0..9).map(move |at| Sticker { piece: piece(face, at / 3, at % 3), outward, colour })
    };
    Cube(FACES.into_iter().flat_map(stickers).collect())
}

fn quarters(_face: char, is_plus: bool) -> usize {
    if is_plus { 1 } else { 3 }
}

fn turn(rules: &Rules, cube: &mut Cube, Face { letter, outward: axis, .. }: Face, is_plus: bool) {
    for sticker in cube.0.iter_mut().filter(|it| dot(it.piece, axis) == 1) {
        let turns = if sticker.outward == axis { rules.face_turns } else { rules.strip_turns };
        for _ in 0..turns(letter, is_plus) {
            sticker.piece = clockwise(sticker.piece, axis);
            sticker.outward = clockwise(sticker.outward, axis);
        }
    }
}

/// A quarter turn, as seen from the tip of `axis`.
fn clockwise(it: Vector, axis: Vector) -> Vector {
    let cross = |i: usize, j: usize| it[i] * axis[j] - it[j] * axis[i];
    [0, 1, 2].map(|i| cross((i + 1) % 3, (i + 2) % 3) + axis[i] * dot(it, axis))
}

fn dot(a: Vector, b: Vector) -> i8 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn piece(Face { outward, across, .. }: Face, row: i8, column: i8) -> Vector {
    let down = clockwise(across, outward);
    [0, 1, 2].map(|i| outward[i] + (row - 1) * down[i] + (column - 1) * across[i])
}

impl Cube {
    fn colours(&self, face: Face) -> [[char; 3]; 3] {
        let on = |piece| self.0.iter().find(|it| (it.piece, it.outward) == (piece, face.outward));
        let colour = |row, column| on(piece(face, row, column)).expect("a sticker").colour;
        [0, 1, 2].map(|row| [0, 1, 2].map(|column| colour(row, column)))
    }
}
