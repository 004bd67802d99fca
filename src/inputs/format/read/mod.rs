//! From a text to a table, checking every constraint. This is the authority on what is valid.

use super::domain::Domain;
use super::expr::Int;
use super::graph::GraphCheck;
use super::interval::Interval;
use super::partial::PartialInput;

use super::schema::{Clause, Id, Joining, NodeKind, Repetition, Schema};
use super::sequence_rule::Breach;
use super::value_table::{Cursor, ValueTable};
use super::{MAX_INPUT, arguments};

mod messages;
mod scanner;

use self::scanner::Scanner;
pub(super) use self::scanner::{early_line_end, quote, wrong_word};
use crate::engine::decode::too_large;
use crate::i18n::{Message, say};

/// Why a text is not valid.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!("line {line}: {text}", line, text = why))]
pub(crate) struct Violation {
    pub line: usize,
    pub why: Message,
}

/// The same without the line, which the scanner knows.
type Checked<T = ()> = Result<T, Message>;

/// `source` is the format's text, from which the error quotes the broken constraint.
pub(super) fn read(schema: &Schema, source: &str, text: &str) -> Result<ValueTable, Violation> {
    if let Some(arguments) = &schema.arguments {
        return arguments::read(schema, arguments, source, text);
    }
    let mut reader = InputReader::new(schema, source, text, None);
    let read = reader.clauses(&schema.body).and_then(|()| match reader.scanner.word(false) {
        Some(word) => {
            Err(say!("expected the end of the input, found {found}", found = quote(word)))
        }
        None => Ok(()),
    });
    read.map_err(|why| Violation { line: reader.scanner.last_line, why })?;
    Ok(reader.partial.table)
}

/// The same for values that are in a `table` already. `lines` has the line of each outermost node.
pub(super) fn check(
    schema: &Schema,
    source: &str,
    table: &ValueTable,
    lines: &[usize],
) -> Result<ValueTable, Violation> {
    let (mut reader, mut line) = (InputReader::new(schema, source, "", Some(table)), 1);
    for clause in &schema.body {
        if let &Clause::Node(id) = clause {
            line = lines[id];
        }
        reader.clauses(&[*clause]).map_err(|why| Violation { line, why })?;
    }
    Ok(reader.partial.table)
}

struct InputReader<'a> {
    schema: &'a Schema,
    source: &'a str,
    partial: PartialInput<'a>,
    scanner: Scanner<'a>,
    /// Values that are taken in place of the scanner's words.
    given: Option<Cursor<'a>>,
    /// Rounds may be empty, so the length of the text does not limit them.
    rounds: usize,
}

impl<'a> InputReader<'a> {
    fn new(
        schema: &'a Schema,
        source: &'a str,
        text: &'a str,
        table: Option<&'a ValueTable>,
    ) -> Self {
        let (partial, scanner) = (PartialInput::new(schema), Scanner::new(text));
        let given = table.map(|it| Cursor::new(schema, it));
        Self { schema, source, partial, scanner, given, rounds: 0 }
    }

    fn given(&mut self, id: Id) -> Option<Int> {
        self.given.as_mut().map(|it| it.next(id))
    }

    fn clauses(&mut self, clauses: &[Clause]) -> Checked {
        clauses.iter().try_for_each(|clause| match *clause {
            Clause::Node(id) => self.node(id),
            Clause::Check(number) => {
                let condition = &self.schema.conditions[number];
                if self.partial.holds(&condition.expr) {
                    Ok(())
                } else {
                    Err(self.broken(condition))
                }
            }
            Clause::EndLine => (self.scanner.end_line()).map_err(|word| {
                say!("expected the end of the line, found {found}", found = quote(word))
            }),
        })
    }

