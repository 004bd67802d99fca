//! A valid input, and the one order in which a case is simpler than another.

/// An input that its problem has accepted or built.
///
/// The derived order is the shrinker's: smaller size, then lighter weight, then the text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Case {
    /// The board's side; for a problem directory, the number of tokens.
    pub size: usize,
    /// The problem's own measures of complexity, most important first.
    pub weight: Vec<u64>,
    /// The text that a program reads.
    pub text: String,
}

impl Case {
    pub(crate) fn fingerprint(&self) -> u64 {
        fingerprint(&self.text)
    }
}

/// Stands in for a text in the sets that recognize repeats. It also names a problem directory's
/// corpus, so it must never change.
pub(crate) fn fingerprint(text: &str) -> u64 {
    let hash = blake3::hash(text.as_bytes());
    u64::from_le_bytes(std::array::from_fn(|i| hash.as_bytes()[i]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fingerprint_is_the_start_of_the_blake3_hash() {
        assert_eq!(
            super::fingerprint("").to_le_bytes(),
            [0xaf, 0x13, 0x49, 0xb9, 0xf5, 0xf9, 0xa1, 0xa6]
        );
    }
}
