//! A problem for someone who has never seen it: its limits, its rules and a worked example.

mod markup;
mod words;

use anyhow::{Context, Result};

use self::markup::lay_out;
use self::words::Wording;
use super::explain::{self, Film, Medium, Steps};
use super::text::megabytes;
use crate::engine::subject::Limits;
use crate::kit::entry::{Caveat, Entry};
use crate::lang::Lang;
use crate::runner;

/// The name and the text of each file in `rules/`.
static TEXTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// After this line, a text says how to read the boards, in place of the reference's sentences.
const LEGEND: &str = "\n---\n";

pub(crate) struct Handout<'a> {
    pub entry: &'a Entry,
    pub limits: Limits,
    /// A valid input.
    pub example: &'a str,
}

impl Handout<'_> {
    pub(crate) fn text(&self, lang: Lang, columns: usize) -> Result<String> {
        let (number, words) = (self.entry.model.name, Wording::of(lang));
        let file = format!("{number}.{}.txt", lang.code());
        let (_, text) = (TEXTS.iter().find(|(name, _)| *name == file))
            .with_context(|| format!("banrye was built without rules/{file}"))?;
        // A checkout may have turned the line ends into CRLF.
        let text = text.replace('\r', "");
        let (rules, legend) =
            text.split_once(LEGEND).map_or((&*text, None), |(rules, legend)| (rules, Some(legend)));
        let film = Film::shoot(self.entry.reference, self.example, &Steps::Folded(Medium::Lesson))?;

        let prose = |text: &str| lay_out(text, columns);
        let heading = |title: &str| prose(&format!("# {title}"));
        let mut parts = vec![
            prose(&self.head(lang)),
            prose(rules.trim_end()),
            heading(words.input) + self.example,
            heading(words.output) + &film.answer + "\n",
        ];
        parts.push(match legend {
            None => heading(words.steps) + &explain::terminal(&film, columns),
            Some(legend) => {
                let label = |step: usize| words.step.replace("{step}", &step.to_string());
                let boards = explain::strip(&film, label, columns);
                heading(words.steps) + &prose(legend) + "\n" + &boards
            }
        });
        if film.frames.len() <= film.steps {
            let command = format!("    banrye explain {number} example.in --steps all\n");
            parts.push(prose(words.every_step) + &command);
        }
        Ok(parts.join("\n"))
    }

    /// The title, the source and the limits, not yet laid out.
    fn head(&self, lang: Lang) -> String {
        let (number, sheet, words) = (self.entry.model.name, &self.entry.sheet, Wording::of(lang));
        let title = match lang {
            Lang::En => format!("{} ({})", sheet.title, sheet.korean_title),
            Lang::Ko => sheet.korean_title.to_owned(),
        };
        let figures = |Limits { time, memory, .. }| {
            (words.seconds.replace("{seconds}", &time.as_secs_f64().to_string()), megabytes(memory))
        };
        let (time, memory) = figures(self.limits);
        let mut lines = vec![
            format!("# {number} {title}"),
            words.source.replace("{number}", number),
            String::new(),
            words.limits.replace("{time}", &time).replace("{memory}", &memory),
        ];
        lines.extend(sheet.caveat.map(|caveat| match caveat {
            Caveat::NoExtraTime => words.no_extra_time.to_owned(),
            Caveat::Unconfirmed => words.unconfirmed.to_owned(),
        }));
        lines.push(words.allowances.to_owned());
        lines.extend(runner::allowances(self.limits).map(|(languages, limits)| {
            let (time, memory) = figures(limits);
            format!("    {languages:14}{time}  {memory:>7}")
        }));
        lines.join("\n")
    }
}
