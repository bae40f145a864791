//! Macro expansion.
//!
//! A macro's replacement goes onto the `pending` stack above an `END_OF_MACRO` marker, and is scanned
//! again from there. The macro stays inactive until its marker is popped.

use super::directive::Macro;
use super::lexer::{Lexeme, Lexer, MAX_TOKEN_BYTES};
use super::{Kind, Preprocessor, Run, Slot, Symbol, Token, sym};
use crate::diagnostic::Diagnostic;

/// How deeply macro calls may nest in each other's arguments.
const MAX_ARGUMENT_DEPTH: usize = 200;

/// Marks, in `Token::call`, a name that was met inside its own expansion and so stays as it is.
const PAINTED: u32 = 1 << 31;

/// The arguments of one call: all their tokens, and each one's part of them.
#[derive(Default)]
struct Arguments {
    tokens: Vec<Token>,
    parts: Vec<Run>,
}

impl Preprocessor<'_> {
    /// The next token to scan, or none at the end of the input.
    #[inline]
    pub(super) fn next_token(&mut self) -> Result<Option<Token>, Diagnostic> {
        while let Some(&token) = self.pending.last() {
            if token.symbol == sym::END_OF_INPUT {
                return Ok(None);
            }
            self.pending.pop();
            if token.symbol != sym::END_OF_MACRO {
                return Ok(Some(token));
            }
            self.slots[token.position as usize].active = false;
        }
        self.next_source_token()
    }

    /// Appends `token` to `output`, or replaces it in the input if it calls a macro.
    #[inline]
    pub(super) fn expand(
        &mut self,
        token: Token,
        output: &mut Vec<Token>,
    ) -> Result<(), Diagnostic> {
        let slot = self.consult(token.symbol);
        if slot.definition == 0 {
            output.push(unpainted(token));
            return Ok(());
        }
        self.expand_defined(token, slot, output)
    }

    fn expand_defined(
        &mut self,
        mut token: Token,
        slot: Slot,
        output: &mut Vec<Token>,
    ) -> Result<(), Diagnostic> {
        if slot.active || token.call & PAINTED != 0 {
            token.call = if self.depth > 0 { token.call | PAINTED } else { token.call & !PAINTED };
            output.push(token);
        } else if slot.definition == Self::KEYWORD {
            output.push(Token { symbol: sym::ONE, ..token });
        } else if slot.definition == Self::LINE_NUMBER {
            let (span, offset) = self.lexicon.locate(token.call);
            let line = span.file.line_number(offset).to_string();
            output
                .push(Token { symbol: self.lexicon.symbols.intern(&line, Kind::Number), ..token });
            self.grow();
        } else {
            let definition = self.lexicon.definition(slot.definition - 1)?;
            self.grow();
            match self.arguments(token, definition)? {
                Some(arguments) => self.replace(token, definition, &arguments)?,
                None => output.push(token),
            }
        }
        Ok(())
    }

    /// Expands `tokens` with nothing following them. In a condition, `defined` is an operator, even
    /// where a macro produces it.
    pub(super) fn expand_alone(
        &mut self,
        tokens: &[Token],
        is_condition: bool,
    ) -> Result<Vec<Token>, Diagnostic> {
        let mut output = Vec::with_capacity(tokens.len());
        let Some(&first) = tokens.first() else { return Ok(output) };
        if self.depth == MAX_ARGUMENT_DEPTH {
            let message = format!("macro calls nest more than {MAX_ARGUMENT_DEPTH} deep");
            return Err(self.lexicon.limit(unpainted(first), message));
        }
        self.spend(tokens.len(), unpainted(first))?;
        self.depth += 1;
        self.pending.push(Token { symbol: sym::END_OF_INPUT, ..first });
        self.pending.extend(tokens.iter().rev());
        while let Some(token) = self.next_token()? {
            if is_condition && token.symbol == sym::DEFINED {
                let symbol = if self.is_defined(token)? { sym::ONE } else { sym::ZERO };
                output.push(Token { symbol, ..token });
            } else {
                self.expand(token, &mut output)?;
            }
        }
        self.pending.pop();
        self.depth -= 1;
        if is_condition {
            output.iter_mut().for_each(|token| *token = unpainted(*token));
        }
        Ok(output)
    }

    fn is_defined(&mut self, operator: Token) -> Result<bool, Diagnostic> {
        let mut name = self.next_token()?;
        if name.is_some_and(|token| token.symbol == sym::OPEN_PAREN) {
            name = self.next_token()?;
            let close = self.next_token()?;
            name = name.filter(|_| close.is_some_and(|token| token.symbol == sym::CLOSE_PAREN));
        }
        match name {
            Some(name) => Ok(self.consult(name.symbol).definition != 0),
            None => {
                Err(self.lexicon.error(operator, "`defined` takes one name, as in `defined(NAME)`"))
            }
        }
    }

    /// Reads the arguments that follow `name`. A function-like macro without any is not called.
    fn arguments(
        &mut self,
        name: Token,
        definition: Macro,
    ) -> Result<Option<Arguments>, Diagnostic> {
        let mut arguments = Arguments::default();
        let Some(parameters) = definition.parameters else { return Ok(Some(arguments)) };
        match self.next_token()? {
            Some(token) if token.symbol == sym::OPEN_PAREN => {}
            other => {
                self.pending.extend(other);
                return Ok(None);
            }
        }
        let parameters = &self.lexicon.tokens[parameters.range()];
        let wanted = parameters.len().div_ceil(2);
        let variadic = parameters.last().is_some_and(|token| token.symbol == sym::ELLIPSIS);
        let (mut depth, mut start) = (0, 0);
        loop {
            let Some(token) = self.next_token()? else {
                let text = self.lexicon.symbols.text(name.symbol);
                return Err(self
                    .lexicon
                    .error(name, format!("this call of the macro `{text}` lacks its `)`")));
            };
            let is_rest = variadic && arguments.parts.len() + 1 == wanted;
            match token.symbol {
                sym::CLOSE_PAREN if depth == 0 => break,
                sym::COMMA if depth == 0 && !is_rest => {
                    arguments.parts.push(Run::new(start, arguments.tokens.len()));
                    start = arguments.tokens.len();
                    continue;
                }
                sym::OPEN_PAREN => depth += 1,
                sym::CLOSE_PAREN => depth -= 1,
                _ => {}
            }
            arguments.tokens.push(token);
        }
        if wanted > 0 || !arguments.tokens.is_empty() {
            arguments.parts.push(Run::new(start, arguments.tokens.len()));
        }
        if variadic && arguments.parts.len() < wanted {
            arguments.parts.push(Run::default());
        }
        if arguments.parts.len() != wanted {
            let (text, given) = (self.lexicon.symbols.text(name.symbol), arguments.parts.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message =
                format!("the macro `{text}` takes {wanted} argument{plural}, not {given}");
            return Err(self.lexicon.error(name, message));
        }
        Ok(Some(arguments))
    }

    /// Pushes the macro's body, with its parameters replaced, back onto the input.
    fn replace(
        &mut self,
        name: Token,
        definition: Macro,
        arguments: &Arguments,
    ) -> Result<(), Diagnostic> {
        let mut result = std::mem::take(&mut self.spare);
        let (mut pasting, mut stringifying, mut left_is_empty) = (false, false, true);
        let body = definition.body.range();
        // Each token of the body is compared with every parameter.
        self.spend(body.len() * (1 + arguments.parts.len() / 32) + 1, name)?;
        for index in body.clone() {
            let token = Token { call: name.call, ..self.lexicon.tokens[index] };
            self.held.is_off |= token.symbol == sym::NAMESPACE;
            let next = (index + 1 < body.end).then(|| self.lexicon.tokens[index + 1].symbol);
            if token.symbol == sym::PASTE {
                pasting = true;
                continue;
            }
            if token.symbol == sym::HASH
                && next.and_then(|next| self.parameter(definition, next)).is_some()
            {
                stringifying = true;
                continue;
            }
            let joint = result.len();
            match self
                .parameter(definition, token.symbol)
                .and_then(|index| arguments.parts.get(index))
            {
                None => result.push(token),
                Some(part) => {
                    let argument = &arguments.tokens[part.range()];
                    self.spend(argument.len(), name)?;
                    if std::mem::take(&mut stringifying) {
                        result.push(self.stringify(token, argument)?);
                    } else if pasting || next == Some(sym::PASTE) || self.is_plain(argument) {
                        result.extend_from_slice(argument);
                    } else {
                        result.extend(self.expand_alone(argument, false)?);
                    }
                }
            }
            let is_empty = result.len() == joint;
            if pasting
                && !is_empty
                && !left_is_empty
                && let Some(joined) = self.paste(result[joint - 1], result[joint])?
            {
                result[joint - 1] = joined;
                result.remove(joint);
            }
            left_is_empty = is_empty && (left_is_empty || !pasting);
            pasting = false;
        }
        self.slots[name.symbol.index()].active = true;
        self.pending.push(Token {
            symbol: sym::END_OF_MACRO,
            position: name.symbol.index() as u32,
            call: 0,
        });
        self.pending.extend(result.drain(..).rev());
        self.spare = result;
        Ok(())
    }

    fn is_plain(&self, tokens: &[Token]) -> bool {
        tokens.iter().all(|token| self.slots[token.symbol.index()] == Default::default())
    }

    /// The index of the parameter that `symbol` names.
    fn parameter(&self, definition: Macro, symbol: Symbol) -> Option<usize> {
        let wanted = match symbol {
            sym::VA_ARGS => sym::ELLIPSIS,
            sym::ELLIPSIS => return None,
            name => name,
        };
        let parameters = &self.lexicon.tokens[definition.parameters?.range()];
        parameters.iter().step_by(2).position(|token| token.symbol == wanted)
    }

    fn stringify(&mut self, at: Token, argument: &[Token]) -> Result<Token, Diagnostic> {
        let text: String =
            argument.iter().map(|token| self.lexicon.symbols.text(token.symbol)).collect();
        self.check_length(at, &text)?;
        let symbol = self.lexicon.symbols.intern(&format!("\"{text}\""), Kind::String);
        self.grow();
        Ok(Token { symbol, ..at })
    }

    /// Joins two tokens. Like FXC, it leaves them apart if they make no single token.
    fn paste(&mut self, left: Token, right: Token) -> Result<Option<Token>, Diagnostic> {
        let (left, symbols) = (unpainted(left), &self.lexicon.symbols);
        let text = [symbols.text(left.symbol), symbols.text(right.symbol)].concat();
        self.check_length(left, &text)?;
        let lexeme = Lexer::new(&text).next(&mut self.lexicon.symbols);
        self.grow();
        Ok(match lexeme {
            Lexeme::Token(symbol, _) if self.lexicon.symbols.text(symbol) == text => {
                Some(Token { symbol, ..left })
            }
            _ => None,
        })
    }

    fn check_length(&self, at: Token, text: &str) -> Result<(), Diagnostic> {
        if text.len() > MAX_TOKEN_BYTES {
            let message =
                format!("this macro makes a token of more than {MAX_TOKEN_BYTES} characters");
            return Err(self.lexicon.limit(at, message));
        }
        Ok(())
    }
}

fn unpainted(token: Token) -> Token {
    Token { call: token.call & !PAINTED, ..token }
}
