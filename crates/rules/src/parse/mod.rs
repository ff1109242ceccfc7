//! From text to our [tree](crate::tree), through Ruff's parser. Whatever the language lacks is refused here.

mod call;
mod expression;
mod scope;

use crate::source::{HEADING_WORDS, HeadingCall, Source};
use crate::tree::Part;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, Stmt};
use ruff_python_parser::{Mode, ParseErrorType, ParseOptions, Parsed, lexer};
use ruff_text_size::Ranged;

use crate::fault::{Outcome, fail_at};
use crate::limits::{MAX_BYTES, MAX_NESTING, MAX_TOKENS_IN_STATEMENT};
use crate::tree::{Expr, Kind, Program, Span, Statement, Target};
use scope::Scope;

fn module(source: &str) -> Outcome<Parsed<ast::ModModule>> {
    let options = ParseOptions::from(Mode::Module).with_max_recursion_depth(MAX_NESTING as u16);
    Ok(match ruff_python_parser::parse(source, options) {
        Ok(parsed) => parsed.try_into_module().expect("it was parsed as one"),
        Err(error) if matches!(error.error, ParseErrorType::RecursionLimitExceeded) => {
            return too_deep(error.location.into());
        }
        Err(error) => {
            let rest = source.get(usize::from(error.location.start())..).unwrap_or_default();
            let beyond = source.get(usize::from(error.location.end())..).unwrap_or_default();
            let is_assignment = |text: &str| text.starts_with('=') && !text.starts_with("==");
            let advice = if is_assignment(rest) || is_assignment(beyond.trim_start_matches(' ')) {
                ": to compare, write `==`"
            } else {
                ""
            };
            return fail_at(
                error.location.into(),
                in_small_letters(&error.error.to_string()) + advice,
            );
        }
    })
}

/// The calls that give a file's names and say what it builds on.
pub fn heading_calls(source: &str) -> Outcome<Vec<HeadingCall>> {
    refuse_excess(source)?;
    let call = |statement: &Stmt| {
        let call = statement.as_expr_stmt()?.value.as_call_expr()?;
        let word = HEADING_WORDS
            .into_iter()
            .find(|&word| call.func.as_name_expr().is_some_and(|own| own.id == word))?;
        let texts = call
            .arguments
            .args
            .iter()
            .map_while(|own| Some(own.as_string_literal_expr()?.value.to_string()));
        Some(HeadingCall {
            word,
            span: call.arguments.args.first().map_or(span(call), span),
            texts: texts.collect(),
        })
    };
    Ok(module(source)?.suite().iter().filter_map(call).collect())
}

pub fn docstring(source: &str) -> String {
    let first = |parsed: Parsed<ast::ModModule>| {
        Some(
            parsed
                .suite()
                .first()?
                .as_expr_stmt()?
                .value
                .as_string_literal_expr()?
                .value
                .to_string(),
        )
    };
    module(source).ok().and_then(first).unwrap_or_default()
}

/// `text` is that of the `sources`, each with a line feed after it. A file sees the names of the genres before it.
pub fn parse(text: &str, sources: &[&'static Source]) -> Outcome<Program> {
    let module = module(text)?;
    let program = Program {
        parts: Vec::new(),
        last_start: 0,
        variables: Vec::new(),
        constants: Vec::new(),
        functions: Vec::new(),
        captured: Vec::new(),
        texts: Vec::new(),
        calls: Vec::new(),
    };
    let mut reader = Reader { program, scopes: Vec::new(), depth: 0, is_in_loop: false };
    let (mut rest, mut end) = (&module.suite()[..], 0);
    for source in sources {
        reader.program.last_start = end;
        end += source.text.len() + 1;
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|statement| span(statement).start < end));
        let (globals, is_variant) = (reader.open_block(&[], own)?, source.heading.is_variant);
        let body = reader.block(own)?;
        reader.program.parts.push(Part { name: source.name(), is_variant, body, globals });
        reader.scopes.pop_if(|_| is_variant);
    }
    Ok(reader.program)
}

