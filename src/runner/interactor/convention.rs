//! How an interactor is called, and how it gives its verdict.

use std::path::Path;
use std::{fs, io};

use crate::engine::subject::{Run, Termination};
use crate::engine::text::last_lines;
use crate::runner::{has_trace, os};

const INPUT: &str = "input";
const OUTPUT: &str = "output";
/// Outside the working folder, so that it lasts from pass to pass. Some interactors put a file's
/// name right after it, and Windows knows no folder by a name that ends in a slash.
const FEEDBACK: &str = "../feedback/.";
/// So many of the last lines of its messages are the reason. The others are a log.
const REASON_LINES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Convention {
    /// `interactor INPUT OUTPUT`, with its reason on standard error.
    Testlib,
    /// `interactor INPUT ANSWER FEEDBACK_DIR`, with its reason in a file there. Also BAPCtools'.
    Kattis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    Accepts,
    Refuses,
    /// It gave no verdict.
    Fails,
}

impl Convention {
    pub fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Testlib => &[INPUT, OUTPUT],
            Self::Kattis => &[INPUT, OUTPUT, FEEDBACK],
        }
    }

    /// The second is the output for one convention, and an empty answer for the other.
    pub fn files(input: &[u8]) -> [(&'static str, &[u8]); 2] {
        [(INPUT, input), (OUTPUT, b"")]
    }

    /// Before the first pass of an interactor that runs in `folder`.
    pub fn prepare(self, folder: &Path) -> io::Result<()> {
        if self == Self::Testlib {
            return Ok(());
        }
        let feedback = folder.with_file_name("feedback");
        let Ok(mut left) = fs::read_dir(&feedback) else { return fs::create_dir(feedback) };
        left.try_for_each(|entry| {
            let path = entry?.path();
            os::once_closed(|| fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)))
        })
    }

    pub fn judgement(self, run: &Run) -> Judgement {
        let status = match run.termination {
            Termination::Finished => 0,
            Termination::Crashed { status: Some(status), .. } => status,
            _ => return Judgement::Fails,
        };
        match status {
            42 => Judgement::Accepts,
            43 => Judgement::Refuses,
            _ if self == Self::Kattis => Judgement::Fails,
            _ if has_trace(&run.stderr) => Judgement::Fails,
            0 => Judgement::Accepts,
            // A wrong answer, a wrong format, extra output and missing output.
            1 | 2 | 4 | 8 => Judgement::Refuses,
            _ => Judgement::Fails,
        }
    }

    /// What it has written for a checker.
    pub fn output(self, folder: &Path) -> String {
        let file = (self == Self::Testlib).then(|| fs::read(folder.join(OUTPUT)).ok());
        file.flatten().map(os::text_of).unwrap_or_default()
    }

    pub fn reason(self, run: &Run, folder: &Path) -> String {
        let files = ["judgemessage.txt", "teammessage.txt"].into_iter();
        let messages = files.filter_map(|name| self.take_feedback(folder, name)).map(os::text_of);
        let mut all = messages.chain([run.stderr.clone()]).filter(|it| !it.trim().is_empty());
        last_lines(all.next().unwrap_or_default().trim(), REASON_LINES).to_owned()
    }

    /// The input of the next pass, if it has asked for one.
    pub fn take_next_pass(self, folder: &Path) -> Option<Vec<u8>> {
        self.take_feedback(folder, "nextpass.in")
    }

    fn take_feedback(self, folder: &Path, name: &str) -> Option<Vec<u8>> {
        let feedback = (self == Self::Kattis).then(|| folder.with_file_name("feedback"))?;
        [name.to_owned(), format!(".{name}")].into_iter().find_map(|name| {
            let (path, content) = (feedback.join(&name), fs::read(feedback.join(&name)).ok()?);
            os::once_closed(|| fs::remove_file(&path)).ok().map(|()| content)
        })
    }
}
