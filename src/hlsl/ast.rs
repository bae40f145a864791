//! The syntax tree of one top-level item.

use std::ops::Index;

use super::TypeName;
use crate::preprocess::{Number, Run, Symbol};

/// Tokens, counted from the start of the item.
pub(crate) type Place = Run;

/// A parsed item. Its expressions lie in one list and refer to each other by index.
#[derive(Debug)]
pub(crate) struct Tree {
    pub declaration: Declaration,
    pub(super) expressions: Vec<Expression>,
    pub(super) lists: Vec<ExpressionId>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub place: Place,
}

/// A type, followed by a function or by any number of variables.
#[derive(Debug)]
pub(crate) struct Declaration {
    pub specifier: Specifier,
    pub declarators: Vec<Declarator>,
    pub function: Option<Box<Function>>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub semantic: Option<Name>,
    /// Absent for a prototype.
    pub body: Option<Vec<Statement>>,
    /// Everything in the body that may change a variable.
    pub writes: Vec<Write>,
}

/// An assignment to a variable, or a use of it as an argument that may turn out to be `out`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Write {
    pub variable: Symbol,
    /// The `b` of `a.b.c`.
    pub member: Option<Symbol>,
    pub by: Writer,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Writer {
    Assignment,
    /// The function's name, and which argument it is.
    Argument(Symbol, usize),
    /// The method's name. The variable is its object or one of its arguments.
    Method(Symbol),
}

/// The intrinsics whose arguments after the first are `out`.
pub(crate) const WRITING_INTRINSICS: [&str; 3] = ["frexp", "modf", "sincos"];

#[derive(Debug)]
pub(crate) struct Parameter {
    pub specifier: Specifier,
    /// A parameter without a name has that of its type here.
    pub declarator: Declarator,
}

#[derive(Debug)]
pub(crate) struct Declarator {
    pub name: Name,
    /// Outermost first. `[]` has no expression.
    pub dimensions: Vec<Option<ExpressionId>>,
    pub semantic: Option<Name>,
    pub initialiser: Option<ExpressionId>,
}

/// A type as written.
#[derive(Debug)]
pub(crate) struct Specifier {
    pub modifiers: Modifiers,
    /// The keyword `struct` stands in for the name of a structure without one.
    pub name: Name,
    pub built_in: Option<TypeName>,
    /// What stands in `<...>`: a type, then sizes.
    pub template: Option<Box<(Specifier, Vec<ExpressionId>)>>,
    /// The members, if this defines a structure.
    pub members: Option<Vec<Declaration>>,
    /// The structure that it inherits from.
    pub base: Option<Name>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Modifiers(pub u16);

impl Modifiers {
    pub const IN: Self = Self(1);
    pub const OUT: Self = Self(1 << 1);
    pub const CONST: Self = Self(1 << 2);
    pub const STATIC: Self = Self(1 << 3);
    pub const UNIFORM: Self = Self(1 << 4);
    pub const TYPEDEF: Self = Self(1 << 5);
    pub const UNSIGNED: Self = Self(1 << 6);
    pub const FLAT: Self = Self(1 << 7);
    pub const NO_PERSPECTIVE: Self = Self(1 << 8);
    pub const CENTROID: Self = Self(1 << 9);
    pub const SAMPLE: Self = Self(1 << 10);
    pub const ROW_MAJOR: Self = Self(1 << 11);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether a parameter receives the argument's value.
    pub fn is_input(self) -> bool {
        self.has(Self::IN) || !self.has(Self::OUT)
    }
}

#[derive(Debug)]
pub(crate) enum Statement {
    Local(Declaration),
    Expression(ExpressionId),
    Block(Vec<Statement>),
    /// `if` and each `else if`, then any final `else`.
    If(Vec<(ExpressionId, Statement)>, Option<Box<Statement>>),
    Loop(Loop),
    DoWhile(Box<Statement>, ExpressionId),
    Switch(ExpressionId, Vec<Case>),
    Return(Option<ExpressionId>, Place),
    Break(Place),
    Continue(Place),
    Discard(Place),
}

/// `for` and `while`.
#[derive(Debug)]
pub(crate) struct Loop {
    pub start: Option<Box<Statement>>,
    pub test: Option<ExpressionId>,
    pub step: Option<ExpressionId>,
    pub body: Box<Statement>,
    pub has_unroll: bool,
    /// The `n` of `[unroll(n)]`.
    pub most_rounds: Option<u32>,
    /// What the body and the test write, unless the body has a `break` or a `continue`, or the test assigns.
    pub plain_writes: Option<Vec<Write>>,
}

#[derive(Debug)]
pub(crate) struct Case {
    /// Absent for `default`.
    pub value: Option<ExpressionId>,
    pub place: Place,
    pub body: Vec<Statement>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct ExpressionId(pub(super) u32);

#[derive(Debug)]
pub(crate) struct Expression {
    pub kind: ExpressionKind,
    pub place: Place,
    /// The length of the longest path down from here.
    pub(super) height: u32,
}

/// Operators are their tokens' symbols. A [`Run`] is a list of expressions.
#[derive(Debug)]
pub(crate) enum ExpressionKind {
    Name(Symbol),
    Number(Number),
    Bool(bool),
    Unary(Symbol, ExpressionId),
    Binary(Symbol, ExpressionId, ExpressionId),
    /// With the operator of a compound assignment.
    Assign(Option<Symbol>, ExpressionId, ExpressionId),
    /// `++` or `--`, as `+` or `-`.
    Step {
        operator: Symbol,
        target: ExpressionId,
        yields_old: bool,
    },
    Choice(ExpressionId, ExpressionId, ExpressionId),
    Sequence(Run),
    Cast(Box<(Specifier, Vec<Option<ExpressionId>>)>, ExpressionId),
    /// The constructor of a built-in type.
    Construct(super::Numeric, Run),
    Call(Name, Run),
    Method(ExpressionId, Name, Run),
    Member(ExpressionId, Name),
    Index(ExpressionId, ExpressionId),
    /// An initialiser in braces.
    List(Run),
}

impl Tree {
    pub fn list(&self, list: Run) -> &[ExpressionId] {
        &self.lists[list.range()]
    }

    /// Whether an expression is a little arithmetic on names and numbers, which can have no effect.
    pub fn is_arithmetic(&self, id: ExpressionId) -> bool {
        const MAX_HEIGHT: u32 = 8;
        match self[id].kind {
            _ if self[id].height > MAX_HEIGHT => false,
            ExpressionKind::Name(_) | ExpressionKind::Number(_) => true,
            ExpressionKind::Unary(_, operand) => self.is_arithmetic(operand),
            ExpressionKind::Binary(_, left, right) => {
                self.is_arithmetic(left) && self.is_arithmetic(right)
            }
            _ => false,
        }
    }
}

impl Index<ExpressionId> for Tree {
    type Output = Expression;

    fn index(&self, id: ExpressionId) -> &Expression {
        &self.expressions[id.0 as usize]
    }
}
