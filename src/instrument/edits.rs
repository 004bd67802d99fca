//! A batch of edits to a source. Line numbers stay as long as none adds or removes a line break.

use std::ops::Range;

use tree_sitter::Node;

#[derive(Default)]
pub(super) struct Edits {
    /// Byte ranges of the original, which must not overlap, and the text in their place. Those that
    /// start at one offset are applied in the order in which they were added.
    replacements: Vec<(Range<usize>, String)>,
}

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.replacements.push((range, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Inserts it in front of all else at that offset, as the end of something must be.
    pub fn close(&mut self, offset: usize, text: &str) {
        self.replacements.insert(0, (offset..offset, text.into()));
    }

    pub fn before(&mut self, node: Node<'_>, text: impl Into<String>) {
        self.insert(node.start_byte(), text);
    }

    pub fn after(&mut self, node: Node<'_>, text: impl Into<String>) {
        self.insert(node.end_byte(), text);
    }

    pub fn apply(mut self, source: &str) -> String {
        self.replacements.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut done) = (String::new(), 0);
        for (range, text) in &self.replacements {
            edited.push_str(&source[done..range.start]);
            edited.push_str(text);
            done = range.end;
        }
        edited + &source[done..]
    }
}
