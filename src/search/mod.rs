//! Chooses the cases of a problem that is modelled in process.
