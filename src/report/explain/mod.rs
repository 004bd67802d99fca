//! Pictures of a game: one frame model, and one renderer per medium.
//!
//! A [`Film`] holds chosen steps of the right game, and a [`Divergence`] the step at which a
//! mistaken game leaves it. The renderers read only these, and know nothing of any one problem.

mod compare;
mod divergence;
mod film;
mod fold;
mod json;
mod page;
mod pairing;
mod steps;
mod terminal;
mod window;

pub(crate) use divergence::Divergence;
pub(crate) use film::Film;
pub(crate) use json::{board as board_json, divergence_json, json};
pub(crate) use page::{
    Marked, Page, PageDetail, PageDiagnosis, PageFailure, PagePrints, PageWatched, html,
};
pub(crate) use pairing::Pairing;
pub(crate) use steps::{Medium, Steps};
pub(crate) use terminal::{beside, boards_beside, side_by_side, terminal};
