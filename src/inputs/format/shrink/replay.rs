//! Proposes the values of an edited table. Those that the edit left over are skipped, and those
//! that are missing are the simplest.

use crate::inputs::format::build::Proposer;
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::partial::PartialInput;
use crate::inputs::format::schema::{Id, NodeKind, Schema};
use crate::inputs::format::value_table::{Cursor, ValueTable};

/// The branch to take, in place of the recorded one, the `instance`th time that an `either` or an
/// `if` is reached.
#[derive(Clone, Copy)]
pub(in crate::inputs::format) struct ForcedBranch {
    pub branch_point: Id,
    pub instance: usize,
    pub branch: Int,
}

pub(in crate::inputs::format) struct TableReplay<'a> {
    cursor: Cursor<'a>,
    forced_branch: Option<ForcedBranch>,
    /// The latest integer that the table had for each node.
    had: Vec<Int>,
    /// The repeat or branch point in which the new input has left the table.
    diverged_at: Option<Id>,
}

impl<'a> TableReplay<'a> {
    pub(in crate::inputs::format) fn new(
        schema: &'a Schema,
        table: &'a ValueTable,
        forced_branch: Option<ForcedBranch>,
    ) -> Self {
        Self {
            cursor: Cursor::new(schema, table),
            forced_branch,
            had: vec![0; table.len()],
            diverged_at: None,
        }
    }

    /// Whether the new input has gone where the table has no values.
    pub(in crate::inputs::format) fn has_diverged(&self) -> bool {
        self.diverged_at.is_some()
    }
}

impl Proposer for TableReplay<'_> {
    const VARY: bool = false;

    fn propose(&mut self, _: &PartialInput<'_>, id: Id, _: Interval, _: u32) -> Int {
        if self.diverged_at.is_some() {
            return 0;
        }
        let forced_branch = self.forced_branch.filter(|forced_branch| {
            (forced_branch.branch_point, forced_branch.instance) == (id, self.cursor.passed[id])
        });
        self.had[id] = self.cursor.next(id);
        forced_branch.map_or(self.had[id], |forced_branch| forced_branch.branch)
    }

    fn enter(&mut self, id: Id, part: Int) {
        match &self.cursor.schema.nodes[id].kind {
            _ if self.diverged_at.is_some() => {}
            NodeKind::Repeat(_) if part > self.had[id] => self.diverged_at = Some(id),
            NodeKind::BranchPoint(branches) if part != self.had[id] => {
                self.cursor.skip(&branches[self.had[id] as usize]);
                self.diverged_at = Some(id);
            }
            _ => {}
        }
    }

    fn leave(&mut self, id: Id, taken: Int) {
        match (self.diverged_at, self.cursor.schema.nodes[id].repeat()) {
            (Some(diverged_at), _) if diverged_at == id => self.diverged_at = None,
            (None, Some(repeat)) => {
                (taken..self.had[id]).for_each(|_| self.cursor.skip(&repeat.body))
            }
            _ => {}
        }
    }
}
