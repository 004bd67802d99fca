//! What a traced copy logs as it runs: one line for each snapshot, in four parts.
//!
//! ```text
//! running | 1 4 4 90000 | 2 | 17 30
//! ```
//!
//! The first loop was entered once and made 4 iterations. The second was entered 4 times and made
//! 90,000. The stack is 2 calls deep, at lines 17 and 30. The first word is `crashed` in a snapshot
//! that was taken at a crash.

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Snapshot {
    pub has_crashed: bool,
    /// For each loop, in the order of the text.
    pub entries: Vec<u64>,
    /// Iterations, likewise.
    pub rounds: Vec<u64>,
    /// The depth of the stack, though counting may stop at a few thousand.
    pub depth: usize,
    /// The lines of its innermost frames, innermost first.
    pub stack: Vec<usize>,
}

impl Snapshot {
    /// Leaves out a line that was cut short, or that counts other loops than ours.
    pub fn all_in(record: &str, loops: usize) -> Vec<Self> {
        let whole = record.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole.filter_map(Self::parse).filter(|it| it.rounds.len() == loops).collect()
    }

    fn parse(line: &str) -> Option<Self> {
        let [state, counts, depth, stack] = line.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        let counts: Vec<u64> = numbers(counts)?;
        let (entries, rounds) = counts.chunks_exact(2).map(|pair| (pair[0], pair[1])).unzip();
        let (has_crashed, depth) = (state.trim() == "crashed", depth.trim().parse().ok()?);
        Some(Self { has_crashed, entries, rounds, depth, stack: numbers(stack)? })
    }
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}
