//! Finds each parameter of a function in a format, and checks that their types agree.

use super::JsonShape::{self, *};
use super::{Arguments, JsonSpelling};
use crate::i18n::say;
use crate::inputs::format::domain::Domain;
use crate::inputs::format::expr::Expr;
use crate::inputs::format::parse::FormatError;
use crate::inputs::format::schema::{Clause, Id, NodeKind, Schema};
use crate::instrument::function::{Method, Parameter, Signature, ValueType};

type BindResult<T> = Result<T, FormatError>;

/// What the depths of a tree are called until they are bound. A user's format has only its values.
const DEPTHS: &str = "banrye_depths_of_";

/// The lines to add to the format's `source`.
pub(in crate::inputs::format) fn depths_of_trees(
    schema: &Schema,
    source: &str,
    function: &Signature,
) -> BindResult<String> {
    let binder = Binder { schema, source };
    let (nodes, _) = binder.nodes_of_parameters(function)?;
    let trees =
        function.entry.arguments().zip(nodes).filter(|it| {
            it.0.value_type == ValueType::Tree && schema.nodes[it.1].domain().is_none()
        });
    let line = |(parameter, id): (&Parameter, Id)| {
        let node = &schema.nodes[id];
        let count = match binder.name(id).filter(|_| binder.is_row(id)) {
            Some(name) if node.is_undetermined => format!("len({name})"),
            Some(_) => source[node.span.clone()].to_owned(),
            None => return Err(binder.mismatch(id, parameter)),
        };
        Ok(format!("\n{DEPTHS}{id}[{count}]:0..{count}"))
    };
    trees.map(line).collect()
}

impl Arguments {
    /// `schema` has the [`depths_of_trees`].
    pub(in crate::inputs::format) fn bind(
        schema: &mut Schema,
        source: &str,
        function: &Signature,
    ) -> BindResult<Self> {
        let binder = Binder { schema, source };
        let (mut nodes, helpers) = binder.nodes_of_parameters(function)?;
        let calls = function.is_design().then(|| nodes.pop()).flatten().map(|id| {
            let body = schema.nodes[id].repeat().map_or(&[][..], |it| &it.body);
            let call = binder.call(id, body, &function.methods)?;
            Ok((function.entry.name.clone(), List(id, call.into())))
        });
        let parameters = function.entry.arguments().zip(nodes);
        let parameters = parameters.map(|(it, id)| Ok((it.name.clone(), binder.argument(id, it)?)));
        let is_a_count = |&helper: &Id| {
            schema
                .nodes
                .iter()
                .any(|it| it.repeat().is_some() && [&it.low, &it.high] == [&Expr::Node(helper); 2])
        };
        let is_ambiguous = !helpers.iter().all(is_a_count)
            || schema.nodes.iter().any(|it| matches!(it.kind, NodeKind::BranchPoint(_)));
        let (parameters, calls) = (parameters.collect::<BindResult<_>>()?, calls.transpose()?);
        // Reports must not speak of them.
        schema
            .nodes
            .iter_mut()
            .filter(|it| it.name.starts_with(DEPTHS))
            .for_each(|it| it.name.clear());
        Ok(Self { parameters, calls, helpers, is_ambiguous })
    }
}

struct Binder<'a> {
    schema: &'a Schema,
    source: &'a str,
}

fn nodes_in(clauses: &[Clause]) -> Vec<Id> {
    clauses
        .iter()
        .filter_map(|it| if let &Clause::Node(id) = it { Some(id) } else { None })
        .collect()
}

