//! Evaluating expressions. Where Python would skip an operand for some answers, it runs under a guard.

use std::cell::Cell as Flag;
use std::rc::Rc;

use pencilsat_model::expression::Truth;
use smallvec::SmallVec;

use super::declare::Arguments;
use super::lists::Members;
use super::{Machine, Reading};
use crate::fault::{Located, Outcome, fail};
use crate::tree::{Clause, Comparison, Comprehension, Container, Expr, Kind};
use crate::value::{Origin, Value};
use crate::words::{Geometry, Scan, Word};
use pencilsat_board::Cell;

/// Is given each element of a comprehension, under its guards, and says whether to go on.
type Sink<'s, 'a> = &'s mut dyn FnMut(&mut Machine<'a>, &'a Expr) -> Outcome<bool>;

impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn evaluate(&mut self, expression: &'a Expr) -> Outcome<Value> {
        match expression.kind {
            Kind::Variable(variable) => self.variable(variable),
            Kind::Int(number) => Ok(Value::Int(number)),
            Kind::Word {
                word: Word::Geometry(part @ (Geometry::Row | Geometry::Column)),
                ref arguments,
                ..
            } if let Some(&Value::Cell(point)) = self.peek(&arguments[0]) => {
                Ok(if part == Geometry::Row {
                    Cell::from(point).row
                } else {
                    Cell::from(point).col
                }
                .into())
            }
            Kind::None => Ok(Value::None),
            _ => match self.peek(expression) {
                Some(entry) => Ok(entry.clone()),
                None => self.compound(expression),
            },
        }
        .at(&expression.span)
    }

    #[inline]
    pub(super) fn variable(&mut self, variable: usize) -> Outcome<Value> {
        match &self.variables[variable] {
            Value::Unset | Value::Joined(_) => self.unsettled(variable),
            value => {
                if let Some(reads) = &mut self.reads {
                    reads.variable(variable);
                }
                Ok(value.clone())
            }
        }
    }

    /// The value of `a`, `a[c]` or `a[c, d]` where it lies, if that takes no work. Most of what a file does is this.
    #[inline(always)]
    pub(super) fn peek(&self, expression: &Expr) -> Option<&Value> {
        let variable = |own: &Expr| match own.kind {
            Kind::Variable(variable) => Some(&self.variables[variable]),
            _ => None,
        };
        let value = match &expression.kind {
            _ if self.reads.is_some() => return None,
            Kind::Index(operands) => {
                let Value::Dict(dict) = variable(&operands[0])? else { return None };
                let place = match &operands[1].kind {
                    Kind::Display(Container::Tuple, ends) if ends.len() == 2 => {
                        match (variable(&ends[0])?, variable(&ends[1])?) {
                            (&Value::Cell(a), &Value::Cell(b)) => {
                                self.place(dict, &Value::Edge(a, b))
                            }
                            _ => None,
                        }
                    }
                    _ => self.place(dict, variable(&operands[1])?),
                };
                &dict.values[place?]
            }
            _ => variable(expression)?,
        };
        (!matches!(value, Value::Unset | Value::Joined(_))).then_some(value)
    }

    #[cold]
    fn unsettled(&mut self, variable: usize) -> Outcome<Value> {
        let name = &self.program.variables[variable];
        let Value::Joined(join) = self.variables[variable] else {
            return fail(format!(
                "`{name}` has no value yet: move the line that gives it one above this"
            ));
        };
        match self.merged(join)? {
            Value::Unset => fail(format!(
                "`{name}` gets a value only for some answers: give it one before the `if`"
            )),
            value => Ok(value),
        }
    }

    fn compound(&mut self, expression: &'a Expr) -> Outcome<Value> {
        self.spend(2)?;
        match &expression.kind {
            &Kind::Bool(holds) => Ok(Value::Bool(holds)),
            &Kind::Text(text) => Ok(Value::Text(Rc::clone(&self.texts[text]))),
            Kind::None | Kind::Int(_) | Kind::Variable(_) | Kind::Starred(_) => {
                unreachable!("they are evaluated elsewhere")
            }
            Kind::Format(pieces) => self.format(pieces),
            Kind::Display(container, members) => self.display(*container, members),
            Kind::Comprehension(container, comprehension) => {
                self.comprehension(*container, comprehension)
            }
            Kind::Not(_) | Kind::Compare(..) => self.test(expression).map(Value::from),
            Kind::Binary(operator, operands) => {
                let (a, b) = (self.evaluate(&operands[0])?, self.evaluate(&operands[1])?);
                self.binary(*operator, &a, &b)
            }
            Kind::Logic { goes_on, operands } => self.logic(*goes_on, operands),
            Kind::If(operands) => self.conditional(operands),
            Kind::Index(operands) => {
                let (container, key) = (self.evaluate(&operands[0])?, self.evaluate(&operands[1])?);
                self.index(&container, &key)
            }
            Kind::Slice(operands) => {
                self.arguments(&operands[..]).and_then(|parts| self.slice(&parts))
            }
            &Kind::Call { function, ref arguments, depth } => {
                self.call(function, arguments, depth, &expression.span)
            }
            &Kind::Word { word, ref arguments, ref default, hidden_by } => {
                if let Some(variable) =
                    hidden_by.filter(|&variable| !matches!(self.variables[variable], Value::Unset))
                {
                    let name = &self.program.variables[variable];
                    return fail(format!(
                        "the variable `{name}` hides the function: give the variable another name"
                    ));
                }
                self.word(word, arguments, default.as_deref(), expression)
            }
        }
    }

    fn word(
        &mut self,
        word: Word,
        arguments: &'a [Expr],
        default: Option<&'a Expr>,
        call: &'a Expr,
    ) -> Outcome<Value> {
        self.pay_for_reads()?;
        let read = self.reads_so_far();
        match word {
            Word::Rule
            | Word::Implied
            | Word::Simplest
            | Word::Prefer
            | Word::Require
            | Word::Draw
                if matches!(self.reading, Reading::Declarations | Reading::Choices) =>
            {
                Ok(Value::None)
            }
            Word::Draw if matches!(self.reading, Reading::Check(_) | Reading::Count { .. }) => {
                Ok(Value::None)
            }
            Word::Implied | Word::Simplest | Word::Prefer
                if !self.takes_hint(word, call.span.start) =>
            {
                Ok(Value::None)
            }
            Word::Rule | Word::Implied | Word::Simplest | Word::Prefer => {
                self.rule(arguments, &call.span).map(|()| Value::None)
            }
            Word::Require => self.require(&arguments[0], &arguments[1]).map(|()| Value::None),
            Word::Draw => self
                .arguments(arguments)
                .and_then(|values| self.draw(Arguments(&values)))
                .map(|()| Value::None),
            Word::Paths(word) => {
                self.arguments(arguments).and_then(|values| self.along_links(word, &values))
            }
            Word::Scan(scan) => self.scan(scan, &arguments[0]),
            Word::Declaration(word) => self
                .arguments(arguments)
                .and_then(|values| self.declare(word, &values, call.span.start)),
            Word::Geometry(word) => {
                self.arguments(arguments).and_then(|values| self.geometry(word, &values))
            }
            Word::Global(word) => {
                self.arguments(arguments).and_then(|values| self.global(word, &values, read))
            }
            Word::Python(word) => {
                let (values, default) = (
                    self.arguments(arguments)?,
                    default.map(|own| self.evaluate(own)).transpose()?,
                );
                self.python(word, &values, default)
            }
        }
    }

    /// Whether an expression counts as true.
    #[inline]
    pub(super) fn test(&mut self, mut expression: &'a Expr) -> Outcome<Truth> {
        let mut keeps = true;
        while let Kind::Not(operand) = &expression.kind {
            (expression, keeps) = (operand, !keeps);
        }
        let truth = self
            .peek(expression)
            .and_then(Value::truth)
            .map_or_else(|| self.test_other(expression), Ok)?;
        Ok(truth.signed(keeps))
    }

    fn test_other(&mut self, expression: &'a Expr) -> Outcome<Truth> {
        match &expression.kind {
            Kind::Compare(first, rest) => self.comparisons(first, rest),
            &Kind::Logic { goes_on, ref operands } => {
                let signed = |truth: Truth| truth.signed(goes_on);
                self.conjunction(operands.len(), |machine, index| {
                    machine.test(&operands[index]).map(signed)
                })
                .map(signed)
            }
            _ => self.evaluate(expression).and_then(|value| self.truthy(&value)),
        }
        .at(&expression.span)
    }

    /// That all of so many truths hold. Each is worked out only if those before it do.
    fn conjunction(
        &mut self,
        count: usize,
        mut each: impl FnMut(&mut Self, usize) -> Outcome<Truth>,
    ) -> Outcome<Truth> {
        self.spend(count)?;
        let depth = self.guards.len();
        let stop = (0..count).find_map(|index| match each(self, index) {
            Ok(Truth::TRUE) => None,
            Ok(Truth::FALSE) => Some(Ok(())),
            Ok(truth) => {
                self.guards.push(truth);
                None
            }
            Err(fault) if self.guards.len() == depth => Some(Err(fault)),
            Err(fault) => Some(self.excuse(fault)),
        });
        let all =
            stop.map_or_else(|| Ok(self.guard_since(depth)), |stop| stop.map(|()| Truth::FALSE));
        self.guards.truncate(depth);
        all
    }

    fn comparisons(&mut self, first: &'a Expr, rest: &'a [(Comparison, Expr)]) -> Outcome<Truth> {
        if let [(Comparison::Equal(keeps), Expr { kind: Kind::None, .. })] = rest
            && let Some(value) = self.peek(first).filter(|value| !matches!(value, Value::Cases(_)))
        {
            return Ok(Truth::constant(matches!(value, Value::None) == *keeps));
        }
        let mut left = self.evaluate(first)?;
        if let [(comparison, only)] = rest {
            self.spend(2)?;
            return self.evaluate(only).and_then(|right| self.compare(*comparison, &left, &right));
        }
        self.conjunction(rest.len(), |machine, index| {
            let right = machine.evaluate(&rest[index].1)?;
            let truth = machine.compare(rest[index].0, &left, &right);
            left = right;
            truth
        })
    }

    /// `and` and `or` give the operand at which they stop.
    fn logic(&mut self, goes_on: bool, operands: &'a [Expr]) -> Outcome<Value> {
        let mut steps = Vec::new();
        self.conjunction(operands.len(), |machine, index| {
            let value = machine.evaluate(&operands[index])?;
            let truth = if index + 1 < operands.len() {
                machine.truthy(&value)?
            } else {
                Truth::constant(!goes_on)
            };
            let passes = truth.signed(goes_on);
            steps.push((passes, value));
            Ok(passes)
        })?;
        let (_, mut result) = steps.pop().expect("the first operand has a value");
        for (passes, value) in steps.into_iter().rev().filter(|step| step.0 != Truth::TRUE) {
            let stopped = if value.truth().is_some() { Value::Bool(!goes_on) } else { value };
            result = self.choose(vec![(passes, result), (!passes, stopped)])?;
        }
        Ok(result)
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Outcome<Value> {
        let condition = Value::from(self.test(condition)?);
        let mut side = |machine: &mut Self, holds: Value| {
            machine.evaluate(if holds.is(&Value::Bool(true)) { then } else { otherwise })
        };
        if condition.is_unknown() {
            self.by_cases(&condition, &mut side)
        } else {
            side(self, condition)
        }
    }

    fn arguments(&mut self, arguments: &'a [Expr]) -> Outcome<SmallVec<[Value; 4]>> {
        if !arguments.iter().any(|own| matches!(own.kind, Kind::Starred(_))) {
            let mut values = SmallVec::new();
            self.spend(arguments.len())?;
            arguments
                .iter()
                .try_for_each(|own| self.evaluate(own).map(|value| values.push(value)))?;
            return Ok(values);
        }
        match self.members_of(arguments)? {
            Members { items, present } if present.is_empty() => Ok(items.into()),
            _ => fail(
                "how many arguments there are depends on the answer: pass the list without its `*`",
            ),
        }
    }

    fn members_of(&mut self, expressions: &'a [Expr]) -> Outcome<Members> {
        let mut members = Members::with_capacity(expressions.len());
        self.spend(expressions.len())?;
        for expression in expressions {
            match &expression.kind {
                Kind::Starred(list) => {
                    let list = self
                        .evaluate(list)
                        .and_then(|list| self.ordered(&list))
                        .at(&expression.span)?;
                    self.extend(&mut members, &list)?;
                }
                _ => members.push(Truth::TRUE, self.evaluate(expression)?),
            }
        }
        Ok(members)
    }

    fn display(&mut self, container: Container, expressions: &'a [Expr]) -> Outcome<Value> {
        let has_star = || expressions.iter().any(|own| matches!(own.kind, Kind::Starred(_)));
        match (container, expressions) {
            (Container::Tuple, [a, b]) if !has_star() => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                self.pair(a, b)
            }
            _ => self.members_of(expressions).and_then(|members| self.collect(container, members)),
        }
    }

    fn comprehension(
        &mut self,
        container: Container,
        comprehension: &'a Comprehension,
    ) -> Outcome<Value> {
        let (depth, was_out_of_turn, mut members) =
            (self.guards.len(), self.is_out_of_turn, Members::default());
        let mut depends_on = Vec::new();
        self.is_out_of_turn |= container == Container::Iterator;
        let done = self.each(
            &comprehension.clauses,
            &comprehension.element,
            &mut depends_on,
            &mut |machine, element| {
                let value = machine.evaluate(element)?;
                members.push(machine.guard_since(depth), value);
                machine.allocate(size_of::<Value>()).map(|()| true)
            },
        );
        self.is_out_of_turn = was_out_of_turn;
        done?;
        if container != Container::Iterator {
            return self.collect(container, members);
        }
        depends_on.extend(
            comprehension
                .captured
                .iter()
                .chain(&self.program.captured)
                .map(|&own| (own, self.assignments[own])),
        );
        self.allocate(size_of_val(&depends_on[..]))?;
        self.list(container, members, Origin::Lazy { is_used: Flag::new(false), depends_on })
    }

    /// Goes through a comprehension's clauses. It is false if the sink has stopped it. What its lists depend on goes to `depends_on`.
    fn each(
        &mut self,
        clauses: &'a [Clause],
        element: &'a Expr,
        depends_on: &mut Vec<(usize, u64)>,
        sink: Sink<'_, 'a>,
    ) -> Outcome<bool> {
        let (clause, rest) = match clauses {
            [] => return sink(self, element),
            [clause, rest @ ..] => (clause, rest),
        };
        match clause {
            Clause::If(test) => {
                let condition = self.test(test)?;
                Ok(self
                    .under(condition, |machine| machine.each(rest, element, depends_on, sink))?
                    .unwrap_or(true))
            }
            Clause::For(target, list) => {
                let members =
                    self.evaluate(list).and_then(|value| self.ordered(&value)).at(&list.span)?;
                if let Origin::Lazy { depends_on: own, .. } = &members.origin {
                    depends_on.extend(own);
                }
                for (is_there, member) in members.iter() {
                    self.spend(1)?;
                    let goes_on = self.under(is_there, |machine| {
                        machine.assign(target, member, &(0..0))?;
                        if rest.is_empty() {
                            sink(machine, element)
                        } else {
                            machine.each(rest, element, depends_on, sink)
                        }
                    });
                    if self.noting(goes_on, target, member)? == Some(false) {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    /// `any`, `all` and `leading` stop at the first truth that settles them.
    fn scan(&mut self, scan: Scan, argument: &'a Expr) -> Outcome<Value> {
        let (depth, first) = (self.guards.len(), self.passed.len());
        // For each member whether it is there, unless all are; and whether some member is sure to stop it.
        let (mut present, mut is_stopped, mut sure) = (Vec::new(), false, 0usize);
        let mut take = |machine: &mut Self, is_there: Truth, truth: Truth| {
            let passes =
                machine.expressions.or(!is_there, if scan == Scan::Any { !truth } else { truth });
            is_stopped = passes == Truth::FALSE;
            if (is_there, passes, machine.passed.len()) == (Truth::TRUE, Truth::TRUE, first) {
                sure += 1;
            } else if !is_stopped {
                machine.passed.push(passes);
                present.push(is_there);
            }
            !is_stopped
        };
        let done = match &argument.kind {
            Kind::Comprehension(Container::Iterator, own) => {
                self.each(&own.clauses, &own.element, &mut Vec::new(), &mut |machine, element| {
                    let (truth, is_there) = (machine.test(element)?, machine.guard_since(depth));
                    Ok(take(machine, is_there, truth))
                })
            }
            _ => self.evaluate(argument).and_then(|list| {
                let members =
                    if scan == Scan::Leading { self.ordered(&list)? } else { self.members(&list)? };
                self.spend(members.items.len())?;
                for (is_there, member) in members.iter() {
                    let truth = self.truthy(member)?;
                    if !take(self, is_there, truth) {
                        break;
                    }
                }
                Ok(true)
            }),
        };
        let done = done.map(drop).or_else(|fault| {
            if self.passed.len() > first { self.excuse(fault) } else { Err(fault) }
        });
        let passed = self.passed.split_off(first);
        done?;
        if scan == Scan::Leading {
            return self.leading(sure, &present, &passed);
        }
        let all = if is_stopped { Truth::FALSE } else { self.expressions.all(passed) };
        Ok(Value::from(if scan == Scan::Any { !all } else { all }))
    }
}
