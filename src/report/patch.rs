//! The lines that an edit changes, as a quotation and as a unified diff.

/// One run of lines, and those in their place.
pub(super) struct Hunk<'a> {
    /// The number of the first of them.
    pub line: usize,
    pub old: Vec<&'a str>,
    pub new: Vec<&'a str>,
}

impl<'a> Hunk<'a> {
    pub(super) fn between(before: &'a str, after: &'a str) -> Self {
        let [old, new] = [before, after].map(|it| Vec::from_iter(it.lines()));
        let same = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[same..], &new[same..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Self {
            line: same + 1,
            old: old[..old.len() - tail].into(),
            new: new[..new.len() - tail].into(),
        }
    }

    /// For `patch`, which compares bytes: `file` is the text as it is stored, with its own line ends
    /// and any byte order mark. There is no context, since that may be in another encoding.
    pub(super) fn unified(&self, name: &str, file: &str) -> String {
        let stored = Vec::from_iter(file.split_inclusive('\n'));
        let line_end = if file.contains("\r\n") { "\r\n" } else { "\n" };
        let range = |count: usize| format!("{},{count}", self.line - usize::from(count == 0));
        let mut patch = format!(
            "--- {name}\n+++ {name}\n@@ -{} +{} @@\n",
            range(self.old.len()),
            range(self.new.len())
        );
        for line in stored.iter().skip(self.line - 1).take(self.old.len()) {
            let mark = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            patch += &format!("-{line}{mark}");
        }
        patch.extend(self.new.iter().map(|line| format!("+{line}{line_end}")));
        patch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_has_the_line_ends_of_the_stored_file() {
        let patch = |after, file| {
            Hunk::between("a\nb\nc", after).unified("f", file).replace("--- f\n+++ f\n", "")
        };
        assert_eq!(patch("a\nB\nc", "a\r\nb\r\nc"), "@@ -2,1 +2,1 @@\n-b\r\n+B\r\n");
        assert_eq!(patch("a\nc", "a\nb\nc"), "@@ -2,1 +1,0 @@\n-b\n");
        assert_eq!(
            patch("a\nb\nC", "a\nb\nc"),
            "@@ -3,1 +3,1 @@\n-c\n\\ No newline at end of file\n+C\n"
        );
    }
}
