//! The layout in which one input holds several tests: their number on a line of its own, and then
//! each of them. Each answer may start with its test's number, as in `#1 42`.

/// How a program that loops over tests writes its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MultitestLayout {
    /// The white space that follows `#1`. Nothing if answers have no label.
    pub label_gap: Option<char>,
    /// Whether an answer of several lines is written on one.
    pub joins_lines: bool,
}

impl MultitestLayout {
    /// The input that holds these `tests`, each of which ends its last line.
    pub(crate) fn input(tests: &[impl AsRef<str>]) -> String {
        tests.iter().fold(format!("{}\n", tests.len()), |input, test| input + test.as_ref())
    }

    /// How many tests an input says that it holds.
    pub(crate) fn count(input: &str) -> Option<u32> {
        input.lines().next()?.trim().parse().ok()
    }

    pub(crate) fn is_label(token: &str) -> bool {
        token.strip_prefix('#').is_some_and(|number| number.parse::<u32>().is_ok())
    }

    /// The tokens of `output` that are not labels.
    pub(crate) fn values(output: &str) -> Vec<&str> {
        output.split_ascii_whitespace().filter(|token| !Self::is_label(token)).collect()
    }

    /// The `plain` answer as that of test `number`, from 1.
    pub(crate) fn answer(self, number: usize, plain: &str) -> String {
        let label = self.label_gap.map(|gap| format!("#{number}{gap}")).unwrap_or_default();
        label + &plain.trim_end().replace('\n', if self.joins_lines { " " } else { "\n" })
    }

    /// The `output` on an input of one test, as a program without the loop would print it.
    pub(crate) fn plain(self, output: &str) -> String {
        let lines =
            output.lines().filter_map(|line| match line.split_once(' ').unwrap_or((line, "")) {
                (first, rest) if Self::is_label(first) => Some(rest).filter(|it| !it.is_empty()),
                _ => Some(line),
            });
        let mut lines: Vec<&str> = lines.collect();
        if let Some(last) = lines.pop_if(|_| self.joins_lines) {
            lines.extend(last.split_ascii_whitespace());
        }
        lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_comes_back_from_every_layout_with_the_prints_before_it() {
        for (label_gap, joins_lines, written) in [
            (None, false, "284\n64"),
            (None, true, "284 64"),
            (Some(' '), false, "#1 284\n64"),
            (Some(' '), true, "#1 284 64"),
            (Some('\n'), false, "#1\n284\n64"),
        ] {
            let form = MultitestLayout { label_gap, joins_lines };
            assert_eq!(form.answer(1, "284\n64"), written);
            assert_eq!(form.plain(&format!("## a b\n{written}")), "## a b\n284\n64\n");
        }
    }
}
