//! What every problem is written with: its trait, and the pieces that problems have in common.

pub(crate) mod amounts;
pub(crate) mod bitboard;
pub(crate) mod entry;
pub(crate) mod formatted;
pub(crate) mod grid;
pub(crate) mod items;
pub(crate) mod mazes;
pub(crate) mod model;
pub(crate) mod moves;
pub(crate) mod patterns;
pub(crate) mod pieces;
pub(crate) mod prelude;
pub(crate) mod problem;
pub(crate) mod reader;
pub(crate) mod spiral;
pub(crate) mod writer;
