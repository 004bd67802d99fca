//! A counterexample in a terminal. It comes in two parts, so that the case is on the screen while
//! the diagnosis is still being worked out.

use std::ops::Range;

use anstyle::Style;

use super::explain::side_by_side;
use super::screen::{Screen, wrap};
use super::text::{self, BAD, BOLD, CAUTION, GOOD, escape};
use super::window::{self, TextBox};
use super::{Labelled, details, dialogue, multitest, other_findings, prints, suspects, watcher};
use crate::builtin::mistakes::Diagnosis;
use crate::engine::conclusion::Finding;
use crate::engine::subject::Run;
use crate::engine::verdict::Failure;
use crate::i18n::{Message, say};
use crate::pipeline::Report;

const INPUT_LINES: usize = 26;
const OUTPUT_LINES: usize = 8;
const DIALOGUE_LINES: usize = 24;
/// Enough for a line that differs, its caret, and what is left out above and below.
const RECAP_OUTPUT_LINES: usize = 4;

/// The verdict, the input and both answers.
pub(crate) fn case(report: &Report, finding: &Finding, screen: Screen) -> String {
    let verdict = text::verdict(report.conclusion.verdict());
    let style = if finding.failure.case.doubt.is_some() { CAUTION } else { BAD };
    let history = wrap(&escape(&details::history(report, finding).to_string()), screen.width(), "");
    let top = screen
        .fit(&format!("{style}{verdict}{style:#}: {}\n{history}\n\n", details::title(report)));
    top + &CaseView { report, failure: &finding.failure, screen }.in_full()
}

/// Why it fails, as far as that is known, and what to do next. If that pushes the case off the
/// screen, the case comes again.
pub(crate) fn advice(
    report: &Report,
    finding: &Finding,
    commands: &[Labelled],
    screen: Screen,
) -> String {
    let view = CaseView { report, failure: &finding.failure, screen };
    // A fix is what the reader came for. Other suspects follow the evidence that leads to them.
    let (suspects, has_fix) = (suspects::rows(report, screen), report.fix.is_some());
    let (first, last) = if has_fix { (&*suspects, "") } else { ("", &*suspects) };
    let mut why = first.to_owned() + &diagnosis(report, screen);
    if let Some(sanitizer) = details::sanitizer_in_brief(report) {
        why += &format!("\n{}", view.quote(say!("Sanitizer"), &sanitizer));
    }
    why += &watcher::rows(report, screen);
    why += last;
    why += &prints::rows(report, screen);
    let saved = report
        .path
        .iter()
        .map(|path| screen.row(say!("Saved"), &escape(&path.display().to_string())));
    let as_run = multitest::saved(report).map(|(label, path)| screen.row(label, &escape(&path)));
    let commands = commands.iter().map(|(label, command)| screen.command(label, &escape(command)));
    let next: String = saved.chain(as_run).chain(commands).collect();

    // The last row is for the shell's prompt.
    let height = screen.height_of(&format!("{}{why}\n{next}", view.in_full()));
    let recap = screen.rows.filter(|&rows| height >= rows);
    let recap = recap.map(|rows| view.in_brief(rows.saturating_sub(screen.height_of(&next) + 1)));
    format!("{why}\n{}{next}", recap.unwrap_or_default())
}

fn diagnosis(report: &Report, screen: Screen) -> String {
    let [diagnosis, others @ ..] = report.diagnoses() else {
        let rows = other_findings::rows(report).into_iter();
        let rows: String = rows.map(|(label, text)| screen.prose(label, &escape(&text))).collect();
        return if rows.is_empty() { rows } else { format!("\n{rows}") };
    };
    let mistake = diagnosis.mistake;
    let name = format!("{BOLD}{}{BOLD:#} ({})", mistake.name, details::evidence(diagnosis));
    let mut out =
        format!("\n{}", screen.prose(say!("Diagnosis"), &format!("{name}\n{}", mistake.summary)));
    out += &screen.prose(say!("Rule"), &mistake.rule.to_string());
    for Diagnosis { mistake, .. } in others {
        out += &screen.prose(say!("Or"), &format!("{}: {}", mistake.name, mistake.summary));
    }
    // The program's own boards show the same, and lead to its lines.
    if !watcher::shows_boards(report)
        && let Some(divergence) = details::divergence(report, diagnosis)
    {
        out += &format!("\n{}", side_by_side(&divergence, screen.width()));
    }
    out
}

/// The input, both answers and the remarks on them.
struct CaseView<'a> {
    report: &'a Report,
    failure: &'a Failure,
    screen: Screen,
}

