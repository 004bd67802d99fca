//! The terminal: results on stdout, everything else on stderr, and no panic when either is closed.

use std::env;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Once;
use std::time::Duration;

use anstyle::Style;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use terminal_size::terminal_size_of;

use crate::engine::harness::Progress;
use crate::engine::interrupt;
use crate::engine::stress::Budget;
use crate::i18n::{Message, say};
use crate::report::screen::Screen;
use crate::report::text::{BAD, BOLD, CAUTION, escape};
use crate::runner;

/// Prints styled text; the styles are dropped for a pipe and under `NO_COLOR`.
pub(super) fn print(text: &str) -> Result<()> {
    write_result(anstream::stdout(), text)
}

/// Prints data, byte for byte.
pub(super) fn print_exact(text: &str) -> Result<()> {
    write_result(io::stdout(), text)
}

/// Prints one line that holds a user's text.
pub(super) fn print_plain(line: impl Display) -> Result<()> {
    print_exact(&(escape(&line.to_string()) + "\n"))
}

fn write_result(mut out: impl Write, text: &str) -> Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // The reader has seen enough; the exit status still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context(say!("cannot write to standard output")),
    }
}

pub(super) fn note(message: impl Display) {
    remark(BOLD, say!("note"), message);
}

pub(super) fn warning(message: impl Display) {
    remark(CAUTION, say!("warning"), message);
}

pub(super) fn error(message: impl Display) {
    remark(BAD, say!("error"), message);
}

fn remark(style: Style, label: Message, message: impl Display) {
    let message = escape(message.to_string().trim_end());
    // Only the first line is ours. The others quote an input, a source or a compiler.
    let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let columns = terminal_size_of(io::stderr()).map(|(width, _)| width.0.into());
    let first = Screen { columns, rows: None }.fit(&format!("{style}{label}:{style:#} {first}"));
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{first}{rest}");
}

/// The terminal that results go to. For a pipe, `COLUMNS` and `LINES` may stand in.
pub(super) fn screen() -> Screen {
    let variable = |name| env::var(name).ok()?.parse().ok().filter(|&size| size > 0);
    match terminal_size_of(io::stdout()) {
        Some((width, height)) => {
            Screen { columns: Some(width.0.into()), rows: Some(height.0.into()) }
        }
        None => Screen { columns: variable("COLUMNS"), rows: variable("LINES") },
    }
}

/// A `banrye` command, quoted so that a shell reads it back as these words.
pub(super) fn command<'a>(words: impl IntoIterator<Item = &'a OsStr>) -> String {
    let quote = |word: &OsStr| runner::quoted(&word.to_string_lossy());
    words.into_iter().fold("banrye".to_owned(), |line, word| line + " " + &quote(word))
}

/// Makes Ctrl-C wind the run down. A second one ends the process at once.
pub(super) fn catch_interrupts() {
    let handler = || {
        if interrupt::request() {
            std::process::exit(2);
        }
    };
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        if let Err(error) = ctrlc::set_handler(handler) {
            warning(say!(
                "Ctrl-C will not keep the best case so far: {error}",
                error = error.to_string()
            ));
        }
    });
}

/// A progress bar on a terminal, and nothing elsewhere. It is wiped when it is dropped.
pub(super) struct Bar(Option<ProgressBar>);

impl Bar {
    pub(super) fn new(problem: &str, budget: Option<Budget>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let filled = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            const WIDTH: usize = 24;
            let Some(Budget { time, cases, .. }) = budget else { return };
            let by_time = time.map_or(0.0, |time| state.elapsed().div_duration_f64(time));
            let by_cases = cases.map_or(0.0, |cases| state.pos() as f64 / cases as f64);
            let done = (by_time.max(by_cases).min(1.0) * WIDTH as f64) as usize;
            let _ = write!(out, "[{:WIDTH$}] ", "=".repeat(done));
        };
        let runs = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}", say!("{runs:,} runs", runs = state.pos()));
        };
        let template = "{spinner} {prefix} {filled}{runs} {msg}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::no_length()
            .with_style(style.with_key("filled", filled).with_key("runs", runs))
            .with_prefix(escape(problem));
        bar.enable_steady_tick(Duration::from_millis(100));
        Self(Some(bar))
    }

    /// Takes the bar off the screen while `print` writes there.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn show(&self, progress: Progress) {
        match (&self.0, progress) {
            (Some(bar), Progress::Ran) => bar.inc(1),
            (Some(bar), Progress::Shrinking(size)) => {
                bar.set_message(format!("- {}", say!("shrinking, now at size {size}", size)))
            }
            (None, _) => {}
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
