//! Lists whose rows have fields of their own, as the edges of a graph have.

use super::ArgumentWriter;
use crate::inputs::statement::function::arguments::Quantity;
use crate::inputs::statement::function::links::{Link, Relation};
use crate::inputs::statement::function::terms::{StatedTerm, TermPiece};

const GRAPH_WORDS: [&str; 4] = ["acyclic", "connected", "simple", "tree"];

impl ArgumentWriter<'_> {
    pub(super) fn is_record(&self, at: usize) -> bool {
        let width = Quantity::Length(at, 1);
        let is_fixed =
            self.links.definition(&width).is_some_and(|it| it.quantities().next().is_none());
        let mut named = self
            .links
            .open
            .iter()
            .flat_map(Link::quantities)
            .chain(self.properties.iter().map(|it| &it.0));
        let has_rule = self
            .properties
            .iter()
            .any(|it| it.0 == Quantity::Length(at, 0) && (is_fixed || GRAPH_WORDS.contains(&it.1)));
        !self.arguments.all[at].fields.is_empty()
            && (has_rule || named.any(|it| matches!(*it, Quantity::Field(of, _) if of == at)))
    }

    /// What is said of all its values is said of each field.
    pub(super) fn prepare_records(&mut self, at: usize) {
        if !self.is_record(at) {
            return;
        }
        let (item, width) = (Quantity::Item(at), self.arguments.all[at].fields.len());
        let common = Vec::from_iter(
            self.links.open.extract_if(.., |it| it.sides.iter().any(|it| it.has_each(&item))),
        );
        for (field, mut link) in
            (0..width).flat_map(|field| common.iter().map(move |it| (field, it.clone())))
        {
            link.sides
                .iter_mut()
                .for_each(|it| it.substitute(&item, &StatedTerm::of(Quantity::Field(at, field))));
            self.links.open.push(link);
        }
        self.links
            .define(Quantity::Length(at, 1), StatedTerm(vec![TermPiece::Text(width.to_string())]));
    }

    pub(super) fn records(&mut self, at: usize, count: &str) -> Option<String> {
        let words = self.take_properties(|it| *it == Quantity::Length(at, 0));
        let words = Vec::from_iter(words.into_iter().map(str::to_owned));
        let graph = match words.iter().any(|it| GRAPH_WORDS.contains(&&**it)) {
            true => Some(self.graph(at, count, &words)?),
            false => None,
        };
        let mut fields = Vec::new();
        for field in (if graph.is_some() { 2 } else { 0 }..self.arguments.all[at].fields.len())
            .map(|it| Quantity::Field(at, it))
        {
            let mut text = format!("{}:{}", self.name(&field), self.range(&field)?);
            text.extend(
                self.take_properties(|it| *it == field).into_iter().flat_map(|it| [" ", it]),
            );
            if let Some(conditions) =
                self.take_conditions(|it| it.sides.iter().any(|it| it.has_each(&field)))?
            {
                text += &format!(" where {conditions}");
            }
            fields.push(text);
        }
        self.row = None;
        let fields = fields.join(", ");
        let counter = if fields.contains("[_i]") { " as _i" } else { "" };
        let distinct = if words.iter().any(|it| it == "distinct") { " distinct" } else { "" };
        match graph {
            Some(graph) if fields.is_empty() => Some(graph),
            Some(graph) => Some(format!("{graph} with {fields}")),
            None if words.iter().any(|it| it != "distinct" && it != "directed") => None,
            None => Some(format!("repeat {count}{counter} {{ {fields} }}{distinct}")),
        }
    }

    /// The first two fields are the ends of an edge. They need one range, from 0 or 1.
    fn graph(&mut self, at: usize, count: &str, words: &[String]) -> Option<String> {
        let ends = [0, 1].map(|it| Quantity::Field(at, it));
        let is_between_ends = |it: &mut Link| it.sides.iter().flat_map(StatedTerm::alone).eq(&ends);
        let between =
            Vec::from_iter(self.links.open.extract_if(.., is_between_ends).map(|it| it.relation));
        let is_known = |it: &Quantity| self.declared.contains(it);
        let [lows, highs] = [0, 1].map(|side| {
            ends.each_ref().map(|it| self.links.direct_bounds(it, side, &is_known)).concat()
        });
        if [&lows, &highs].iter().any(|it| it.is_empty() || it.iter().any(|bound| *bound != it[0]))
        {
            return None;
        }
        self.links.open.retain(|link| {
            !ends.iter().any(|end| (0..2).any(|side| link.bound(end, side).is_some()))
        });
        let first = self.text_of(&lows[0].0)?.parse::<u32>().ok()? + lows[0].1;
        let last = self.text_of(&highs[0].0)?;
        let vertices = match (first + highs[0].1, last.strip_suffix("-1")) {
            (1, _) => last,
            (0, Some(vertices)) => vertices.to_owned(),
            (0, None) => format!("{last}+1"),
            _ => return None,
        };
        let has = |word| words.iter().any(|it| it == word);
        let mut flags = Vec::from_iter(
            words.iter().map(|it| &**it).filter(|it| !["tree", "distinct"].contains(it)),
        );
        flags.extend(has("distinct").then_some("simple"));
        flags.extend(
            between.iter().map(|it| if *it == Relation::Differs { "loopless" } else { "ordered" }),
        );
        flags.extend(has("tree").then_some(["connected", "acyclic"]).into_iter().flatten());
        flags.extend((first == 0).then_some("from 0"));
        flags.sort_unstable();
        flags.dedup();
        Some(format!("graph({vertices}, {count}, {})", flags.join(", ")))
    }
}