impl CaseView<'_> {
    fn in_full(&self) -> String {
        let Self { report, failure, screen } = *self;
        let input = self.input(TextBox { lines: INPUT_LINES, columns: screen.data_width() });
        let heading = if report.is_interactive { say!("Hidden case") } else { say!("Input") };
        let mut out = format!("{BOLD}{heading}{BOLD:#}\n{input}\n\n");
        let said = dialogue::row(&failure.trial.run, self.text_box(DIALOGUE_LINES));
        out.extend(said.map(|(label, text)| screen.row(label, &text)));
        out += &self.answers(OUTPUT_LINES);
        let prose = |(label, text): Labelled| screen.prose(label, &escape(&text));
        out.extend(details::remarks(report, failure).into_iter().map(prose));
        let quotations = details::quotations(&failure.trial, OUTPUT_LINES);
        out.extend(quotations.into_iter().map(|(label, text)| self.quote(label, &text)));
        out.extend(details::note(report, failure).map(prose));
        out
    }

    /// Within so many rows, if that can be done.
    fn in_brief(&self, rows: usize) -> String {
        let answers = self.answers(RECAP_OUTPUT_LINES);
        let lines = rows.saturating_sub(self.screen.height_of(&answers)).max(3);
        let beside = self.text_box(lines);
        let is_narrow = self.failure.case.text.lines().all(|line| line.len() <= beside.columns);
        if is_narrow {
            return self.screen.row(say!("Input"), &self.input(beside)) + &answers;
        }
        let input = self.input(TextBox { lines: lines - 1, columns: self.screen.data_width() });
        format!("{BOLD}{}{BOLD:#}\n{input}\n{answers}", say!("Input"))
    }

    fn text_box(&self, lines: usize) -> TextBox {
        TextBox { lines, columns: self.screen.data_width_beside_label() }
    }

    fn input(&self, text_box: TextBox) -> String {
        let text = &self.failure.case.text;
        match details::failed_bytes(self.report, text) {
            Some(test) => window::around(text, &test, test.start, CAUTION, text_box),
            None if text.is_empty() => say!("(none)").to_string(),
            None => window::ends(text, text_box),
        }
    }

    fn answers(&self, lines: usize) -> String {
        let Failure { trial, contradiction, .. } = self.failure;
        let (text_box, expected) = (self.text_box(lines), &*details::expected(trial));
        let (expected, actual) = match details::difference(trial) {
            Some(difference) if !trial.actual().trim().is_empty() => {
                let (want, got) = (&difference.expected, &difference.actual);
                let (a, b) = (&expected[want.clone()], &trial.actual()[got.clone()]);
                let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
                let same: usize = same.map(|(c, _)| c.len_utf8()).sum();
                // Within a short token, the caret goes to its start.
                let same = if same > 8 || a.trim().is_empty() { same } else { 0 };
                let show = |text, mark: &Range<usize>, style: Style| {
                    window::around(text, mark, mark.start + same, style, text_box)
                };
                (show(expected, want, GOOD), show(trial.actual(), got, BAD))
            }
            _ => (
                window::ends(expected, text_box),
                self.behaviour(&trial.run, trial.actual(), text_box),
            ),
        };
        let expected = if expected.is_empty() { say!("(no output)").to_string() } else { expected };
        let then = contradiction
            .iter()
            .map(|run| self.screen.row(say!("Then"), &self.behaviour(run, &run.stdout, text_box)));
        then.fold(
            self.screen.row(say!("Expected"), &expected)
                + &self.screen.row(say!("Actual"), &actual),
            |all, row| all + &row,
        )
    }

    /// What a run printed, or why it did not finish.
    fn behaviour(&self, run: &Run, printed: &str, text_box: TextBox) -> String {
        let printed = window::ends(details::printed(run, printed), text_box);
        let cause = details::cause(self.report, run).map(|cause| {
            let cause = if printed.is_empty() { cause } else { say!("and then {cause}", cause) };
            wrap(&escape(&cause.to_string()), text_box.columns, "")
        });
        match cause {
            None if printed.is_empty() && run.dialogue.is_some() => dialogue::ACCEPTS.to_string(),
            None if printed.is_empty() => say!("(no output)").to_string(),
            None => printed,
            Some(cause) if printed.is_empty() => cause,
            Some(cause) => format!("{printed}\n{cause}"),
        }
    }

    /// Another program's words. Lines of a usual length are wrapped rather than cut.
    fn quote(&self, label: Message, words: &str) -> String {
        let shown = window::ends(words, TextBox { lines: OUTPUT_LINES, columns: 400 })
            .replace('\t', "    ");
        self.screen.row(label, &wrap(&shown, self.screen.data_width_beside_label(), ""))
    }
}
