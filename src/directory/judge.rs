//! A directory as the engine sees it.

use anyhow::Result;

use super::Directory;
use crate::engine::case::Case;
use crate::engine::judge::{Admission, Answer, Draw, Judge, Reducer};

/// Each case costs two processes, so blocks are short.
const BLOCK_CASES: u64 = 4;
/// A block ends early at this many bytes.
const BLOCK_BYTES: usize = 1 << 18;
/// In tokens.
const SMALL_SIZE: usize = 100;

impl Judge for Directory {
    fn name(&self) -> &str {
        &self.name
    }

    fn corpus_key(&self) -> &str {
        &self.corpus_key
    }

    fn admit(&self, text: &str) -> Result<Admission> {
        let admission = self.admit_pasted(text);
        self.unless_shrinking(admission, |error| Admission::Invalid(error.to_string()))
    }

    fn answer(&self, case: &Case) -> Result<Answer> {
        let text = self.reference_answer(&case.text, false)?;
        self.doubt_while_shrinking(&case.text, &text)?;
        Ok(Answer { text, ..Answer::default() })
    }

    fn accepts(&self, case: &Case, expected: &str, actual: &str) -> Result<bool> {
        self.unless_shrinking(self.outputs_agree(&case.text, expected, actual), |_| true)
    }

    fn vouch(&self, case: &Case, expected: &str) -> Result<()> {
        // Shrinking comes next, and its time is not for compiling.
        rayon::join(|| self.make_sure(case, expected), || self.checked_build()).0
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        Ok(self.fixed()?.iter().map(|fixed| fixed.case.clone()).collect())
    }

    fn generate(&self, draw: &Draw, block: u64) -> Result<Vec<Case>> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let length = if self.generators.is_empty() { 0 } else { BLOCK_CASES };
        for place in 0..length {
            // Neighbouring blocks start with neighbouring indices, so all generators get a turn.
            let case = self.generate_one(draw.seed.wrapping_add(place << 48), block + place)?;
            bytes += case.text.len();
            cases.push(case);
            if bytes >= BLOCK_BYTES {
                break;
            }
        }
        cases.retain(|case| case.size <= draw.max_size);
        cases.sort();
        Ok(cases)
    }

    fn small_size(&self) -> usize {
        SMALL_SIZE
    }

    fn reduce(&self, reducer: &mut dyn Reducer) -> Result<()> {
        self.shrink(reducer)
    }
}
