//! Builds expression trees from the grammar's flat lists of operands and operators.

use pest::iterators::{Pair, Pairs};

use super::ast::*;
use super::parse::Rule;
use super::tree::{Builder, Built, place};
use super::{TypeName, alphabet};
use crate::preprocess::{Number, Run, Symbol, precedence, sym};

/// The most operators on one path through an expression, such as the terms of one sum.
const MAX_HEIGHT: u32 = 10_000;

/// An operator that waits for its right operand.
enum Waiting {
    Infix(Symbol),
    /// `? accept :`
    Choice(ExpressionId),
}

impl Waiting {
    /// Assignments and `?:` have level 0, and group to the right.
    fn level(&self) -> u8 {
        match *self {
            Self::Infix(operator) => precedence(operator).unwrap_or(0),
            Self::Choice(_) => 0,
        }
    }
}

/// What is left of one expression.
struct Parts<'i> {
    /// The class of each of the item's tokens, up to the expression's end.
    classes: &'i [u8],
    at: usize,
    pairs: Pairs<'i, Rule>,
}

enum Part<'i> {
    /// The class and the index of a name, a number, a dot or an operator.
    Token(u8, usize),
    /// Something in brackets, or a `? accept :`.
    Pair(Pair<'i, Rule>),
}

impl<'i> Parts<'i> {
    fn new(pair: Pair<'i, Rule>) -> Self {
        let span = pair.as_span();
        let classes = &pair.get_input().as_bytes()[..span.end()];
        Self { classes, at: span.start(), pairs: pair.into_inner() }
    }

    fn next(&mut self) -> Option<Part<'i>> {
        let class = *self.classes.get(self.at)?;
        if matches!(class, b'(' | b'C' | b'[' | b'?') {
            let pair = self.pairs.next()?;
            self.at = pair.as_span().end();
            return Some(Part::Pair(pair));
        }
        self.at += 1;
        Some(Part::Token(class, self.at - 1))
    }
}

