//! Statements and calls. Running a statement gives the condition under which the next is reached.

use std::mem::{replace, take};
use std::ops::Range;
use std::rc::Rc;

use pencilsat_model::expression::Truth;

use super::Machine;
use crate::fault::{Located, Outcome, fail};
use crate::limits::MAX_NESTING;
use crate::parse::too_deep;
use crate::tree::{Container, Expr, Operator, Span, Statement, Target};
use crate::value::Value;

/// The paths that have jumped out of a function or a loop's body, each with its condition and what it takes along.
pub struct Jumps<T> {
    /// How many guards there were at its start.
    guards: usize,
    paths: Vec<(Truth, T)>,
}

impl<T> From<usize> for Jumps<T> {
    fn from(guards: usize) -> Jumps<T> {
        Jumps { guards, paths: Vec::new() }
    }
}

impl<'a> Machine<'a> {
    pub(super) fn block(&mut self, body: &'a [Statement]) -> Outcome<Truth> {
        self.spend(body.len())?;
        let mut goes_on = Truth::TRUE;
        for statement in body {
            let read = self.reads_so_far();
            let passes = self.under(goes_on, |machine| machine.statement(statement))?;
            goes_on = self.expressions.and(goes_on, passes.unwrap_or(Truth::FALSE));
            if goes_on == Truth::FALSE {
                break;
            }
            self.forget_reads(read, std::slice::from_ref(statement), true);
        }
        Ok(goes_on)
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) -> Outcome<Truth> {
        self.pay_for_reads()?;
        let start = self.reads_so_far();
        match statement {
            Statement::Evaluate(expression) => drop(self.evaluate(expression)?),
            Statement::Assign(targets, expression) => {
                self.spend(targets.len()).at(&expression.span)?;
                let (value, read) = (self.evaluate(expression)?, self.reads_since(start));
                // The conditions around it count too.
                let read = 0..read.end;
                targets.iter().try_for_each(|target| self.assign(target, &value, &read))?;
            }
            Statement::Update(variable, operator, operand) => {
                self.update(*variable, *operator, operand).at(&operand.span)?
            }
            Statement::If(test, [then, otherwise], assigns) => {
                let condition = self.test(test)?;
                if !assigns {
                    let mut side = |holds: Truth, body| {
                        self.under(holds, |machine| machine.block(body))
                            .map(|own| own.unwrap_or(Truth::FALSE))
                    };
                    let (first, second) = (
                        side(condition, then).at(&test.span)?,
                        side(!condition, otherwise).at(&test.span)?,
                    );
                    return Ok(self.expressions.either(condition, first, second));
                }
                return self
                    .branch(condition, &mut |machine| machine.block(then), otherwise)
                    .at(&test.span);
            }
            Statement::For(target, list, body) => {
                let outer = replace(&mut self.loop_exits, self.guards.len().into());
                let goes_on = self.for_loop(target, list, body).at(&list.span);
                self.loop_exits = outer;
                return goes_on;
            }
            Statement::Define(name, defaults) => {
                self.spend(defaults.len())?;
                for (variable, default) in defaults {
                    let value = self.evaluate(default)?;
                    self.store(*variable, value, &(0..0));
                }
                self.variables[*name] = Value::None;
            }
            Statement::Return(expression) => {
                let (value, condition) =
                    (self.evaluate(expression)?, self.guard_since(self.returns.guards));
                self.returns.paths.push((condition, value));
                return Ok(Truth::FALSE);
            }
            Statement::Break | Statement::Continue => {
                let condition = self.guard_since(self.loop_exits.guards);
                let variables =
                    if condition == Truth::TRUE { Vec::new() } else { self.snapshot()? };
                self.allocate(2 * size_of_val(&variables[..]))?;
                self.loop_exits
                    .paths
                    .push((condition, (matches!(statement, Statement::Break), variables)));
                return Ok(Truth::FALSE);
            }
        }
        Ok(Truth::TRUE)
    }

    fn branch(
        &mut self,
        condition: Truth,
        then: &mut dyn FnMut(&mut Self) -> Outcome<Truth>,
        otherwise: &'a [Statement],
    ) -> Outcome<Truth> {
        if let Some(holds) = condition.as_constant() {
            return if holds { then(self) } else { self.block(otherwise) };
        }
        let mut other_path = self.snapshot()?;
        let first = self.under(condition, then)?.unwrap_or(Truth::FALSE);
        self.variables[self.locals.clone()].swap_with_slice(&mut other_path);
        let second =
            self.under(!condition, |machine| machine.block(otherwise))?.unwrap_or(Truth::FALSE);
        if first != Truth::FALSE {
            self.join(if second == Truth::FALSE { Truth::TRUE } else { condition }, other_path)?;
        }
        Ok(self.expressions.either(condition, first, second))
    }

