//! A format as the engine sees it.

use anyhow::Result;

use super::domain::Domain;
use super::schema::Node;
use super::value_table::Column;
use super::{Format, MAX_INPUT, shrink, size_parameters};
use crate::engine::case::Case;
use crate::engine::choices::{Choices, Seeded};
use crate::engine::inputs::{
    Bound, Inputs, MutationHints, NamedValues, SampleSize, Sampling, Scale, ShrinkDriver, Validity,
};
use crate::i18n::{Message, say};

impl Inputs for Format {
    fn scale(&self) -> Scale {
        Scale::TOKENS
    }

    fn validate(&self, text: &str) -> Result<Validity> {
        Ok(self.check(text).map_or_else(|why| Validity::Invalid(why.to_string()), Validity::Valid))
    }

    fn generate(&self, sampling: &Sampling, block: u64) -> Result<Vec<Case>> {
        Ok(self.block(sampling.seed, block, sampling.max_size))
    }

    fn mutate(
        &self,
        case: &Case,
        hints: &MutationHints<'_>,
        choices: &mut dyn Choices,
    ) -> Result<Option<Case>> {
        Ok(self.read(&case.text).ok().and_then(|input| input.mutated(hints, choices)))
    }

    fn sample(&self, seed: u64, index: u64, size: SampleSize) -> Result<Case> {
        let max_size = match size {
            SampleSize::Near(tokens) => return Ok(self.large_case(seed, index, tokens as f64)),
            SampleSize::AtMost(tokens) => tokens,
            SampleSize::Any => usize::MAX,
        };
        let case = self.small_case(&mut Seeded::new(seed, index), u64::MAX, max_size);
        Ok(case.unwrap_or_else(|| self.example.clone()))
    }

    fn toward_limits(&self, seed: u64, step: u64) -> Option<Case> {
        self.step_toward_limits(seed, step)
    }

    fn size_parameter_bounds(&self, _sample: &Case) -> Vec<Option<Bound>> {
        size_parameters::bounds(self).map(Some).collect()
    }

    fn named_values(&self, case: &Case) -> Vec<NamedValues> {
        let Ok(input) = self.read(&case.text) else { return Vec::new() };
        let nodes = &self.schema.nodes;
        let named = |(id, (node, column)): (usize, (&Node, &Column))| {
            let name = match node.domain() {
                Some(Domain::Number { digits: 0 }) if !node.name.is_empty() => node.name.clone(),
                None if node.is_string() && node.is_undetermined => {
                    format!(
                        "len({})",
                        nodes[id..node.end].iter().find(|it| !it.name.is_empty())?.name
                    )
                }
                _ => return None,
            };
            let is_ambiguous = node.domain().is_some()
                && nodes.iter().filter(|it| it.domain().is_some() && it.name == name).count() > 1;
            (!is_ambiguous).then(|| NamedValues {
                name,
                values: column.since(0).collect(),
                is_list: !node.ancestry.is_empty(),
            })
        };
        nodes.iter().zip(&input.table).enumerate().filter_map(named).collect()
    }

    fn reduce(&self, driver: &mut dyn ShrinkDriver) -> Result<()> {
        shrink::reduce(self, driver)
    }

    fn notes(&self) -> Vec<Message> {
        let limit = MAX_INPUT >> 20;
        let note = say!(
            "the format allows inputs of over {limit} MiB, but none that large is tried",
            limit
        );
        Vec::from_iter((self.largest_bytes() > MAX_INPUT as f64).then_some(note))
    }
}
