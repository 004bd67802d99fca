//! Which variable a name stands for, at the point that a walk through the source has reached.

use std::collections::HashMap;

use super::Variable;

#[derive(Default)]
pub(super) struct Scopes {
    pub variables: Vec<Variable>,
    /// The outermost first.
    open: Vec<HashMap<String, usize>>,
}

impl Scopes {
    pub fn enter(&mut self) {
        self.open.push(HashMap::new());
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// A second declaration in one scope, as Python has them, means the same variable.
    pub fn declare(&mut self, variable: Variable) -> usize {
        let variable = Variable { is_global: self.open.len() == 1, ..variable };
        let scope = self.open.last_mut().expect("the walk has entered a scope");
        *scope.entry(variable.name.clone()).or_insert_with(|| {
            self.variables.push(variable);
            self.variables.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.open.iter().rev().find_map(|scope| scope.get(name).copied())
    }

    pub fn is_visible(&self, variable: usize) -> bool {
        self.find(&self.variables[variable].name) == Some(variable)
    }

    /// `variables` and all that they may alias, each once.
    pub fn with_origins(&self, variables: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let (mut pending, mut all): (Vec<usize>, _) = (variables.into_iter().collect(), Vec::new());
        while let Some(variable) = pending.pop() {
            if !all.contains(&variable) {
                all.push(variable);
                pending.extend(&self.variables[variable].origins);
            }
        }
        all
    }
}
