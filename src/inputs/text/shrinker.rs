//! What every pass works with: the best text so far, and the validator.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::document::Document;
use super::unchecked::UncheckedRules;
use crate::engine::case::{Case, fingerprint};
use crate::engine::inputs::ShrinkDriver;
use crate::engine::shrink::Shrinker;

/// How far a pass goes before it gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PassEffort {
    /// Only what is likely, which is what a large text can afford.
    Quick,
    /// For when nothing likely is left, by which time the text is mostly small.
    Thorough,
}

impl PassEffort {
    /// A limit for each effort. These are budgets: more finds rarer forms, and wastes more runs.
    pub(super) fn pick<T>(self, quick: T, thorough: T) -> T {
        if self == Self::Quick { quick } else { thorough }
    }
}

pub(super) struct TextShrinker<'a> {
    driver: &'a mut dyn ShrinkDriver,
    validator: &'a dyn Fn(&str) -> bool,
    unchecked: &'a UncheckedRules,
    verdicts: HashMap<u64, bool>,
    document: Option<Rc<Document>>,
    /// Texts with one item fewer than the best, which did not fail.
    pub near_misses: Vec<String>,
}

impl Shrinker for TextShrinker<'_> {
    const MAX_STALLS: usize = 6;

    fn driver(&self) -> &dyn ShrinkDriver {
        self.driver
    }
}

impl<'a> TextShrinker<'a> {
    pub(super) fn new(
        driver: &'a mut dyn ShrinkDriver,
        validator: &'a dyn Fn(&str) -> bool,
        unchecked: &'a UncheckedRules,
    ) -> Self {
        let (verdicts, near_misses) = Default::default();
        Self { driver, validator, unchecked, verdicts, document: None, near_misses }
    }

    pub(super) fn best(&self) -> &Case {
        self.driver.best()
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.driver.is_out_of_time()
    }

    pub(super) fn seed(&self) -> u64 {
        self.driver.sampling().seed
    }

    /// The best text as it is now.
    pub(super) fn document(&mut self) -> Rc<Document> {
        let parse = || Rc::new(Document::new(self.driver.best().text.clone()));
        self.document.get_or_insert_with(parse).clone()
    }

    /// Asks only the validator.
    pub(super) fn is_valid(&mut self, text: &str) -> bool {
        let ask = || self.unchecked.are_kept_by(text) && (self.validator)(text);
        !self.driver.is_out_of_time() && *self.verdicts.entry(fingerprint(text)).or_insert_with(ask)
    }

    /// The position of the first candidate that becomes the best.
    pub(super) fn attempt(
        &mut self,
        candidates: impl IntoIterator<Item = String>,
    ) -> Result<Option<usize>> {
        let mut positions = Vec::new();
        let mut allowed = candidates.into_iter().enumerate().filter_map(|(position, text)| {
            let is_refused = self.verdicts.get(&fingerprint(&text)) == Some(&false);
            (!is_refused && self.unchecked.are_kept_by(&text)).then(|| {
                positions.push(position);
                text
            })
        });
        let found = self.driver.attempt(&mut allowed)?;
        if found.is_some() {
            self.document = None;
            self.near_misses.clear();
        }
        Ok(found.map(|found| positions[found]))
    }

    /// Takes what `find` lists in turn. While `apply` says that it has changed the best text, the
    /// list is made anew and the same position is taken again.
    pub(super) fn work_through<T>(
        &mut self,
        find: impl Fn(&mut Self, &Document) -> Vec<T>,
        apply: impl Fn(&mut Self, &Document, T) -> Result<bool>,
    ) -> Result<()> {
        let mut position = 0;
        while !self.is_out_of_time() {
            let document = self.document();
            let Some(found) = find(self, &document).into_iter().nth(position) else { break };
            if !apply(self, &document, found)? {
                position += 1;
            }
        }
        Ok(())
    }
}
