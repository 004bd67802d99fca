//! Playbacks and divergences as styled text, which reads the same once its styles are stripped.

mod board;
mod board_pair;
mod divergence;
mod layout;
mod playback;

pub(crate) use board_pair::boards_beside;
pub(crate) use divergence::side_by_side;
pub(crate) use layout::{GUTTER, beside};
pub(crate) use playback::terminal;
