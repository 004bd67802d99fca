//! The pictures of 23291: one for each of a tidy's seven steps.

use super::{Fish, Room, Stack, Transfer, spread, stack};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::state::{Layer, Shape, Slot};
use crate::words::count;

pub(super) const LEGEND: Message = say!(
    "A number is the fish in a tank, seen from the front with the \
    floor at the bottom. The chosen tanks have just been fed, and the path is the tanks that gave \
    or took fish. A tank that is lifted or put down counts as changed."
);

pub(super) fn start(room: &Room) -> Frame {
    let (tanks, spread, k) = (room.row.len(), spread(&room.row), room.tolerance);
    let note = format!("The {tanks} tanks start with a spread of {spread}, and K is {k}.");
    Frame { title: say!("Start"), ..frame("", note, room, draw_row(room)) }
}

pub(super) fn feed(room: &Room, fed: &[usize]) -> Frame {
    let (fewest, tanks) = (room.row[fed[0]] - 1, count(fed.len(), "tank"));
    let note = format!("The smallest count is {fewest}, and the feed adds a fish to {tanks}.");
    let fed: Vec<Pos> = fed.iter().map(|&column| Pos { row: 0, column }).collect();
    let board = draw_row(room).marked(Mark::Chosen, fed.iter().copied());
    frame("feed", note, room, board)
}

pub(super) fn roll(room: &Room, stack: &Stack) -> Frame {
    let (height, width) = (stack.rows(), stack.columns() - stack.leftover());
    let singles = count(stack.leftover(), "single tank");
    let note =
        format!("The roll stops at a block {height} high and {width} wide, with {singles} left.");
    frame("roll", note, room, draw_lifted(stack))
}

pub(super) fn fold(room: &Room, stack: &Stack) -> Frame {
    let note = format!("Two folds make 4 layers of {}.", count(stack.columns(), "tank"));
    frame("fold", note, room, draw_lifted(stack))
}

pub(super) fn level(room: &Room, stack: &Stack, transfers: &[Transfer]) -> Frame {
    let moves = || transfers.iter().filter(|it| it.fish > 0);
    let largest = moves().max_by_key(|it| it.fish);
    let note = match largest {
        None => "No difference between neighbours is large enough to move a fish.".to_string(),
        Some(Transfer { from, to, fish }) => format!(
            "Levelling moves {} fish across {}, the most being {fish} from {from} to {to}.",
            moves().map(|it| it.fish).sum::<Fish>(),
            count(moves().count(), "side")
        ),
    };
    let tanks = moves().flat_map(|it| [it.from, it.to]).filter(|&at| stack[at].is_some());
    frame(
        "level",
        note,
        room,
        draw(stack).marked(Mark::Path, tanks).about(largest.map(|it| it.from)),
    )
}

pub(super) fn flatten(room: &Room, stack: &Stack) -> Frame {
    let spread = spread(&room.row);
    let note =
        format!("The columns, each from the floor up, make a row with a spread of {spread}.");
    let layers = stack.to_columns().into_iter().flat_map(|column| 0..column.len());
    let put_down = layers.enumerate().filter(|&(_, layer)| layer > 0);
    let board = draw_row(room).changing(put_down.map(|(column, _)| Pos { row: 0, column }));
    frame("flatten", note, room, board)
}

pub(super) fn end(room: &Room) -> Frame {
    let (spread, k, tidies) = (spread(&room.row), room.tolerance, room.tidies);
    let note = match tidies {
        0 => format!(
            "The spread starts at {spread} with K = {k}, and accepted solutions then print 0."
        ),
        _ => format!(
            "Tidying stops at a spread of {spread} with K = {k}, so the answer is {tidies}."
        ),
    };
    Frame { title: say!("End"), ..frame("", note, room, draw_row(room)) }
}

fn frame(step: &str, note: String, room: &Room, board: Board) -> Frame {
    let tidies = room.tidies;
    Frame::untranslated(
        format!("Tidy {tidies}: {step}"),
        note,
        Tally::of(say!("tidies"), tidies),
        board,
    )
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