fn refuse_excess(source: &str) -> Outcome<()> {
    if source.len() > MAX_BYTES {
        let end = source.floor_char_boundary(MAX_BYTES);
        return fail_at(end..end, format!("a rule file has at most {} KiB", MAX_BYTES >> 10));
    }
    let is_too_long = |text: &str| {
        let mut lexer = lexer::lex(text, Mode::Module);
        let mut tokens = std::iter::repeat_with(|| lexer.next_token())
            .take_while(|&token| token != TokenKind::EndOfFile);
        let count = |so_far: usize, token| {
            if token == TokenKind::Newline {
                Some(0)
            } else {
                Some(so_far + 1).filter(|&n| n <= MAX_TOKENS_IN_STATEMENT)
            }
        };
        tokens.try_fold(0, count).is_none()
    };
    if source.len() <= MAX_TOKENS_IN_STATEMENT || !is_too_long(source) {
        return Ok(());
    }
    // The lexer does not tell where it is.
    let starts: Vec<usize> = source.char_indices().map(|(start, _)| start).collect();
    let end =
        starts[starts.partition_point(|&end| !is_too_long(&source[..end])).min(starts.len() - 1)];
    fail_at(end..end, format!("a statement has at most {MAX_TOKENS_IN_STATEMENT} words and signs"))
}

fn in_small_letters(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub fn too_deep<T>(span: Span) -> Outcome<T> {
    fail_at(
        span,
        format!(
            "blocks, expressions and calls lie over {MAX_NESTING} deep here, which is the limit"
        ),
    )
}

fn span(node: &impl Ranged) -> Span {
    node.range().into()
}

fn lacking<T>(node: &impl Ranged, what: &str, advice: &str) -> Outcome<T> {
    let advice = if advice.is_empty() { String::new() } else { format!(": {advice}") };
    fail_at(span(node), format!("a rule file has no {what}{advice}"))
}

struct Reader<'a> {
    program: Program,
    scopes: Vec<Scope<'a>>,
    /// Within the present function.
    depth: usize,
    is_in_loop: bool,
}

impl<'a> Reader<'a> {
    fn deeper<T>(
        &mut self,
        node: &impl Ranged,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.depth += 1;
        let read = if self.depth + self.scopes.len() > MAX_NESTING {
            too_deep(span(node))
        } else {
            read(self)
        };
        self.depth -= 1;
        read
    }

    fn block(&mut self, body: &'a [Stmt]) -> Outcome<Vec<Statement>> {
        let has_effect = |statement: &&Stmt| !statement.is_pass_stmt();
        body.iter()
            .filter(has_effect)
            .map(|own| self.deeper(own, |reader| reader.statement(own)))
            .collect()
    }