    fn for_loop(
        &mut self,
        target: &'a Target,
        list: &'a Expr,
        body: &'a [Statement],
    ) -> Outcome<Truth> {
        let start = self.reads_so_far();
        let (list, of_list) = (self.evaluate(list)?, self.reads_since(start));
        let (members, earlier_returns) = (self.ordered(&list)?, self.returns.paths.len());
        // `is_reached` is for the next turn, and `has_state` for the values that the variables have now.
        let (mut is_reached, mut has_state, mut breaks) = (Truth::TRUE, true, Vec::new());
        for (is_there, member) in members.iter() {
            self.spend(1)?;
            let (returns, read) = (self.returns.paths.len(), self.reads_so_far());
            let mut turn = |machine: &mut Self| {
                machine.assign(target, member, &of_list).and_then(|()| machine.block(body))
            };
            let passes = self.under(is_reached, |machine| machine.branch(is_there, &mut turn, &[]));
            has_state =
                self.noting(passes, target, member)?.is_some_and(|passes| passes != Truth::FALSE);
            for (condition, (is_break, variables)) in take(&mut self.loop_exits.paths) {
                if is_break {
                    is_reached = self.expressions.and(is_reached, !condition);
                    breaks.push((condition, variables));
                } else {
                    self.join(
                        if replace(&mut has_state, true) { condition } else { Truth::TRUE },
                        variables,
                    )?;
                }
            }
            for &(condition, _) in &self.returns.paths[returns..] {
                is_reached = self.expressions.and(is_reached, !condition);
            }
            if !has_state {
                break;
            }
            self.forget_reads(read, body, false);
        }
        for (condition, variables) in breaks {
            self.join(
                if replace(&mut has_state, true) { condition } else { Truth::TRUE },
                variables,
            )?;
        }
        self.require_fresh(&members)?;
        let returned =
            self.expressions.any(self.returns.paths[earlier_returns..].iter().map(|path| path.0));
        Ok(if has_state { !returned } else { Truth::FALSE })
    }

    /// `read` is the part of the log that went into the value.
    #[inline]
    fn store(&mut self, variable: usize, value: Value, read: &Range<usize>) {
        let before = replace(&mut self.variables[variable], value);
        self.assignments[variable] += u64::from(!matches!(before, Value::Unset));
        if let Some(reads) = &mut self.reads {
            reads.assign(variable, read.clone());
        }
    }

    #[inline]
    pub(super) fn assign(
        &mut self,
        target: &Target,
        value: &Value,
        read: &Range<usize>,
    ) -> Outcome<()> {
        match target {
            Target::Variable(variable) => self.store(*variable, value.clone(), read),
            Target::Unpack(span, targets) => self.unpack(targets, value, read).at(span)?,
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Target], value: &Value, read: &Range<usize>) -> Outcome<()> {
        self.spend(targets.len())?;
        if let (&[Target::Variable(first), Target::Variable(second)], Some([a, b])) =
            (targets, value.pair())
        {
            self.store(first, a, read);
            self.store(second, b, read);
            return Ok(());
        }
        let parts = self.exactly(value, targets.len())?;
        targets.iter().zip(&parts).try_for_each(|(target, part)| self.assign(target, part, read))
    }

    fn update(&mut self, variable: usize, operator: Operator, operand: &'a Expr) -> Outcome<()> {
        let (value, operand) = (self.variable(variable)?, self.evaluate(operand)?);
        let is_mutable = |value: &Value| {
            matches!(value.container(), Some(Container::List | Container::Set | Container::Dict))
        };
        let is_shared = match &value {
            Value::List(list) => is_mutable(&value) && Rc::strong_count(list) > 2,
            Value::Cases(cases) => cases.iter().any(|case| is_mutable(&case.1)),
            _ => false,
        };
        if is_shared {
            let (name, sign) = (&self.program.variables[variable], operator.sign());
            return fail(format!(
                "`{sign}=` changes a list in place, and this one may have other names: write `{name} = {name} {sign} …`"
            ));
        }
        let result = self.binary(operator, &value, &operand)?;
        // What decided whether to add counts too.
        self.store(variable, result, &(0..self.reads_so_far()));
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        index: usize,
        arguments: &'a [(usize, Expr)],
        depth: usize,
        span: &Span,
    ) -> Outcome<Value> {
        let function = &self.program.functions[index];
        self.variable(function.name)?;
        self.spend(4 + function.locals.len())?;
        let mut values = Vec::with_capacity(arguments.len());
        for (position, argument) in arguments {
            values.push((function.locals.start + position, self.evaluate(argument)?));
        }
        if self.depth + depth > MAX_NESTING {
            return too_deep(span.clone());
        }
        if replace(&mut self.is_running[index], true) {
            return fail(format!(
                "`{}` calls itself, which a rule file cannot: use a `for`",
                self.program.variables[function.name]
            ));
        }
        let (locals, returns) = (
            replace(&mut self.locals, function.locals.clone()),
            replace(&mut self.returns, self.guards.len().into()),
        );
        values.iter().for_each(|(variable, value)| self.store(*variable, value.clone(), &(0..0)));
        self.depth += depth;
        let mut passes = self.block(&function.body);
        self.depth -= depth;
        self.is_running[index] = false;
        self.variables[replace(&mut self.locals, locals)].fill(Value::Unset);
        let mut paths = replace(&mut self.returns, returns).paths;
        for (variable, value) in values.iter().rev() {
            passes = self.noting(passes, &Target::Variable(*variable), value);
        }
        match (passes?, &mut paths[..]) {
            (Truth::FALSE, [(_, only)]) => Ok(take(only)),
            (passes, _) => {
                paths.push((passes, Value::None));
                self.choose(paths)
            }
        }
    }

    /// Tells a fault what a loop or a call was at.
    #[inline]
    pub(super) fn noting<T>(
        &self,
        mut outcome: Outcome<T>,
        target: &Target,
        value: &Value,
    ) -> Outcome<T> {
        if let Err(fault) = &mut outcome {
            fault.circumstances.extend(self.circumstance(target, value));
        }
        outcome
    }
}
