//! The pictures of 23291: one for each of a tidy's seven steps.

use super::{Fish, Room, Stack, Transfer, spread, stack};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Shape, Slot};

pub(super) const LEGEND: Message = say!(
    "A number is the fish in a tank, seen from the front with the floor at the bottom. The chosen \
     tanks have just been fed, and the path marks the tanks that gave or took fish. A tank that is \
     lifted or put down counts as changed."
);

pub(super) fn start(room: &Room) -> Frame {
    let (tanks, spread, k) = (room.row.len(), spread(&room.row), room.tolerance);
    let note = say!(
        "The {tanks} tanks start with a spread (most fish minus fewest) of {spread}, and K is {k}.",
        tanks,
        spread,
        k
    );
    frame(say!("Start"), note, room, draw_row(room))
}

pub(super) fn feed(room: &Room, fed: &[usize]) -> Frame {
    let (fewest, tanks) = (room.row[fed[0]] - 1, fed.len());
    let note = say!(
        "The fewest fish in a tank is {fewest}, so {tanks} {tanks|tank gets|tanks get} one more.",
        fewest,
        tanks
    );
    let fed: Vec<Pos> = fed.iter().map(|&column| Pos { row: 0, column }).collect();
    let board = draw_row(room).marked(Mark::Chosen, fed.iter().copied());
    frame(say!("Tidy {number}: feed", number = room.tidies), note, room, board)
}

pub(super) fn roll(room: &Room, stack: &Stack) -> Frame {
    let singles = stack.leftover();
    let (height, width) = (stack.rows(), stack.columns() - singles);
    let note = say!(
        "The roll stops at a block {height} high and {width} wide, with {singles} single \
         {singles|tank|tanks} beside it.",
        height,
        width,
        singles
    );
    frame(say!("Tidy {number}: roll", number = room.tidies), note, room, draw_lifted(stack))
}

pub(super) fn fold(room: &Room, stack: &Stack) -> Frame {
    let note =
        say!("Two folds make 4 layers of {tanks} {tanks|tank|tanks}.", tanks = stack.columns());
    frame(say!("Tidy {number}: fold", number = room.tidies), note, room, draw_lifted(stack))
}

pub(super) fn level(room: &Room, stack: &Stack, transfers: &[Transfer]) -> Frame {
    let moves = || transfers.iter().filter(|it| it.fish > 0);
    let largest = moves().max_by_key(|it| it.fish);
    let (all, pairs) = (moves().map(|it| it.fish).sum::<Fish>(), moves().count());
    let note = match largest {
        None => say!("No difference between neighbours is large enough to move a fish."),
        Some(Transfer { from, to, fish }) => say!(
            "{all} fish {all|moves|move} between {pairs} {pairs|pair|pairs} of tanks. The most is \
             {fish}, from {from} to {to}.",
            all,
            pairs,
            fish,
            from,
            to
        ),
    };
    let tanks = moves().flat_map(|it| [it.from, it.to]).filter(|&at| stack[at].is_some());
    let board = draw(stack).marked(Mark::Path, tanks).about(largest.map(|it| it.from));
    frame(say!("Tidy {number}: level", number = room.tidies), note, room, board)
}

pub(super) fn flatten(room: &Room, stack: &Stack) -> Frame {
    let spread = spread(&room.row);
    let note =
        say!("The columns, each from the floor up, make a row with a spread of {spread}.", spread);
    let layers = stack.to_columns().into_iter().flat_map(|column| 0..column.len());
    let put_down = layers.enumerate().filter(|&(_, layer)| layer > 0);
    let board = draw_row(room).changing(put_down.map(|(column, _)| Pos { row: 0, column }));
    frame(say!("Tidy {number}: flatten", number = room.tidies), note, room, board)
}

pub(super) fn end(room: &Room) -> Frame {
    let (spread, k, tidies) = (spread(&room.row), room.tolerance, room.tidies);
    let note = match tidies {
        0 => say!(
            "The spread starts at {spread} with K = {k}, and accepted solutions then print 0.",
            spread,
            k
        ),
        _ => say!(
            "Tidying stops at a spread of {spread} with K = {k}, so the answer is {tidies}.",
            spread,
            k,
            tidies
        ),
    };
    frame(say!("End"), note, room, draw_row(room))
}

fn frame(title: Message, note: Message, room: &Room, board: Board) -> Frame {
    Frame { title, note, tally: Tally::of(say!("tidies"), room.tidies), board }
}

/// The tanks on the floor stand where they stood in the row. All others have been lifted.
fn draw_lifted(stack: &Stack) -> Board {
    let is_lifted = |at: &Pos| at.row + 1 < stack.rows() && stack[*at].is_some();
    draw(stack).changing(stack.positions().filter(is_lifted))
}

fn draw_row(room: &Room) -> Board {
    draw(&Stack::of(&stack::singles(&room.row)))
}

fn draw(stack: &Stack) -> Board {
    Board::draw(stack, |tank| match tank {
        None => Cell::new("", Tone::Absent),
        Some(fish) => Cell::new(fish, Tone::Piece(1)),
    })
}

pub(super) fn layers(room: &Room) -> Vec<Layer> {
    vec![Layer::row("the row of tanks", &room.row)]
}

pub(super) fn stacked(stack: &Stack) -> Vec<Layer> {
    let tanks = Layer::grid("the stacked tanks", stack, |tank| tank.map_or(Slot::Empty, Slot::of));
    vec![Layer { shape: Shape::Stack(stack.columns()), ..tanks }]
}

pub(super) fn tidies(room: &Room) -> Vec<Layer> {
    vec![Layer::figure("the number of tidies", room.tidies)]
}
