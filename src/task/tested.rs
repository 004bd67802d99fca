//! What is on trial, and what reports call it.

use std::path::PathBuf;

use crate::engine::subject::Subject;
use crate::instrument::Language;
use crate::runner::Solution;

pub(crate) struct Tested<'a> {
    pub name: String,
    /// The file that it was built from.
    pub source: Option<PathBuf>,
    form: Form<'a>,
}

enum Form<'a> {
    InProcess(Box<dyn Subject + Send + 'a>),
    External(Box<Solution>),
}

impl<'a> Tested<'a> {
    pub(crate) fn in_process(name: &str, subject: impl Subject + Send + 'a) -> Self {
        Self { name: name.to_owned(), source: None, form: Form::InProcess(Box::new(subject)) }
    }

    pub(crate) fn external(name: String, solution: Solution) -> Self {
        Self { name, source: None, form: Form::External(Box::new(solution)) }
    }

    pub(crate) fn subject(&self) -> &dyn Subject {
        match &self.form {
            Form::InProcess(subject) => &**subject,
            Form::External(solution) => &**solution,
        }
    }

    pub(crate) fn has_sanitizers(&self) -> bool {
        let language = self.source.as_ref().and_then(|path| Language::of(path, None).ok());
        matches!(language, Some(Some(Language::C | Language::Cpp)))
    }

    /// Nothing for a function of this process.
    pub(crate) fn solution(&self) -> Option<&Solution> {
        match &self.form {
            Form::InProcess(_) => None,
            Form::External(solution) => Some(solution),
        }
    }
}