    fn statement(&mut self, statement: &'a Stmt) -> Outcome<Statement> {
        Ok(match statement {
            Stmt::Expr(own) if own.value.is_compare_expr() => {
                return fail_at(
                    span(own),
                    "a comparison alone does nothing: write `rule(name, holds, sentence)`",
                );
            }
            Stmt::Expr(own) => Statement::Evaluate(self.expression(&own.value)?),
            Stmt::Assign(own) => {
                let targets =
                    own.targets.iter().map(|target| self.target(target)).collect::<Outcome<_>>()?;
                Statement::Assign(targets, self.expression(&own.value)?)
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                Statement::Assign(vec![self.target(target)?], self.expression(value)?)
            }
            Stmt::AugAssign(own) => match self.target(&own.target)? {
                Target::Variable(variable) => {
                    let value = Expr { span: span(own), ..self.expression(&own.value)? };
                    Statement::Update(variable, expression::operator(own.op, own)?, value)
                }
                Target::Unpack(span, _) => return fail_at(span, "only a name can stand here"),
            },
            Stmt::If(own) => self.branches(&own.test, &own.body, &own.elif_else_clauses)?,
            Stmt::For(own) if own.is_async => return lacking(own, "`async`", ""),
            Stmt::For(own) if !own.orelse.is_empty() => {
                return lacking(&own.orelse[0], "`else` after a `for`", "");
            }
            Stmt::For(own) => {
                let (target, list) = (self.target(&own.target)?, self.expression(&own.iter)?);
                let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
                let body = self.block(&own.body)?;
                self.is_in_loop = was_in_loop;
                Statement::For(target, list, body)
            }
            Stmt::FunctionDef(own) => self.definition(own)?,
            Stmt::Return(own) if self.scopes.len() == 1 => {
                return fail_at(span(own), "`return` stands only in a function");
            }
            Stmt::Return(own) => Statement::Return(self.optional(own.value.as_deref(), own)?),
            Stmt::Break(_) | Stmt::Continue(_) if !self.is_in_loop => {
                return fail_at(span(statement), "this stands only in a `for`");
            }
            Stmt::Break(_) => Statement::Break,
            Stmt::Continue(_) => Statement::Continue,
            Stmt::While(own) => {
                return lacking(own, "`while`", "use `for` with a list or a `range`");
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => {
                return lacking(statement, "`import`", "all its words are there from the start");
            }
            Stmt::Assert(own) => {
                return lacking(own, "`assert`", "write `rule(name, holds, sentence)`");
            }
            Stmt::Global(_) | Stmt::Nonlocal(_) => {
                return lacking(statement, "such statement", "let the function return the value");
            }
            _ => {
                return lacking(
                    statement,
                    "such statement",
                    "it has assignments, calls, `for`, `if`, `def` and `return`",
                );
            }
        })
    }

    fn optional(
        &mut self,
        expression: Option<&'a ast::Expr>,
        around: &impl Ranged,
    ) -> Outcome<Expr> {
        expression
            .map_or(Ok(Expr { span: span(around), kind: Kind::None }), |own| self.expression(own))
    }

    fn branches(
        &mut self,
        test: &'a ast::Expr,
        body: &'a [Stmt],
        rest: &'a [ast::ElifElseClause],
    ) -> Outcome<Statement> {
        let (test, body) = (self.expression(test)?, self.block(body)?);
        let otherwise = match rest {
            [] => Vec::new(),
            [next, rest @ ..] => match &next.test {
                Some(test) => {
                    vec![self.deeper(next, |reader| reader.branches(test, &next.body, rest))?]
                }
                None => self.block(&next.body)?,
            },
        };
        let assigns = |own: &Statement| {
            !matches!(own, Statement::Evaluate(_) | Statement::Return(_) | Statement::If(.., false))
        };
        let assigns = body.iter().chain(&otherwise).any(assigns);
        Ok(Statement::If(test, [body, otherwise], assigns))
    }

    fn target(&mut self, target: &'a ast::Expr) -> Outcome<Target> {
        match target {
            ast::Expr::Name(name) => self.variable(name).map(Target::Variable),
            ast::Expr::Tuple(ast::ExprTuple { elts, .. })
            | ast::Expr::List(ast::ExprList { elts, .. }) => {
                let parts = elts.iter().map(|part| self.deeper(part, |reader| reader.target(part)));
                Ok(Target::Unpack(span(target), parts.collect::<Outcome<_>>()?))
            }
            ast::Expr::Subscript(_) => fail_at(
                span(target),
                "a list or a dict cannot be changed: make it with a comprehension",
            ),
            ast::Expr::Starred(_) => {
                lacking(target, "`*` in an assignment", "use a slice, such as `[1:]`")
            }
            _ => fail_at(span(target), "only names can be assigned to"),
        }
    }

    fn definition(&mut self, definition: &'a ast::StmtFunctionDef) -> Outcome<Statement> {
        let ast::Parameters { posonlyargs, args, vararg, kwonlyargs, kwarg, .. } =
            &*definition.parameters;
        if definition.is_async || !definition.decorator_list.is_empty() {
            return lacking(&definition.name, "`async` or decorators", "");
        }
        if !posonlyargs.is_empty() || !kwonlyargs.is_empty() || vararg.is_some() || kwarg.is_some()
        {
            return lacking(&*definition.parameters, "`*` or `/` among parameters", "");
        }
        let (function, mut defaults) = (
            self.callee(definition.name.as_str()).expect("its block has been read").clone(),
            Vec::new(),
        );
        for (parameter, variable) in args.iter().zip(function.defaults) {
            if let Some(default) = &parameter.default {
                defaults.push((variable, self.expression(default)?));
            }
        }
        let outside = (std::mem::take(&mut self.depth), std::mem::take(&mut self.is_in_loop));
        let read = self
            .open_block(args, &definition.body)
            .and_then(|locals| Ok((locals, self.block(&definition.body)?)));
        (self.depth, self.is_in_loop) = outside;
        let ((locals, body), captured) = (read?, self.close_scope());
        self.program.captured.extend(captured);
        let own = &mut self.program.functions[function.index];
        (own.locals, own.body) = (locals, body);
        Ok(Statement::Define(own.name, defaults))
    }
}
