//! What the fuzz targets share. Their logic is in `banrye::fuzz`.

/// The project's corpus, where a shrunk disagreement is saved. libFuzzer's own working corpus is
/// `fuzz/corpus/`, which holds raw bytes and is not kept.
pub const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus");
