//! Pictures of a game: one frame model, and one renderer per medium.