    fn node(&mut self, id: Id) -> Checked {
        let node = &self.schema.nodes[id];
        let [low, high] = [&node.low, &node.high]
            .map(|end| self.partial.value(end).ok_or_else(|| self.has_no_value(end, &node.span)));
        let range @ Interval { low, .. } = Interval { low: low?, high: high? };
        let value = match (&node.kind, self.given(id)) {
            (NodeKind::Value(domain), Some(value)) => self.value(id, domain, range, value)?,
            (NodeKind::Value(domain), None) => {
                let word = self.scanner.word(false);
                self.word(id, domain, range, word)?
            }
            (NodeKind::Repeat(_), Some(count)) if !range.contains(count) => {
                return Err(self.miscounted(id, count, range));
            }
            (NodeKind::Repeat(_), length) if node.is_string() => self.string(id, range, length)?,
            (NodeKind::Repeat(repeat), count) => self.repeat(id, repeat, range, count)?,
            (NodeKind::BranchPoint(_), Some(branch)) if !range.contains(branch) => {
                return Err(self.wrong_branch(id));
            }
            (NodeKind::BranchPoint(branches), None) if node.is_undetermined => {
                self.either(id, branches)?
            }
            (NodeKind::BranchPoint(branches), branch) => {
                let branch = branch.unwrap_or(low);
                self.clauses(&branches[branch as usize]).map(|()| branch)?
            }
        };
        if node.repeat().is_some() {
            self.keeps_rules(id, |rule| self.partial.final_breach(rule, value))?;
        }
        self.record(id, value)
    }

    fn keeps_rules(&self, id: Id, breach: impl Fn(usize) -> Option<Breach>) -> Checked {
        self.schema.nodes[id].rules.iter().try_for_each(|&rule| {
            breach(rule).map_or(Ok(()), |it| Err(self.breached(&self.schema.rules[rule], it)))
        })
    }

    fn record(&mut self, id: Id, value: Int) -> Checked {
        self.partial.record(id, value).map_err(|why| self.breaks_an_aggregate(id, why))
    }

    fn word(
        &mut self,
        id: Id,
        domain: &Domain,
        range: Interval,
        word: Option<&str>,
    ) -> Checked<Int> {
        let value = word.and_then(|word| domain.read(word));
        let value = value.ok_or_else(|| self.unexpected(id, domain, word))?;
        self.value(id, domain, range, value)
    }

    fn value(&mut self, id: Id, domain: &Domain, range: Interval, value: Int) -> Checked<Int> {
        if !range.contains(value) {
            return Err(self.outside(id, self.label(id), domain, value, range));
        }
        self.keeps_rules(id, |rule| self.partial.breach(rule, value))?;
        let Some(sequence) = self.schema.nodes[id].sequence else { return Ok(value) };
        if let Some(order) = sequence.order
            && let Some(before) = self.partial.earlier(id, 1)
            && value.cmp(&before) == order
        {
            let values = [before, value].map(|it| domain.show(it));
            return Err(self.out_of_order(id, values, order));
        }
        if sequence.distinct && !self.partial.is_first(id, value) {
            return Err(self.repeated(id, &domain.show(value)));
        }
        Ok(value)
    }

    fn string(&mut self, id: Id, lengths: Interval, given: Option<Int>) -> Checked<Int> {
        let alphabet = self.schema.nodes[id + 1].domain().expect("a string holds characters");
        let is_empty = lengths.high == 0 || lengths.low == 0 && self.scanner.is_at_line_end();
        let given = self.given.as_mut().zip(given).map(|(cursor, length)| {
            String::from_iter((0..length).map(|_| alphabet.show(cursor.next(id + 1))))
        });
        let word = given.as_deref().or(is_empty.then_some(""));
        let word = word.or_else(|| self.scanner.word(alphabet.has_space()));
        let word = word.ok_or_else(|| self.scanner.mismatch(self.label(id), None))?;
        let length = word.chars().count() as Int;
        if !lengths.contains(length) {
            return Err(self.miscounted(id, length, lengths));
        }
        let savepoint = self.schema.nodes[id].is_distinct().then(|| self.partial.save(id));
        self.partial.begin(id, length);
        let mut result = (1..).zip(word.char_indices()).try_for_each(|(round, (at, character))| {
            self.partial.enter_round(id, round);
            let word = Some(&word[at..at + character.len_utf8()]);
            let value = self.word(id + 1, alphabet, Interval::ANY, word)?;
            self.record(id + 1, value)
        });
        if let Some(savepoint) = savepoint {
            if result.is_ok() && !self.partial.is_first_since(&savepoint) {
                result = Err(self.repeated(id, &quote(word)));
            }
            self.partial.release(savepoint);
        }
        result.map(|()| length)
    }

