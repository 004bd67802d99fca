//! The pictures of 21611: for each spell its line, each pass of explosions, and the rewrite.

use super::{Game, Run, Spell, runs};
use crate::frame::{Board, Cell, Frame, Mark, Tally, Tone};
use crate::grid::Pos;
use crate::message::Message;
use crate::say;
use crate::spiral;
use crate::state::{Layer, Slot};
use crate::words::{count, list};

pub(super) const LEGEND: Message = say!(
    "S is the shark, a number is a marble, and the arrows lead outward \
    along the spiral. The chosen marbles are about to be destroyed or to explode, and the path is \
    the spell's line."
);

pub(super) fn start(game: &Game, spells: usize) -> Frame {
    let (marbles, cells) = (count(game.marbles.len(), "marble"), game.capacity());
    let spells = count(spells, "spell");
    let note = format!("The spiral holds {marbles} in its {cells} cells, before {spells}.");
    frame("Start".into(), note, game, draw(game))
}

pub(super) fn aim(number: usize, game: &Game, spell: Spell, hit: &[usize]) -> Frame {
    let Spell { direction, range } = spell;
    let hit: Vec<usize> = hit.iter().copied().filter(|&it| it < game.marbles.len()).collect();
    let (cells, marbles) = (count(range, "cell"), count(hit.len(), "marble"));
    let note = format!("The spell reaches {cells} {direction} and destroys {marbles}.");
    let board =
        draw(game).marked(Mark::Path, game.places.ray(game.centre(), direction).take(range));
    let board = board.marked(Mark::Chosen, cells_of(game, |place| hit.contains(&place)));
    frame(format!("Spell {number}: destroy"), note, game, board.about(game.centre()))
}

pub(super) fn explosion(number: usize, pass: usize, game: &Game, runs: &[Run]) -> Frame {
    let score: usize = runs.iter().map(Run::score).sum();
    let sum = |run: &Run| format!("{} × {}", run.places.len(), run.value);
    let what = match runs.len() {
        1 => format!("A run of 4 or more explodes ({})", sum(&runs[0])),
        all @ ..=4 => format!("{all} runs explode together ({})", list(runs.iter().map(sum))),
        all => format!("{all} runs explode together"),
    };
    let note = format!("{what}, which scores {score}.");
    let chosen = cells_of(game, |place| runs.iter().any(|run| run.places.contains(&place)));
    let board = draw(game).marked(Mark::Chosen, chosen);
    frame(format!("Spell {number}: explosion {pass}"), note, game, board)
}

pub(super) fn settled(number: usize, game: &Game) -> Frame {
    let runs = runs(&game.marbles);
    let note = match runs.iter().map(|run| run.places.len()).max() {
        None => "No marble is left.".to_string(),
        Some(longest) => format!(
            "With the gaps closed, nothing more explodes among {}, the longest of {}.",
            count(runs.len(), "run"),
            count(longest, "marble")
        ),
    };
    frame(format!("Spell {number}: pack"), note, game, draw(game))
}

pub(super) fn rewrite(number: usize, game: &Game, written: usize) -> Frame {
    let fit = match written.saturating_sub(game.capacity()) {
        0 => String::new(),
        excess => format!(", {excess} more than the spiral holds"),
    };
    let note = format!("Rewriting the runs as pairs makes {}{fit}.", count(written, "marble"));
    frame(format!("Spell {number}: rewrite"), note, game, draw(game))
}

pub(super) fn end(game: &Game) -> Frame {
    let note = format!("No spell is left, and the answer is the score: {}.", game.score);
    frame("End".into(), note, game, draw(game))
}

fn frame(title: String, note: String, game: &Game, board: Board) -> Frame {
    let tally = Tally::of(say!("score"), game.score).and(say!("marbles"), game.marbles.len());
    Frame::untranslated(title, note, tally, board)
}

fn cells_of(game: &Game, is_wanted: impl Fn(usize) -> bool) -> Vec<Pos> {
    game.places.positions().filter(|&at| game.places[at].is_some_and(&is_wanted)).collect()
}

fn draw(game: &Game) -> Board {
    let onward: Vec<_> = spiral::headings(game.places.rows()).skip(1).collect();
    Board::draw(&game.places, |&place| {
        let Some(place) = place else { return Cell::new("S", Tone::Actor) };
        let Some(&marble) = game.marbles.get(place) else { return Cell::default() };
        let heading = onward.get(place).map(|it| it.offset());
        Cell { heading, ..Cell::new(marble, Tone::Piece(marble)) }
    })
}

/// The marbles, with gaps at the places that have just been `hit`.
pub(super) fn layers(game: &Game, hit: &[usize]) -> Vec<Layer> {
    let marble = |place: usize| game.marbles.get(place).filter(|_| !hit.contains(&place)).copied();
    let row: Vec<usize> = (0..game.marbles.len()).filter_map(marble).collect();
    let board = Layer::grid("the marbles", &game.places, |place| {
        place.map_or(Slot::Any, |place| marble(place).map_or(Slot::Empty, Slot::of))
    });
    vec![
        board,
        Layer::row("the marbles along the spiral", &row),
        Layer::figure("the score", game.score),
    ]
}

/// The same, once the gaps have closed.
pub(super) fn closed(game: &Game, hit: &[usize]) -> Vec<Layer> {
    let mut marbles = game.marbles.clone();
    super::remove(&mut marbles, hit.iter().copied());
    layers(&Game { marbles, places: game.places.clone(), ..*game }, &[])
}