impl Builder<'_> {
    /// Reads comma-separated expressions, and the one pair that closes them.
    pub(super) fn sequence(&mut self, parts: &mut Pairs<Rule>) -> Built<Option<ExpressionId>> {
        let mut expressions = parts.take_while(|part| part.as_rule() == Rule::expression);
        let Some(first) = expressions.next() else { return Ok(None) };
        let first = self.expression(first)?;
        let Some(second) = expressions.next() else { return Ok(Some(first)) };
        let mut all = vec![first];
        for part in std::iter::once(second).chain(expressions) {
            all.push(self.expression(part)?);
        }
        let (list, place) = (self.list(&all), self.between(first, all[all.len() - 1]));
        self.add(ExpressionKind::Sequence(list), place, &all).map(Some)
    }

    /// Reads an expression or an initialiser list.
    pub(super) fn expression(&mut self, pair: Pair<Rule>) -> Built<ExpressionId> {
        if pair.as_rule() == Rule::list {
            let place = place(&pair);
            let items = self.items(pair)?;
            let list = self.list(&items);
            return self.add(ExpressionKind::List(list), place, &items);
        }
        let mut parts = Parts::new(pair);
        let mut waiting: Vec<(ExpressionId, Waiting)> = vec![];
        loop {
            let (mut right, next) = self.operand(&mut parts)?;
            let next = match next {
                Some(Part::Pair(choice)) => Some(Waiting::Choice(self.inner(choice)?)),
                Some(Part::Token(_, index)) => Some(Waiting::Infix(self.tokens[index].symbol)),
                None => None,
            };
            let binds = |(_, top): &mut (_, Waiting)| {
                next.as_ref().is_none_or(|next| top.level() >= next.level().max(1))
            };
            while let Some((left, operator)) = waiting.pop_if(binds) {
                right = self.apply(left, operator, right)?;
            }
            let Some(next) = next else { return Ok(right) };
            waiting.push((right, next));
        }
    }

    fn apply(
        &mut self,
        left: ExpressionId,
        operator: Waiting,
        right: ExpressionId,
    ) -> Built<ExpressionId> {
        let (kind, middle) = match operator {
            Waiting::Choice(accept) => (ExpressionKind::Choice(left, accept, right), accept),
            Waiting::Infix(operator) if precedence(operator).is_some() => {
                (ExpressionKind::Binary(operator, left, right), left)
            }
            Waiting::Infix(operator) => {
                self.note_write(left, Writer::Assignment);
                (ExpressionKind::Assign(alphabet::compound_operator(operator), left, right), left)
            }
        };
        self.add(kind, self.between(left, right), &[left, middle, right])
    }

    /// Reads one operand with its prefixes and suffixes, and returns the operator after it.
    fn operand<'i>(&mut self, parts: &mut Parts<'i>) -> Built<(ExpressionId, Option<Part<'i>>)> {
        let mut prefixes = vec![];
        let mut operand = loop {
            match self.required(parts.next())? {
                Part::Token(b'a' | b'0', index) => break self.leaf(index)?,
                Part::Pair(pair) if pair.as_rule() == Rule::group => break self.group(pair)?,
                prefix => prefixes.push(prefix),
            }
        };
        let next = loop {
            let (base, start) = (operand, self.get(operand).place.start);
            let up_to = |end: usize| Run { start, end: end as u32 };
            operand = match parts.next() {
                Some(Part::Token(b'.', dot)) => {
                    parts.next();
                    let kind = ExpressionKind::Member(base, self.name_at(dot + 1));
                    self.add(kind, up_to(parts.at), &[base])?
                }
                Some(Part::Token(b'i', index)) => {
                    let kind = self.step(self.tokens[index].symbol, base, true);
                    self.add(kind, up_to(parts.at), &[base])?
                }
                Some(Part::Pair(pair)) if pair.as_rule() == Rule::index => {
                    let index = self.inner(pair)?;
                    self.add(ExpressionKind::Index(base, index), up_to(parts.at), &[base, index])?
                }
                Some(Part::Pair(pair)) if pair.as_rule() == Rule::arguments => {
                    let opening = place(&pair);
                    let mut arguments = self.items(pair)?;
                    let kind = self.call(base, &arguments, opening)?;
                    arguments.push(base);
                    self.add(kind, up_to(parts.at), &arguments)?
                }
                next => break next,
            };
        };
        for prefix in prefixes.into_iter().rev() {
            let (start, kind) = match prefix {
                Part::Pair(cast) => (cast.as_span().start(), self.cast(cast, operand)?),
                Part::Token(b'i', at) => (at, self.step(self.tokens[at].symbol, operand, false)),
                Part::Token(_, at) => (at, ExpressionKind::Unary(self.tokens[at].symbol, operand)),
            };
            let place = Run { start: start as u32, end: self.get(operand).place.end };
            operand = self.add(kind, place, &[operand])?;
        }
        Ok((operand, next))
    }

    fn cast(&mut self, pair: Pair<Rule>, operand: ExpressionId) -> Built<ExpressionKind> {
        let mut parts = pair.into_inner();
        let specifier = self.specifier(self.required(parts.next())?)?;
        let dimensions = parts.filter(|part| part.as_rule() == Rule::dimension);
        let dimensions = dimensions.map(|part| self.dimension(part)).collect::<Built<_>>()?;
        Ok(ExpressionKind::Cast(Box::new((specifier, dimensions)), operand))
    }

    /// The name or number at `index`.
    pub(super) fn leaf(&mut self, index: usize) -> Built<ExpressionId> {
        let (Name { symbol, place }, symbols) = (self.name_at(index), &self.lexicon.symbols);
        let kind = match symbol {
            sym::TRUE | sym::FALSE => ExpressionKind::Bool(symbol == sym::TRUE),
            _ if symbols.is_name(symbol) => ExpressionKind::Name(symbol),
            _ => {
                let text = symbols.text(symbol);
                let fault = || self.error(place, format!("`{text}` is not a number"));
                ExpressionKind::Number(Number::parse(text).ok_or_else(fault)?)
            }
        };
        self.add(kind, place, &[])
    }

    fn group(&mut self, pair: Pair<Rule>) -> Built<ExpressionId> {
        let place = place(&pair);
        let inner = self.inner(pair)?;
        if !matches!(self.get(inner).kind, ExpressionKind::Name(_)) {
            self.expressions[inner.0 as usize].place = place;
        }
        Ok(inner)
    }

    /// What stands between the brackets of `pair`.
    fn inner(&mut self, pair: Pair<Rule>) -> Built<ExpressionId> {
        let inner = self.sequence(&mut pair.into_inner())?;
        self.required(inner)
    }

    fn call(
        &mut self,
        callee: ExpressionId,
        arguments: &[ExpressionId],
        opening: Place,
    ) -> Built<ExpressionKind> {
        let list = self.list(arguments);
        match *self.get(callee) {
            Expression { kind: ExpressionKind::Name(symbol), place, .. } => {
                if let Some(TypeName::Numeric(numeric)) =
                    TypeName::parse(self.lexicon.symbols.text(symbol))
                {
                    return Ok(ExpressionKind::Construct(numeric, list));
                }
                for (index, &argument) in arguments.iter().enumerate() {
                    self.note_write(argument, Writer::Argument(symbol, index));
                }
                Ok(ExpressionKind::Call(Name { symbol, place }, list))
            }
            Expression { kind: ExpressionKind::Member(object, name), .. } => {
                for &part in arguments.iter().chain([&object]) {
                    self.note_write(part, Writer::Method(name.symbol));
                }
                Ok(ExpressionKind::Method(object, name, list))
            }
            Expression { place, .. } => {
                let last = Run { start: place.end - 1, end: opening.start };
                Err(self
                    .error(last, "expected an operator or `;` between this and the `(` after it"))
            }
        }
    }

    fn step(&mut self, symbol: Symbol, target: ExpressionId, yields_old: bool) -> ExpressionKind {
        self.note_write(target, Writer::Assignment);
        let operator = if symbol == sym::INCREMENT { sym::PLUS } else { sym::MINUS };
        ExpressionKind::Step { operator, target, yields_old }
    }

    /// Notes that the variable at the root of `target`, if there is one, may change.
    fn note_write(&mut self, mut target: ExpressionId, by: Writer) {
        let mut member = None;
        loop {
            (target, member) = match self.get(target).kind {
                ExpressionKind::Name(variable) => {
                    return self.writes.push(Write { variable, member, by });
                }
                ExpressionKind::Member(base, name) => (base, Some(name.symbol)),
                ExpressionKind::Index(base, _) => (base, None),
                _ => return,
            };
        }
    }

    /// The expressions and lists inside `pair`.
    fn items(&mut self, pair: Pair<Rule>) -> Built<Vec<ExpressionId>> {
        let parts = pair.into_inner();
        let mut items = Vec::with_capacity(parts.len());
        for item in parts.filter(|part| matches!(part.as_rule(), Rule::expression | Rule::list)) {
            items.push(self.expression(item)?);
        }
        Ok(items)
    }

    fn list(&mut self, items: &[ExpressionId]) -> Run {
        self.lists.extend_from_slice(items);
        Run::new(self.lists.len() - items.len(), self.lists.len())
    }

    fn get(&self, id: ExpressionId) -> &Expression {
        &self.expressions[id.0 as usize]
    }

    fn between(&self, first: ExpressionId, last: ExpressionId) -> Place {
        Run { start: self.get(first).place.start, end: self.get(last).place.end }
    }

    fn add(
        &mut self,
        kind: ExpressionKind,
        place: Place,
        children: &[ExpressionId],
    ) -> Built<ExpressionId> {
        let height = children.iter().map(|&child| self.get(child).height + 1).max().unwrap_or(0);
        if height > MAX_HEIGHT {
            let message = format!("this expression chains more than {MAX_HEIGHT} operators");
            let error = self.lexicon.limit(self.tokens[place.start as usize], message);
            return Err(error.with_help("split it over several statements"));
        }
        self.expressions.push(Expression { kind, place, height });
        Ok(ExpressionId(self.expressions.len() as u32 - 1))
    }
}
