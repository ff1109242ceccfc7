//! Calls. A function is no value, so what each call goes to, and whether its arguments fit, is known here.

use ruff_python_ast as ast;

use super::scope::Callee;
use super::{Reader, lacking, span};
use crate::fault::{Outcome, fail_at, suggestion};
use crate::tree::{Clause, Container, Expr, Kind};
use crate::words::{self, FUNCTIONS, METHODS, Python, Word};

impl<'a> Reader<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Outcome<Kind> {
        let find = |table: &[(&'static str, Word)], name: &str| {
            table.iter().copied().find(|own| words::name(own.0) == name)
        };
        match &*call.func {
            ast::Expr::Name(node) => match (
                self.callee(&node.id).cloned(),
                find(FUNCTIONS, &node.id),
                self.lookup(&node.id),
            ) {
                (Some(callee), ..) => self.own_call(call, &node.id, callee),
                (_, Some(word), variable @ (None | Some((_, true)))) => {
                    self.word(call, word, None, variable.map(|own| own.0))
                }
                (.., Some(_)) => {
                    let name = node.id.as_str();
                    fail_at(
                        span(node),
                        format!(
                            "`{name}` is a variable here, and no function: to look something up in it, write `{name}[…]`"
                        ),
                    )
                }
                _ if node.id == "print" => {
                    lacking(node, "`print`", "put the value into the sentence of a rule that fails")
                }
                _ => self.unknown_name(node),
            },
            ast::Expr::Attribute(node) => match (find(METHODS, &node.attr), node.attr.as_str()) {
                (Some(word), _) => self.word(call, word, Some(&node.value), None),
                (
                    _,
                    "append" | "extend" | "add" | "insert" | "pop" | "remove" | "sort" | "update"
                    | "setdefault",
                ) => fail_at(
                    span(&node.attr),
                    "a list or a dict cannot be changed: make it with a comprehension, or write `a = a + [b]`",
                ),
                (_, name) => {
                    let near = suggestion(name, METHODS.iter().map(|own| words::name(own.0)));
                    fail_at(span(&node.attr), format!("there is no method `{name:.40}`{near}"))
                }
            },
            other => fail_at(span(other), "only the name of a function can be called"),
        }
    }

    fn word(
        &mut self,
        call: &'a ast::ExprCall,
        (usage, word): (&str, Word),
        receiver: Option<&'a ast::Expr>,
        hidden_by: Option<usize>,
    ) -> Outcome<Kind> {
        let (mut arguments, mut default) = (self.members(&call.arguments.args)?, None);
        for keyword in &call.arguments.keywords {
            let name = keyword.arg.as_ref().map_or("", |name| name.as_str());
            if name == "key" {
                return lacking(
                    keyword,
                    "`key=`",
                    "compare tuples, as in `max((len(room), room) for room in rooms)`",
                );
            }
            let value = self.expression(&keyword.value)?;
            match (word, name) {
                (Word::Python(Python::Min | Python::Max), "default") if arguments.len() == 1 => {
                    default = Some(Box::new(value))
                }
                (Word::Python(Python::Sum | Python::Enumerate), "start")
                    if arguments.len() == 1 =>
                {
                    arguments.push(value)
                }
                (Word::Rule | Word::Implied | Word::Simplest | Word::Prefer, _)
                    if words::position(usage, name) == Some(arguments.len()) =>
                {
                    arguments.push(value)
                }
                (Word::Declaration(_), _)
                    if let Some(at) = words::position(usage, name)
                        .filter(|&at| at >= call.arguments.args.len()) =>
                {
                    arguments.resize_with(arguments.len().max(at + 1), || Expr {
                        span: span(call),
                        kind: Kind::None,
                    });
                    arguments[at] = value;
                }
                _ => {
                    return fail_at(
                        span(keyword),
                        format!("`{}` takes no such named argument", words::name(usage)),
                    );
                }
            }
        }
        let has_star = arguments.iter().any(|own| matches!(own.kind, Kind::Starred(_)));
        if !words::takes(usage, arguments.len()) || has_star && !usage.contains('…') {
            return fail_at(
                span(call),
                format!("the arguments do not fit: write `{}`", usage.replace('?', "")),
            );
        }
        if let (
            Word::Rule | Word::Implied | Word::Simplest | Word::Prefer,
            [_, Expr { span, kind: Kind::Comprehension(_, own) }, _],
        ) = (word, &arguments[..])
            && matches!(own.clauses[..], [Clause::For(..)])
        {
            return fail_at(
                span.clone(),
                "this counts as true whatever its members are: put `all` or `any` before it",
            );
        }
        // Such a generator is used up before anything else can happen, so a list does the same.
        let is_alone =
            arguments.len() == 1 || !matches!(word, Word::Python(Python::Min | Python::Max));
        for argument in arguments.iter_mut().filter(|_| word.consumes_at_once() && is_alone) {
            if let Kind::Comprehension(container @ Container::Iterator, _) = &mut argument.kind {
                *container = if matches!(word, Word::Scan(_)) {
                    Container::Iterator
                } else {
                    Container::List
                };
            }
        }
        arguments.splice(..0, receiver.map(|own| self.expression(own)).transpose()?);
        self.program.calls.push((word, span(call)));
        Ok(Kind::Word { word, arguments, default, hidden_by })
    }

    fn own_call(
        &mut self,
        call: &'a ast::ExprCall,
        name: &str,
        callee: Callee<'a>,
    ) -> Outcome<Kind> {
        let Callee { index, parameters, defaults } = callee;
        let misfit = |cause: String| {
            let names: Vec<&str> = parameters.iter().map(|own| own.name().as_str()).collect();
            fail_at(span(call), format!("{cause}: write `{name}({})`", names.join(", ")))
        };
        let mut arguments = Vec::new();
        for (position, argument) in call.arguments.args.iter().enumerate() {
            match argument {
                ast::Expr::Starred(_) => {
                    return lacking(
                        argument,
                        "`*` in a call of its own function",
                        "unpack the list on a line before",
                    );
                }
                _ if position >= parameters.len() => {
                    return misfit("there are too many arguments".into());
                }
                _ => arguments.push((position, self.expression(argument)?)),
            }
        }
        let mut is_given: Vec<bool> =
            (0..parameters.len()).map(|position| position < arguments.len()).collect();
        for keyword in &call.arguments.keywords {
            match parameters.iter().position(|own| {
                keyword.arg.as_ref().is_some_and(|given| given.as_str() == own.name().as_str())
            }) {
                Some(position) if !std::mem::replace(&mut is_given[position], true) => {
                    arguments.push((position, self.expression(&keyword.value)?))
                }
                _ => return misfit("a named argument does not fit".into()),
            }
        }
        for ((position, parameter), variable) in parameters
            .iter()
            .enumerate()
            .zip(defaults)
            .filter(|((position, _), _)| !is_given[*position])
        {
            if parameter.default.is_none() {
                return misfit(format!("`{}` is missing", parameter.name()));
            }
            self.capture(name, variable);
            arguments.push((position, Expr { span: span(call), kind: Kind::Variable(variable) }));
        }
        Ok(Kind::Call { function: index, arguments, depth: self.depth })
    }
}
