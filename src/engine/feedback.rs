//! What a run shows of the path that it took, by which a search is [guided](super::guidance).

use super::oracle::Answer;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Feedback {
    /// Nothing if the run crashed, or was stopped for taking too many steps.
    pub output: Option<String>,
    /// Each basic block or rule event that came up, and how often.
    pub counts: Vec<(u32, u32)>,
    pub comparisons: Vec<Compared>,
    /// The largest value of each quantity that the oracle watches.
    pub peaks: Vec<u32>,
}

/// What one comparison in the source did, over a whole run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Compared {
    pub site: u32,
    /// Bit 0 is set if the left side was ever less, bit 1 if equal, and bit 2 if greater.
    pub outcomes: u8,
    /// The sides when they came closest without being equal. They are equal if they always were.
    pub operands: (i64, i64),
}

impl From<Answer> for Feedback {
    fn from(Answer { text, facts }: Answer) -> Self {
        let events = (0..u64::BITS).filter(|&event| facts.happened(event as usize));
        let counts = events.map(|event| (event, 1)).collect();
        Self { output: Some(text), counts, comparisons: Vec::new(), peaks: facts.peaks.into() }
    }
}
