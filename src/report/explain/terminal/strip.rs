//! A film's boards without their sentences, as many in a row as fit.

use super::board::Ruler;
use super::film::bands;
use super::layout::{Block, beside, join, paint, width};
use crate::report::explain::compare::Places;
use crate::report::explain::film::Film;
use crate::report::text::BOLD;

/// Each board stands under the `label` of its step. The text has a final newline.
pub(crate) fn strip(film: &Film, label: impl Fn(usize) -> String, columns: usize) -> String {
    let no_stars = Places::new();
    let mut rows: Vec<Block> = Vec::new();
    for shot in &film.frames {
        let ruler = Ruler::new([&shot.frame.board].into_iter(), &no_stars);
        let mut board = bands(&shot.frame.board, &ruler, columns);
        board.insert(0, paint(BOLD, &label(shot.step)));
        let longer = rows.last().map(|row| beside(&[row.clone(), board.clone()]));
        match longer.filter(|row| width(row) <= columns) {
            Some(row) => *rows.last_mut().expect("there is a row") = row,
            None => rows.push(board),
        }
    }
    rows.iter().map(|row| join(row)).collect::<Vec<_>>().join("\n")
}
