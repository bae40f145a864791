//! Builds declarations and statements from the grammar's pairs.

use pest::iterators::{Pair, Pairs};

use super::ast::*;
use super::parse::Rule;
use super::{TypeName, alphabet, syntax_error};
use crate::diagnostic::Diagnostic;
use crate::preprocess::{Lexicon, Run, Token, sym};

/// How deeply statements and types may nest. WGSL allows 127 levels of braces, and lowering adds some.
pub(super) const MAX_NESTING: usize = 48;

pub(super) type Built<T> = Result<T, Diagnostic>;

pub(super) struct Builder<'a> {
    pub tokens: &'a [Token],
    pub lexicon: &'a Lexicon,
    pub expressions: Vec<Expression>,
    pub lists: Vec<ExpressionId>,
    pub writes: Vec<Write>,
    depth: usize,
}

pub(super) fn place(pair: &Pair<Rule>) -> Place {
    let span = pair.as_span();
    Run::new(span.start(), span.end())
}

impl<'a> Builder<'a> {
    pub fn build(mut pairs: Pairs<Rule>, tokens: &'a [Token], lexicon: &'a Lexicon) -> Built<Tree> {
        let expressions = Vec::with_capacity(tokens.len());
        let mut builder =
            Self { tokens, lexicon, expressions, lists: vec![], writes: vec![], depth: 0 };
        // `sturct A { ... };` passes for a variable with a block of states.
        if tokens.get(2).is_some_and(|token| token.symbol == sym::OPEN_BRACE)
            && tokens[0].symbol != sym::STRUCT
        {
            syntax_error::misspelt_keyword(lexicon, &tokens[..2]).map_or(Ok(()), Err)?;
        }
        let declaration = builder.declaration(builder.required(pairs.next())?)?;
        // Trees are kept, and each page of memory costs a fault. So their lists have no spare room.
        builder.expressions.shrink_to_fit();
        Ok(Tree { declaration, expressions: builder.expressions, lists: builder.lists })
    }

    /// Unwraps a part that the grammar guarantees.
    pub fn required<T>(&self, part: Option<T>) -> Built<T> {
        part.ok_or_else(|| self.lexicon.error(self.tokens[0], "this declaration is incomplete"))
    }

    pub fn error(&self, place: Place, message: impl Into<String>) -> Diagnostic {
        self.lexicon.error(self.tokens[place.start as usize], message)
    }

    /// The first token of `pair`.
    pub fn name(&self, pair: &Pair<Rule>) -> Name {
        self.name_at(pair.as_span().start())
    }

    pub fn name_at(&self, index: usize) -> Name {
        Name { symbol: self.tokens[index].symbol, place: Run::new(index, index + 1) }
    }

    fn descend(&mut self, levels: usize, pair: &Pair<Rule>) -> Built<()> {
        self.depth += levels;
        if self.depth > MAX_NESTING {
            return Err(syntax_error::too_deep(self.lexicon, self.tokens[pair.as_span().start()]));
        }
        Ok(())
    }

    fn declaration(&mut self, pair: Pair<Rule>) -> Built<Declaration> {
        let mut parts = pair.into_inner();
        let specifier = self.specifier(self.required(parts.next())?)?;
        // A `,` or a `;` follows each.
        let declarators = Vec::with_capacity(parts.len() / 2);
        let mut declaration = Declaration { specifier, declarators, function: None };
        for part in parts {
            match part.as_rule() {
                Rule::declarator => declaration.declarators.push(self.declarator(part)?),
                Rule::function => declaration.function = Some(Box::new(self.function(part)?)),
                _ => {}
            }
        }
        Ok(declaration)
    }

    pub fn specifier(&mut self, pair: Pair<Rule>) -> Built<Specifier> {
        let name = self.name(&pair);
        let mut specifier = Specifier {
            modifiers: Modifiers::default(),
            name,
            built_in: None,
            template: None,
            members: None,
            base: None,
        };
        let mut is_structure = false;
        for part in pair.into_inner() {
            let name = self.name(&part);
            match part.as_rule() {
                Rule::modifier => {
                    specifier.modifiers =
                        specifier.modifiers.and(alphabet::modifier(name.symbol).unwrap_or_default())
                }
                Rule::template => {
                    self.descend(1, &part)?;
                    let mut parts = part.into_inner();
                    let element = self.specifier(self.required(parts.next())?)?;
                    self.depth -= 1;
                    let sizes = parts
                        .map(|size| self.leaf(size.as_span().start()))
                        .collect::<Built<_>>()?;
                    specifier.template = Some(Box::new((element, sizes)));
                }
                Rule::structure => {
                    (specifier.name, is_structure) = (name, true);
                    for part in part.into_inner() {
                        if part.as_rule() == Rule::name {
                            specifier.name = self.name(&part);
                        } else if part.as_rule() == Rule::base {
                            specifier.base = part.into_inner().next().map(|base| self.name(&base));
                        } else {
                            specifier.members = Some(self.in_braces(part, Self::declaration)?);
                        }
                    }
                }
                _ => specifier.name = name,
            }
        }
        if !is_structure {
            specifier.built_in = TypeName::parse(self.lexicon.symbols.text(specifier.name.symbol));
        }
        Ok(specifier)
    }

