//! A rule file after parsing. No function calls itself, so each variable is one fixed place, known by its index.

use std::ops::Range;

use crate::words::{Constant, Word};

/// Bytes of the file.
pub type Span = Range<usize>;

pub struct Program {
    /// A genre's file comes after the one that it extends, and before its variants.
    pub parts: Vec<Part>,
    /// Where the last of them starts in the text.
    pub last_start: usize,
    /// The names of all variables.
    pub variables: Vec<String>,
    pub constants: Vec<(Constant, usize)>,
    pub functions: Vec<Function>,
    /// The variables that some function reads from outside itself.
    pub captured: Vec<usize>,
    pub texts: Vec<String>,
    /// Each call of one of the language's own functions.
    pub calls: Vec<(Word, Span)>,
}

pub struct Part {
    pub name: &'static str,
    pub is_variant: bool,
    pub body: Vec<Statement>,
    /// The variables of its own level.
    pub globals: Range<usize>,
}

#[derive(Default)]
pub struct Function {
    /// The variable that has a value once the definition has run.
    pub name: usize,
    /// The parameters come first.
    pub locals: Range<usize>,
    pub body: Vec<Statement>,
}

pub enum Statement {
    Evaluate(Expr),
    Assign(Vec<Target>, Expr),
    /// Such as `+=`.
    Update(usize, Operator, Expr),
    /// With whether either branch may change a variable.
    If(Expr, [Vec<Statement>; 2], bool),
    For(Target, Expr, Vec<Statement>),
    /// With the variable that keeps each default.
    Define(usize, Vec<(usize, Expr)>),
    Return(Expr),
    Break,
    Continue,
}

pub enum Target {
    Variable(usize),
    Unpack(Span, Vec<Target>),
}

pub struct Expr {
    pub span: Span,
    pub kind: Kind,
}

pub enum Kind {
    None,
    Bool(bool),
    Int(i64),
    Text(usize),
    /// An f-string.
    Format(Vec<Expr>),
    Variable(usize),
    /// A dict's members are pairs.
    Display(Container, Vec<Expr>),
    Starred(Box<Expr>),
    Comprehension(Container, Box<Comprehension>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `and` goes on past what is true, and `or` past what is false.
    Logic {
        goes_on: bool,
        operands: Vec<Expr>,
    },
    /// The condition comes first.
    If(Box<[Expr; 3]>),
    Index(Box<[Expr; 2]>),
    Slice(Box<[Expr; 4]>),
    /// Each argument with the index of its parameter. `depth` is how deep the call lies within its own function.
    Call {
        function: usize,
        arguments: Vec<(usize, Expr)>,
        depth: usize,
    },
    /// `hidden_by` is a variable of the word's name, which must not have a value yet. `default` is that of `min` and `max`.
    Word {
        word: Word,
        arguments: Vec<Expr>,
        default: Option<Box<Expr>>,
        hidden_by: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    List,
    Tuple,
    Set,
    Dict,
    /// A generator, or what `zip` gives: it can be gone through once.
    Iterator,
    /// What `keys`, `values` and `items` give.
    View,
}

pub struct Comprehension {
    pub clauses: Vec<Clause>,
    pub element: Expr,
    /// The variables from outside that it reads after its first list.
    pub captured: Vec<usize>,
}

pub enum Clause {
    For(Target, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
}

impl Operator {
    pub fn sign(self) -> &'static str {
        ["+", "-", "*", "//", "%", "**", "&", "|", "^"][self as usize]
    }
}

/// Each is as it stands, or else negated.
#[derive(Clone, Copy)]
pub enum Comparison {
    Equal(bool),
    Less(bool),
    Greater(bool),
    In(bool),
}
