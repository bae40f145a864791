//! Cuts tokens into top-level items by their brackets alone, and finds the names that each declares.

use std::cell::OnceCell;

use super::syntax_error::is_statement_end;
use super::unit::{Item, ItemKind, Items};
use super::{braces, namespace};
use crate::diagnostic::Diagnostic;
use crate::preprocess::{Lexicon, Run, Symbol, Token, sym};

impl Items {
    /// Splits the tokens that were appended since the last call.
    pub fn split(&mut self, lexicon: &mut Lexicon) -> Result<(), Diagnostic> {
        if lexicon.has_scopes {
            namespace::resolve(&mut self.tokens, self.done, &mut lexicon.symbols);
        }
        self.latest.resize(lexicon.symbols.len(), None);
        // The open `cbuffer` and `namespace` blocks, each with its brace and its buffer's name.
        let mut blocks: Vec<(Token, Option<Symbol>)> = vec![];
        while let Some(&token) = self.tokens.get(self.done) {
            let start = self.done;
            self.done += 1;
            match token.symbol {
                sym::SEMICOLON => {}
                sym::CLOSE_BRACE if blocks.pop().is_some() => {}
                sym::CLOSE_BRACE => {
                    let items = self.items.iter().map(|item| &self.tokens[item.tokens.range()]);
                    let own: Vec<_> = items.filter(|item| lexicon.is_user(item[0].call)).collect();
                    return Err(braces::extra_brace(lexicon, &own, token));
                }
                sym::CBUFFER | sym::TBUFFER | sym::NAMESPACE => {
                    let rest = &self.tokens[start..];
                    let Some(brace) = rest.iter().position(|token| token.symbol == sym::OPEN_BRACE)
                    else {
                        return Err(lexicon.error(token, "this block lacks its `{`"));
                    };
                    blocks.push((
                        rest[brace],
                        (token.symbol != sym::NAMESPACE).then_some(rest[1].symbol),
                    ));
                    self.done = start + brace + 1;
                }
                _ => {
                    self.done = self.scan_item(start, lexicon)?;
                    let buffer = blocks.last().and_then(|block| block.1);
                    self.items.push(Item {
                        tokens: Run::new(start, self.done),
                        buffer,
                        tree: OnceCell::new(),
                    });
                }
            }
        }
        blocks.pop().map_or(Ok(()), |(brace, _)| Err(braces::unclosed_brace(lexicon, &[brace])))
    }

    /// Declares the names of the item at `start`, and returns where it ends.
    fn scan_item(&mut self, start: usize, lexicon: &Lexicon) -> Result<usize, Diagnostic> {
        if let [Token { symbol: sym::HELD, .. }, name, ..] = self.tokens[start..] {
            self.declare(name.symbol, ItemKind::Function);
            return Ok(start + 2);
        }
        let mut kind = ItemKind::Variable;
        // Whether the tokens are those of a semantic or an initialiser, which declare nothing.
        let mut in_value = false;
        let mut depth = 0_u32;
        let mut index = start;
        while let Some(token) = self.tokens.get(index) {
            let symbol = token.symbol;
            if !symbol.is_punctuation() && symbol != sym::TYPEDEF {
                index += 1;
                continue;
            }
            let previous = index
                .checked_sub(1)
                .filter(|&previous| previous >= start)
                .map(|previous| self.tokens[previous].symbol);
            let name =
                previous.filter(|&name| depth == 0 && !in_value && lexicon.symbols.is_name(name));
            let is_structure = matches!(symbol, sym::OPEN_BRACE | sym::COLON)
                && index >= start + 2
                && matches!(self.tokens[index - 2].symbol, sym::STRUCT | sym::CLASS);
            match symbol {
                sym::COLON if is_structure => {
                    name.into_iter().for_each(|name| self.declare(name, ItemKind::Type));
                }
                sym::TYPEDEF => kind = ItemKind::Type,
                sym::OPEN_BRACE => {
                    let is_base = index >= start + 2 && self.tokens[index - 2].symbol == sym::COLON;
                    if let Some(name) = name.filter(|&name| name != sym::STRUCT && !is_base) {
                        self.declare(name, if is_structure { ItemKind::Type } else { kind });
                    }
                    index = self.closing_brace(index, lexicon)?;
                }
                // The brace belongs to a block around the item, and the parser will miss a `;`.
                sym::CLOSE_BRACE => return Ok(index),
                sym::OPEN_PAREN => {
                    if let Some(name) = name {
                        self.declare(name, ItemKind::Function);
                        return self.function_end(index, lexicon);
                    }
                    depth += 1;
                }
                sym::LESS if name.is_some() => {
                    // The first name is a template's, and a later one has annotations.
                    if index >= start + 2
                        && super::alphabet::modifier(self.tokens[index - 2].symbol).is_none()
                    {
                        self.declare(self.tokens[index - 1].symbol, kind);
                    }
                    let rest = &self.tokens[index..];
                    index += rest
                        .iter()
                        .take(64)
                        .position(|token| token.symbol == sym::GREATER)
                        .unwrap_or(0);
                }
                sym::CLOSE_PAREN | sym::CLOSE_BRACKET => depth = depth.saturating_sub(1),
                sym::OPEN_BRACKET | sym::COMMA | sym::SEMICOLON | sym::ASSIGN | sym::COLON => {
                    if let Some(name) = name {
                        self.declare(name, kind);
                    }
                    match symbol {
                        sym::SEMICOLON => return Ok(index + 1),
                        sym::OPEN_BRACKET => depth += 1,
                        _ if depth == 0 => in_value = symbol != sym::COMMA,
                        _ => {}
                    }
                }
                _ => {}
            }
            index += 1;
        }
        Ok(index)
    }

    /// Where the function ends whose parameters start at `open`.
    fn function_end(&self, open: usize, lexicon: &Lexicon) -> Result<usize, Diagnostic> {
        let length = self.tokens[open..].iter().position(|&token| is_statement_end(token));
        let Some(end) = length.map(|length| open + length) else { return Ok(self.tokens.len()) };
        Ok(match self.tokens[end].symbol {
            sym::OPEN_BRACE => self.closing_brace(end, lexicon)? + 1,
            sym::SEMICOLON => end + 1,
            _ => end,
        })
    }

    fn closing_brace(&self, open: usize, lexicon: &Lexicon) -> Result<usize, Diagnostic> {
        let mut depth = 0_u32;
        let rest = &self.tokens[open..];
        let is_brace = |(_, token): &(usize, &Token)| {
            matches!(token.symbol, sym::OPEN_BRACE | sym::CLOSE_BRACE)
        };
        for (length, brace) in rest.iter().enumerate().filter(is_brace) {
            depth = if brace.symbol == sym::OPEN_BRACE { depth + 1 } else { depth - 1 };
            if depth == 0 {
                return Ok(open + length);
            }
        }
        Err(braces::unclosed_brace(lexicon, rest))
    }
}
