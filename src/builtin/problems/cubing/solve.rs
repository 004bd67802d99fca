//! Turns no cube. It follows the nine stickers that end on top backwards through the moves, one
//! table look-up each, and reads their colours from the faces where they started.

use std::sync::LazyLock;

use crate::builtin::kit::items::Items;

const FACES: [u8; 6] = *b"UDFBLR";
const COLOURS: [u8; 6] = *b"wyrogb";
/// The faces round each face, in the order in which its `+` move carries the strips.
const CYCLES: [&[u8; 4]; 6] = [b"FLBR", b"FRBL", b"URDL", b"ULDR", b"UFDB", b"UBDF"];
/// A sticker is named by its own face, then the others its piece touches, repeated to make three.
const TOP: [&[u8; 3]; 9] = [b"UBL", b"UBB", b"UBR", b"ULL", b"UUU", b"URR", b"UFL", b"UFF", b"UFR"];

/// For each face, for its `+` and its `-` move: where each sticker was before that move.
static BEFORE: LazyLock<[[[u8; 256]; 2]; 6]> = LazyLock::new(|| {
    let mut before = [[std::array::from_fn(|sticker| sticker as u8); 2]; 6];
    for (([plus, minus], face), cycle) in before.iter_mut().zip(FACES).zip(CYCLES) {
        let carried = |f| cycle.iter().position(|&c| c == f).map_or(f, |i| cycle[(i + 1) % 4]);
        let names = (0..216).map(|sticker| [36, 6, 1].map(|unit| FACES[sticker / unit % 6]));
        for name in names.filter(|name| name.contains(&face)) {
            let (from, to) = (sticker(&name), sticker(&name.map(carried)));
            plus[usize::from(to)] = from;
            minus[usize::from(from)] = to;
        }
    }
    before
});

pub(super) fn solve(input: &mut Items<'_>) -> String {
    let (before, top) = (&*BEFORE, TOP.map(sticker));
    let (mut moves, mut answer) = (Vec::new(), String::new());
    for _ in 0..input.number() {
        let turns = (0..input.number()).map(|_| input.word());
        moves.extend(turns.map(|turn| &before[index(turn[0])][usize::from(turn[1] == b'-')]));
        let undo = |stickers: [u8; 9], turn: &[u8; 256]| stickers.map(|s| turn[usize::from(s)]);
        for row in moves.drain(..).rfold(top, undo).chunks(3) {
            answer.extend(row.iter().map(|&s| char::from(COLOURS[usize::from(s / 36)])));
            answer.push('\n');
        }
    }
    answer.pop();
    answer
}

/// A name as three digits in base 6.
fn sticker(name: &[u8; 3]) -> u8 {
    name.iter().fold(0, |sticker, &face| 6 * sticker + index(face) as u8)
}

/// A sum and not a search, whose branches would be mispredicted on most moves.
fn index(face: u8) -> usize {
    (0..6).map(|i| i * usize::from(FACES[i] == face)).sum()
}
