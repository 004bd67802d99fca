//! Stage 2: learns from the traces which variable holds each layer, and where each step ends.
//!
//! A variable is tried in every plausible [`layout`] (padded, transposed, a list of pieces) and
//! [`encoding`] (counted from 0, its own "empty"). The best matches become [`checkpoints`]. A
//! [`tracker`] compares one layer at its checkpoints, [`reliability`] drops what matched by chance,
//! and the rest is the [`ProgramModel`].

mod candidates;
pub(super) mod checkpoints;
mod encoding;
mod layout;
mod model;
pub(super) mod reliability;
mod tracker;

pub(super) use self::checkpoints::{Checkpoint, Interpretation};
pub(super) use self::encoding::Encoding;
pub(super) use self::layout::{CellValue, Indexing};
pub(super) use self::model::ProgramModel;
pub(super) use self::reliability::{BEYOND_CHANCE, Incidence, OFTEN};
pub(super) use self::tracker::{Check, Tracker};
