//! What is wrong with a format, and where.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::i18n::Message;

#[derive(Debug)]
pub(in crate::inputs::format) struct FormatError {
    pub span: Range<usize>,
    pub message: Message,
}

impl FormatError {
    pub(in crate::inputs::format) fn new(span: &Range<usize>, message: Message) -> Self {
        Self { span: span.clone(), message }
    }

    /// The message, and under it the line of the format with a mark at the place.
    pub(in crate::inputs::format) fn render(
        &self,
        source: &str,
        source_name: &str,
    ) -> anyhow::Error {
        let mark = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(source).path(source_name).annotation(mark);
        let report =
            [Level::ERROR.no_name().primary_title(self.message.to_string()).element(snippet)];
        anyhow::Error::msg(Renderer::plain().render(&report))
    }
}
