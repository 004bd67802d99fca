//! Films and divergences as styled text, which reads the same once its styles are stripped.

mod board;
mod film;
mod layout;
mod pairing;
mod parting;

pub(crate) use film::terminal;
pub(crate) use layout::beside;
pub(crate) use pairing::boards_beside;
pub(crate) use parting::side_by_side;
