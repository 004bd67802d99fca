//! Edge lists: a vertex goes either with its edges, or by merging into a neighbour.

use std::collections::HashSet;
use std::ops::Range;

use super::document::{Document, Draft, Unit};
use super::indices::Numbering;
use super::sequence::ItemSequence;

/// Lines that each start with two vertices.
#[derive(Clone, Debug)]
pub(super) struct Edges {
    lines: Range<usize>,
    /// The token that counts them. A tree has none.
    count: Option<usize>,
    /// The first vertex's number.
    base: i64,
    /// Contracts edges, which keeps a graph connected, instead of dropping them.
    pub contracts: bool,
}

impl Edges {
    /// Reads `sequence` as the edges of a graph with `vertices` vertices, if it can be.
    pub(super) fn new(
        document: &Document,
        sequence: &ItemSequence,
        vertices: usize,
        count: Option<usize>,
    ) -> Option<Self> {
        let lines = sequence.extent();
        if sequence.unit != Unit::Line || lines.len() != sequence.len() {
            return None;
        }
        let (mut least, mut most) = (1, 0);
        for line in lines.clone() {
            let [u, v] = ends(document, line)?;
            (least, most) = (least.min(u).min(v), most.max(u).max(v));
        }
        let is_in_range = least >= 0 && most - least < vertices as i64;
        is_in_range.then_some(Self { lines, count, base: least, contracts: true })
    }

    /// Drops and relabels edges. Loops and repeated edges stay only if the graph had them.
    pub(super) fn repair(&self, document: &Document, numbering: &mut Numbering, draft: &mut Draft) {
        let edges = self.lines.clone().filter_map(|line| ends(document, line));
        let edges: Vec<_> = edges.map(|ends| ends.map(|end| (end - self.base) as usize)).collect();
        let is_lost = if self.contracts {
            contract(&edges, numbering)
        } else {
            edges.iter().map(|edge| edge.iter().any(|&end| numbering.gone[end])).collect()
        };
        let sorted = |[u, v]: [usize; 2]| [u.min(v), u.max(v)];
        let all_differ = |key: &dyn Fn([usize; 2]) -> [usize; 2]| {
            edges.iter().map(|&edge| key(edge)).collect::<HashSet<_>>().len() == edges.len()
        };
        let is_ascending = edges.iter().all(|[u, v]| u <= v);
        // Only a list with a count of its own can lose more edges than vertices.
        let is_simple = self.count.is_some() && all_differ(&|edge| edge);
        let is_undirected = is_simple && all_differ(&sorted);

        let (mut seen, mut kept) = (HashSet::new(), 0);
        for ((line, &[u, v]), is_lost) in self.lines.clone().zip(&edges).zip(is_lost) {
            let new = [numbering.new[u], numbering.new[v]];
            let new = if is_ascending { sorted(new) } else { new };
            let is_new_loop = self.count.is_some() && new[0] == new[1] && u != v;
            let key = if is_undirected { sorted(new) } else { new };
            if is_lost || is_new_loop || (is_simple && !seen.insert(key)) {
                draft.drop(Unit::Line, line..line + 1);
            } else {
                kept += 1;
                for (token, end) in document.line(line).zip(new) {
                    draft.set(token, end as i64 + self.base);
                }
            }
        }
        numbering.base = Some(self.base);
        numbering.repaired.push(document.tokens_in(self.lines.clone()));
        if let Some(count) = self.count {
            draft.set(count, kept);
            numbering.repaired.push(count..count + 1);
        }
    }
}

fn ends(document: &Document, line: usize) -> Option<[i64; 2]> {
    let mut tokens = document.line(line);
    Some([document.value(tokens.next()?)?, document.value(tokens.next()?)?])
}

/// Merges each vertex that goes into one that stays. Returns which edges that uses up.
fn contract(edges: &[[usize; 2]], numbering: &mut Numbering) -> Vec<bool> {
    let gone = numbering.gone;
    let mut leaders: Vec<usize> = (0..gone.len()).collect();
    let find = |leaders: &mut [usize], mut vertex: usize| {
        while leaders[vertex] != vertex {
            leaders[vertex] = leaders[leaders[vertex]];
            vertex = leaders[vertex];
        }
        vertex
    };
    let is_used = edges.iter().map(|&[u, v]| {
        let (u, v) = (find(&mut leaders, u), find(&mut leaders, v));
        let (leader, follower) = if gone[v] { (u, v) } else { (v, u) };
        let merges = u != v && gone[follower];
        if merges {
            leaders[follower] = leader;
        }
        merges
    });
    let is_used = is_used.collect();
    for vertex in 0..gone.len() {
        numbering.new[vertex] = numbering.new[find(&mut leaders, vertex)];
    }
    is_used
}