    fn declarator(&mut self, pair: Pair<Rule>) -> Built<Declarator> {
        let mut declarator = Declarator {
            name: self.name(&pair),
            dimensions: vec![],
            semantic: None,
            initialiser: None,
        };
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::dimension => declarator.dimensions.push(self.dimension(part)?),
                Rule::semantic => declarator.semantic = declarator.semantic.or(self.semantic(part)),
                Rule::list | Rule::expression => {
                    declarator.initialiser = Some(self.expression(part)?)
                }
                _ => {}
            }
        }
        Ok(declarator)
    }

    pub fn dimension(&mut self, pair: Pair<Rule>) -> Built<Option<ExpressionId>> {
        self.sequence(&mut pair.into_inner())
    }

    /// The name of a semantic, unless it is a `register(...)` or the like.
    fn semantic(&self, pair: Pair<Rule>) -> Option<Name> {
        let mut parts = pair.into_inner();
        parts.next().filter(|_| parts.next().is_none()).map(|name| self.name(&name))
    }

    fn function(&mut self, pair: Pair<Rule>) -> Built<Function> {
        let outer_writes = std::mem::take(&mut self.writes);
        let (name, parts) = (self.name(&pair), pair.into_inner());
        let mut function = Function {
            name,
            parameters: Vec::with_capacity(parts.len().saturating_sub(1) / 2),
            semantic: None,
            body: None,
            writes: vec![],
        };
        for part in parts {
            match part.as_rule() {
                Rule::parameter => {
                    let mut parts = part.into_inner();
                    let specifier = self.specifier(self.required(parts.next())?)?;
                    let declarator = match parts.peek() {
                        Some(part) if part.as_rule() == Rule::declarator => {
                            self.declarator(part)?
                        }
                        _ => {
                            let dimensions =
                                parts.map(|part| self.dimension(part)).collect::<Built<_>>()?;
                            Declarator {
                                name: specifier.name,
                                dimensions,
                                semantic: None,
                                initialiser: None,
                            }
                        }
                    };
                    if specifier.built_in != Some(TypeName::Void) {
                        function.parameters.push(Parameter { specifier, declarator });
                    }
                }
                Rule::semantic => function.semantic = function.semantic.or(self.semantic(part)),
                Rule::block => function.body = Some(self.in_braces(part, Self::statement)?),
                _ => {}
            }
        }
        function.writes = std::mem::replace(&mut self.writes, outer_writes);
        Ok(function)
    }

    /// Builds the statements of a block, or the members of a structure.
    fn in_braces<T>(
        &mut self,
        pair: Pair<Rule>,
        build: fn(&mut Self, Pair<Rule>) -> Built<T>,
    ) -> Built<Vec<T>> {
        let parts = pair.into_inner();
        let mut built = Vec::with_capacity(parts.len() - 1);
        for part in parts.filter(|part| !matches!(part.as_rule(), Rule::close_brace | Rule::empty))
        {
            built.push(build(self, part)?);
        }
        Ok(built)
    }

    fn statement(&mut self, pair: Pair<Rule>) -> Built<Statement> {
        // The braces of `if (a) { ... }` are not a level of their own.
        let level = if matches!(
            pair.as_rule(),
            Rule::block | Rule::empty | Rule::simple | Rule::local | Rule::jump
        ) {
            0
        } else {
            1
        };
        self.descend(level, &pair)?;
        let statement = match pair.as_rule() {
            Rule::local => Statement::Local(self.declaration(pair)?),
            Rule::block => Statement::Block(self.in_braces(pair, Self::statement)?),
            Rule::empty => Statement::Block(vec![]),
            rule => self.compound(rule, self.name(&pair), &mut pair.into_inner())?,
        };
        self.depth -= level;
        Ok(statement)
    }

    /// A statement that is made of expressions and further statements.
    fn compound(&mut self, rule: Rule, first: Name, parts: &mut Pairs<Rule>) -> Built<Statement> {
        Ok(match rule {
            Rule::if_chain => {
                let mut arms = vec![];
                while parts.peek().is_some_and(|part| part.as_rule() == Rule::open_paren) {
                    arms.push((self.condition(parts)?, *self.body(parts)?));
                }
                let otherwise = if parts.peek().is_some() { Some(self.body(parts)?) } else { None };
                Statement::If(arms, otherwise)
            }
            Rule::for_loop => Statement::Loop(self.for_loop(first, parts)?),
            Rule::while_loop => {
                let test = Some(self.condition(parts)?);
                Statement::Loop(self.loop_body(first, parts, None, [test, None])?)
            }
            Rule::do_loop => Statement::DoWhile(self.body(parts)?, self.condition(parts)?),
            Rule::switch => {
                let selector = self.condition(parts)?;
                let mut cases: Vec<Case> = vec![];
                for part in parts.filter(|part| part.as_rule() != Rule::close_brace) {
                    if part.as_rule() == Rule::label {
                        cases.push(Case {
                            place: place(&part),
                            value: self.sequence(&mut part.into_inner())?,
                            body: vec![],
                        });
                    } else if let Some(case) = cases.last_mut() {
                        case.body.push(self.statement(part)?);
                    }
                }
                Statement::Switch(selector, cases)
            }
            Rule::jump => {
                // Attributes are not part of the pair, so its first token is the keyword.
                match first.symbol {
                    sym::BREAK => Statement::Break(first.place),
                    sym::CONTINUE => Statement::Continue(first.place),
                    sym::DISCARD => Statement::Discard(first.place),
                    _ => Statement::Return(self.sequence(parts)?, first.place),
                }
            }
            _ => {
                let expression = self.sequence(parts)?;
                Statement::Expression(self.required(expression)?)
            }
        })
    }

    fn for_loop(&mut self, keyword: Name, parts: &mut Pairs<Rule>) -> Built<Loop> {
        parts.next();
        let start = Some(self.body(parts)?);
        let earlier_writes = self.writes.len();
        let test = self.sequence(&mut self.required(parts.next())?.into_inner())?;
        let test_writes = self.writes[earlier_writes..].to_vec();
        parts.next();
        let step = self.sequence(parts)?;
        let mut built = self.loop_body(keyword, parts, start, [test, step])?;
        match &mut built.plain_writes {
            Some(writes) if !test_writes.iter().any(|it| matches!(it.by, Writer::Assignment)) => {
                writes.extend(test_writes)
            }
            writes => *writes = None,
        }
        Ok(built)
    }

    fn loop_body(
        &mut self,
        keyword: Name,
        parts: &mut Pairs<Rule>,
        start: Option<Box<Statement>>,
        [test, step]: [Option<ExpressionId>; 2],
    ) -> Built<Loop> {
        let before = &self.tokens[..keyword.place.start as usize];
        let ends_statement = |token: &Token| {
            matches!(
                token.symbol,
                sym::SEMICOLON | sym::OPEN_BRACE | sym::CLOSE_BRACE | sym::FOR | sym::WHILE
            )
        };
        let attributes = before.rsplit(ends_statement).next().unwrap_or_default();
        let unroll = attributes.iter().position(|token| token.symbol == sym::UNROLL);
        let most_rounds = match unroll.and_then(|at| attributes.get(at + 2..at + 4)) {
            Some([count, close]) if close.symbol == sym::CLOSE_PAREN => {
                self.lexicon.symbols.text(count.symbol).parse().ok().filter(|&count| count > 0)
            }
            _ => None,
        };
        let inside = &self.tokens[place(&self.required(parts.peek())?).range()];
        let is_plain =
            !inside.iter().any(|token| matches!(token.symbol, sym::BREAK | sym::CONTINUE));
        let earlier_writes = self.writes.len();
        let body = self.body(parts)?;
        let plain_writes = is_plain.then(|| self.writes[earlier_writes..].to_vec());
        Ok(Loop {
            start,
            test,
            step,
            body,
            has_unroll: unroll.is_some(),
            most_rounds,
            plain_writes,
        })
    }

    fn body(&mut self, parts: &mut Pairs<Rule>) -> Built<Box<Statement>> {
        self.statement(self.required(parts.next())?).map(Box::new)
    }

    fn condition(&mut self, parts: &mut Pairs<Rule>) -> Built<ExpressionId> {
        parts.next();
        let condition = self.sequence(parts)?;
        self.required(condition)
    }
}