impl Binder<'_> {
    /// The one name in a node.
    fn name(&self, id: Id) -> Option<&str> {
        let nodes = &self.schema.nodes[id..self.schema.nodes[id].end];
        let mut names = nodes.iter().filter(|it| it.domain().is_some()).map(|it| &*it.name);
        names.next().filter(|_| names.next().is_none())
    }

    fn is_row(&self, id: Id) -> bool {
        let node = &self.schema.nodes[id];
        node.repeat().is_some() && node.end == id + 2 && !node.is_string()
    }

    /// The node of each parameter, then that of any calls, and the helpers. What no name settles is
    /// matched in order, which is how a `repeat` or a `graph` finds its parameter.
    fn nodes_of_parameters(&self, function: &Signature) -> BindResult<(Vec<Id>, Vec<Id>)> {
        let nodes = &self.schema.nodes;
        let mut rest = nodes_in(&self.schema.body);
        rest.retain(|&id| !self.name(id).is_some_and(|it| it.starts_with(DEPTHS)));
        let own = function.entry.names();
        let declared = |names: &&Vec<String>| {
            rest.iter().filter(|&&id| names.iter().any(|it| self.name(id) == Some(it))).count()
        };
        let names = function.other_names.iter().chain([&own]).max_by_key(declared).unwrap_or(&own);
        let mut names = Vec::from_iter(names.iter().map(String::as_str));
        names.extend(function.is_design().then_some("repeat"));
        let mut named = |name: &&str| {
            let at = rest.iter().position(|&id| self.name(id) == Some(name))?;
            Some(rest.remove(at))
        };
        let mut found = Vec::from_iter(names.iter().map(&mut named));
        let is_in_a_count = |id: &Id| {
            (0..nodes.len())
                .any(|it| nodes[it].repeat().is_some() && self.schema.bounded_by(it).contains(id))
        };
        let missing = found.iter().filter(|it| it.is_none()).count();
        let mut spare = Vec::from_iter(
            rest.iter().copied().filter(|id| nodes[*id].domain().is_none() || !is_in_a_count(id)),
        );
        // Two numbers could be swapped unnoticed.
        if spare.len() != missing
            || spare.iter().filter(|&&id| nodes[id].domain().is_some()).count() > 1
        {
            spare.retain(|&id| nodes[id].domain().is_none());
        }
        let function = function.to_string();
        if let Some(at) = found.iter().position(Option::is_none).filter(|_| spare.len() < missing) {
            let fault = say!(
                "the format has no `{name}`, which {function} needs",
                name = names[at],
                function
            );
            return Err(FormatError::new(&(0..self.source.len()), fault));
        } else if let Some(&id) = spare.get(missing) {
            let fault = say!(
                "this is no parameter of {function}, and a helper has to be one value",
                function
            );
            return Err(FormatError::new(&nodes[id].span, fault));
        }
        rest.retain(|id| !spare.contains(id));
        found.iter_mut().filter(|it| it.is_none()).zip(spare).for_each(|(it, id)| *it = Some(id));
        Ok((found.into_iter().flatten().collect(), rest))
    }

    fn mismatch(&self, id: Id, Parameter { name, written, .. }: &Parameter) -> FormatError {
        let parameter = format!("{written} {name}");
        let fault =
            say!("this does not give the type of `{parameter}`", parameter = parameter.trim());
        FormatError::new(&self.schema.nodes[self.schema.nodes[id].end - 1].span, fault)
    }

    fn argument(&self, id: Id, parameter: &Parameter) -> BindResult<JsonShape> {
        self.shape(id, &parameter.value_type).ok_or_else(|| self.mismatch(id, parameter))
    }

    /// `clauses` lie in the node `around`.
    fn call(&self, around: Id, clauses: &[Clause], methods: &[Method]) -> BindResult<JsonShape> {
        let nodes = nodes_in(clauses);
        if let [id] = nodes[..]
            && let NodeKind::BranchPoint(branches) = &self.schema.nodes[id].kind
        {
            let calls = branches.iter().map(|it| self.call(id, it, methods));
            return Ok(Choice(id, calls.collect::<BindResult<_>>()?));
        }
        let is_it = |it: &&Method| {
            self.schema.keyword(clauses) == Some(&it.name)
                && it.arguments().count() + 1 == nodes.len()
        };
        let Some(method) = methods.iter().find(is_it) else {
            let methods = Vec::from_iter(methods.iter().map(Method::to_string)).join(", ");
            let fault =
                say!("expected a name in quotes and the arguments of one of {methods}", methods);
            return Err(FormatError::new(
                &self.schema.nodes[*nodes.first().unwrap_or(&around)].span,
                fault,
            ));
        };
        let arguments =
            nodes[1..].iter().zip(method.arguments()).map(|(&id, it)| self.argument(id, it));
        let name = Ok(Value(nodes[0], JsonSpelling::Quoted));
        Ok(Record([name].into_iter().chain(arguments).collect::<BindResult<_>>()?))
    }

    /// Nothing if the node cannot be a `wanted`.
    fn shape(&self, id: Id, wanted: &ValueType) -> Option<JsonShape> {
        let node = &self.schema.nodes[id];
        Some(match (&node.kind, wanted) {
            (NodeKind::Value(domain), _) => Value(id, self.spelling(id, domain, wanted)?),
            (NodeKind::BranchPoint(branches), _) => {
                Choice(id, branches.iter().map(|it| self.round(it, wanted)).collect::<Option<_>>()?)
            }
            (_, ValueType::Unknown | ValueType::Text | ValueType::Char) if node.is_string() => {
                Text(id)
            }
            (_, ValueType::Tree) => {
                let name = format!("{DEPTHS}{id}");
                let depth = self.schema.nodes.iter().position(|it| it.name == name)?;
                Tree { values: id, depths: depth - 1 }
            }
            (
                NodeKind::Repeat(repeat),
                ValueType::Unknown | ValueType::List(_) | ValueType::LinkedList,
            ) => List(id, self.round(&repeat.body, wanted.item())?.into()),
            _ => return None,
        })
    }

    fn round(&self, clauses: &[Clause], wanted: &ValueType) -> Option<JsonShape> {
        let nodes = nodes_in(clauses);
        if let [id] = nodes[..]
            && let Some(shape) = self.shape(id, wanted)
        {
            return Some(shape);
        }
        let fields = |wanted| nodes.iter().map(|&id| self.shape(id, wanted)).collect::<Option<_>>();
        match wanted {
            ValueType::Text => fields(wanted).map(Words),
            ValueType::Unknown | ValueType::List(_) => fields(wanted.item()).map(Record),
            _ => None,
        }
    }

    fn spelling(&self, id: Id, domain: &Domain, wanted: &ValueType) -> Option<JsonSpelling> {
        let all = |is_it: fn(&serde_json::Value) -> bool| match domain {
            Domain::Number { digits } => is_it(&if *digits == 0 { 0.into() } else { 0.5.into() }),
            Domain::Listed(listed) => {
                listed.words.iter().all(|it| serde_json::from_str(it).is_ok_and(|it| is_it(&it)))
            }
        };
        let (range, span) = (self.schema.ranges[id], self.schema.nodes[id].span.clone());
        let is_in_quotes =
            self.source[span].trim_start_matches('{').trim_start().starts_with(['"', '\'']);
        Some(match wanted {
            ValueType::Unknown if !is_in_quotes && all(|it| it.is_number() || it.is_boolean()) => {
                JsonSpelling::Bare
            }
            ValueType::Unknown | ValueType::Text | ValueType::Char => JsonSpelling::Quoted,
            ValueType::Integer | ValueType::Tree if all(|it| it.is_i64() || it.is_u64()) => {
                JsonSpelling::Bare
            }
            ValueType::Float if all(|it| it.is_number()) => JsonSpelling::Bare,
            ValueType::Bool if all(|it| it.is_boolean()) => JsonSpelling::Bare,
            ValueType::Bool
                if matches!(domain, Domain::Number { digits: 0 })
                    && range.low >= 0
                    && range.high <= 1 =>
            {
                JsonSpelling::Truth
            }
            _ => return None,
        })
    }
}
