//! Text to put into a copy of a source. Line numbers stay as long as it holds no line break.

use tree_sitter::Node;

#[derive(Default)]
pub(crate) struct Edits {
    /// Byte offsets. Texts at one offset come in the order in which they were added.
    insertions: Vec<(usize, String)>,
}

impl Edits {
    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.insertions.push((offset, text.into()));
    }

    pub fn before(&mut self, node: Node<'_>, text: impl Into<String>) {
        self.insert(node.start_byte(), text);
    }

    pub fn after(&mut self, node: Node<'_>, text: impl Into<String>) {
        self.insert(node.end_byte(), text);
    }

    pub fn apply(mut self, source: &str) -> String {
        self.insertions.sort_by_key(|&(offset, _)| offset);
        let (mut edited, mut done) = (String::new(), 0);
        for (offset, text) in &self.insertions {
            edited.push_str(&source[done..*offset]);
            edited.push_str(text);
            done = *offset;
        }
        edited + &source[done..]
    }
}