    fn repeat(
        &mut self,
        id: Id,
        repeat: &'a Repetition,
        counts: Interval,
        given: Option<Int>,
    ) -> Checked<Int> {
        let is_undetermined = self.schema.nodes[id].is_undetermined && given.is_none();
        let counts = given.map_or(counts, Interval::point);
        let mut graph = repeat.graph.as_ref().map(|rules| {
            let vertices = self.partial.value(&rules.vertices).unwrap_or(0).max(0);
            (GraphCheck::new(rules, vertices as usize), rules.first)
        });
        self.partial.begin(id, counts.high);
        let mut count = 0;
        while count < counts.high && !(is_undetermined && self.is_over(repeat, count < counts.low))
        {
            count += 1;
            self.round(id, repeat, count)?;
            if let Some((check, first)) = &mut graph {
                check
                    .add([id + 1, id + 2].map(|end| (self.partial.latest[end] - *first) as u32))?;
            }
        }
        if count < counts.low {
            return Err(self.miscounted(id, count, counts));
        }
        graph.map_or(Ok(()), |(check, _)| check.finish())?;
        Ok(count)
    }

    /// Whether a repeat whose count is not given ends here.
    fn is_over(&mut self, repeat: &Repetition, needs_more: bool) -> bool {
        let has_lines = repeat.joining == Joining::Lines;
        match &repeat.until[..] {
            [] if has_lines || needs_more => self.scanner.peek().is_none(),
            [] => self.scanner.is_at_line_end(),
            words => self.scanner.is_before(words, has_lines) || self.scanner.peek().is_none(),
        }
    }

    fn round(&mut self, id: Id, repeat: &Repetition, round: Int) -> Checked {
        self.rounds += 1;
        if self.rounds > MAX_INPUT {
            return Err(too_large(MAX_INPUT));
        }
        self.partial.enter_round(id, round);
        if !repeat.distinct {
            return self.clauses(&repeat.body);
        }
        let savepoint = self.partial.save(id);
        let is_new = self.clauses(&repeat.body).map(|()| self.partial.is_first_since(&savepoint));
        self.partial.release(savepoint);
        is_new?.then_some(()).ok_or_else(|| self.repeated_round(repeat))
    }

    /// The first branch that fits. If none does, the error is that of the one that got furthest.
    fn either(&mut self, id: Id, branches: &[Vec<Clause>]) -> Checked<Int> {
        let (start, next) = (self.scanner, self.scanner.peek());
        let savepoint = self.partial.save(id);
        let mut furthest: Option<(Scanner<'a>, Message)> = None;
        let taken = branches.iter().position(|branch| {
            if self.schema.keyword(branch).is_some_and(|keyword| Some(keyword) != next) {
                return false;
            }
            let Err(why) = self.clauses(branch) else { return true };
            if furthest.as_ref().is_none_or(|(end, _)| self.scanner.rest.len() < end.rest.len()) {
                furthest = Some((self.scanner, why));
            }
            self.scanner = start;
            self.partial.roll_back(&savepoint);
            false
        });
        self.partial.release(savepoint);
        match (taken, furthest) {
            (Some(branch), _) => Ok(branch as Int),
            (None, Some((end, why))) => {
                self.scanner = end;
                Err(why)
            }
            (None, None) => Err(self.no_keyword(branches)),
        }
    }
}
