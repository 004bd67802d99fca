//! Wishes for an edited input. What the edit left over is passed by, and what is missing is simplest.

use crate::inputs::format::build::Wishes;
use crate::inputs::format::expr::Int;
use crate::inputs::format::interval::Interval;
use crate::inputs::format::ledger::Ledger;
use crate::inputs::format::schema::{Id, NodeKind, Schema};
use crate::inputs::format::table::{Cursor, Table};

/// Another branch for the `instance`th time that a fork is reached.
#[derive(Clone, Copy)]
pub(super) struct Switch {
    pub fork: Id,
    pub instance: usize,
    pub branch: Int,
}

pub(super) struct Echo<'a> {
    cursor: Cursor<'a>,
    switch: Option<Switch>,
    /// The latest integer that the table had for each node.
    had: Vec<Int>,
    /// The repeat or fork in which the new input has left the table.
    astray: Option<Id>,
}

impl<'a> Echo<'a> {
    pub(super) fn new(schema: &'a Schema, table: &'a Table, switch: Option<Switch>) -> Self {
        Self { cursor: Cursor::new(schema, table), switch, had: vec![0; table.len()], astray: None }
    }
}

impl Wishes for Echo<'_> {
    const VARY: bool = false;

    fn wish(&mut self, _: &Ledger<'_>, id: Id, _: Interval, _: u32) -> Int {
        if self.astray.is_some() {
            return 0;
        }
        let switch = self
            .switch
            .filter(|switch| (switch.fork, switch.instance) == (id, self.cursor.passed[id]));
        self.had[id] = self.cursor.next(id);
        switch.map_or(self.had[id], |switch| switch.branch)
    }

    fn enter(&mut self, id: Id, part: Int) {
        match &self.cursor.schema.nodes[id].kind {
            _ if self.astray.is_some() => {}
            NodeKind::Repeat(_) if part > self.had[id] => self.astray = Some(id),
            NodeKind::Fork(branches) if part != self.had[id] => {
                self.cursor.skip(&branches[self.had[id] as usize]);
                self.astray = Some(id);
            }
            _ => {}
        }
    }

    fn leave(&mut self, id: Id, taken: Int) {
        match (self.astray, self.cursor.schema.nodes[id].repeat()) {
            (Some(astray), _) if astray == id => self.astray = None,
            (None, Some(repeat)) => {
                (taken..self.had[id]).for_each(|_| self.cursor.skip(&repeat.body))
            }
            _ => {}
        }
    }
}
