//! Every file lexed so far, as tokens and ready-parsed directives. All variants and shaders on one
//! thread share it, so a file is lexed once.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::directive::{Definition, FileReader, Line};
use super::lexer::{Lexeme, Lexer, MAX_TOKEN_BYTES};
use super::symbol::{Symbol, Symbols, sym};
use super::upgrade;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// The most text that a lexicon holds.
const MAX_BYTES: usize = 64 << 20;

/// A token. Positions count bytes through all the text of one [`Lexicon`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub symbol: Symbol,
    /// Where it is spelt.
    pub position: u32,
    /// Where the outermost macro that produced it was called, or `position` if none did.
    pub call: u32,
}

/// A half-open range of indices into one of the lexicon's lists.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

struct Text {
    span: Span,
    /// The position of its first byte.
    base: u32,
    lines: Run,
    /// Whether it may hold names that Unity would upgrade.
    upgrades: bool,
}

pub(crate) struct Lexicon {
    pub symbols: Symbols,
    pub(super) tokens: Vec<Token>,
    pub(super) lines: Vec<Line>,
    pub(super) macros: Vec<Definition>,
    /// The tokens that may have come from a web page, and would be blamed on whatever they break.
    pub(super) suspects: Vec<Token>,
    /// Whether any token of the user's is `::` or `namespace`.
    pub has_scopes: bool,
    texts: Vec<Text>,
    /// Indices into `texts`, by a hash of path and range.
    by_place: FxHashMap<u64, Vec<usize>>,
}

impl Lexicon {
    pub fn new() -> Self {
        Self {
            symbols: Symbols::new(),
            tokens: Vec::with_capacity(1 << 13),
            lines: Vec::with_capacity(1 << 11),
            macros: Vec::with_capacity(1 << 9),
            suspects: vec![],
            has_scopes: false,
            texts: vec![],
            by_place: FxHashMap::default(),
        }
    }

    /// How many bytes of text it holds.
    pub fn size(&self) -> usize {
        self.texts.last().map_or(0, |text| text.base as usize + text.span.range.len() + 1)
    }

    /// Returns the lines of `span`, reading it unless the same text was read at the same place.
    pub(super) fn lex(&mut self, span: &Span) -> Result<Run, Diagnostic> {
        let place = FxBuildHasher.hash_one((span.file.path.as_os_str(), &span.range));
        for &index in self.by_place.get(&place).into_iter().flatten() {
            let known = &mut self.texts[index];
            if Arc::ptr_eq(&known.span.file, &span.file) && known.span.range == span.range {
                return Ok(known.lines);
            }
            let (old, new) = (known.span.text(), span.text());
            if known.span == *span && (std::ptr::eq(old, new) || old == new) {
                known.span = span.clone();
                return Ok(known.lines);
            }
        }
        if self.size() + span.range.len() > MAX_BYTES {
            let message = format!("the includes add up to more than {} MB", MAX_BYTES >> 20);
            return Err(Diagnostic::limit(message)
                .at(Span::new(&span.file, span.range.start..span.range.start)));
        }
        let base = self.size() as u32;
        let index = self.texts.len();
        let upgrades = span.is_user() && upgrade::applies_to(&span.file.text, span.text());
        self.texts.push(Text { span: span.clone(), base, lines: Run::default(), upgrades });
        let lines = FileReader::read(self, span, base)?;
        self.texts[index].lines = lines;
        self.by_place.entry(place).or_default().push(index);
        Ok(lines)
    }

    /// Appends the tokens of the text at `positions`, upgraded, and returns where they are.
    pub(super) fn tokenise(&mut self, positions: Run) -> Result<Run, Diagnostic> {
        let Text { span, base, upgrades, .. } = self.text_at(positions.start);
        let (span, upgrades, offset) = (span.clone(), *upgrades, (positions.start - base) as usize);
        let text = &span.text()[offset..offset + positions.range().len()];
        let start = self.tokens.len();
        self.push_tokens(&mut Lexer::new(text), positions.start, usize::MAX)?;
        let own = if span.is_user() { &self.tokens[start..] } else { &[] };
        for &token in own {
            self.has_scopes |= matches!(token.symbol, sym::SCOPE | sym::NAMESPACE);
            let spelling = &text.as_bytes()[(token.position - positions.start) as usize..];
            if matches!(spelling, [0x80..=0xFF, ..] | [b'<', b'/', b'a'..=b'z', ..]) {
                self.suspects.push(token);
            }
        }
        if upgrades {
            upgrade::apply(self, start);
        }
        Ok(Run::new(start, self.tokens.len()))
    }

    /// Appends at most `count` tokens of a text that starts at the position `base`.
    pub(super) fn push_tokens(
        &mut self,
        lexer: &mut Lexer,
        base: u32,
        count: usize,
    ) -> Result<(), Diagnostic> {
        for _ in 0..count {
            match lexer.next(&mut self.symbols) {
                Lexeme::Token(symbol, offset) => {
                    let position = base + offset as u32;
                    self.tokens.push(Token { symbol, position, call: position });
                }
                Lexeme::TooLong(offset) => {
                    let message = format!("this token has more than {MAX_TOKEN_BYTES} characters");
                    return Err(Diagnostic::limit(message).at(self.span_at(base + offset as u32)));
                }
                Lexeme::End => break,
            }
        }
        Ok(())
    }

    fn text_at(&self, position: u32) -> &Text {
        &self.texts[self.texts.partition_point(|text| text.base <= position) - 1]
    }

    /// The text that holds `position`, and the offset of `position` in its file.
    pub(super) fn locate(&self, position: u32) -> (&Span, usize) {
        let text = self.text_at(position);
        (&text.span, text.span.range.start + (position - text.base) as usize)
    }

    /// The span of the text at `positions`.
    pub(super) fn span_of(&self, positions: Run) -> Span {
        let (text, start) = self.locate(positions.start);
        Span::new(&text.file, start..start + positions.range().len())
    }

    pub fn is_user(&self, position: u32) -> bool {
        self.locate(position).0.is_user()
    }

    /// The span of the token that is spelt at `position`.
    pub fn span_at(&self, position: u32) -> Span {
        let (text, start) = self.locate(position);
        let rest = &text.file.text[start..text.range.end];
        let word =
            rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
        Span::new(&text.file, start..start + length)
    }

    /// Where to show `token`: as spelt if the user spelt it, otherwise at the macro's call.
    pub fn shown_position(&self, token: Token) -> u32 {
        if self.is_user(token.position) { token.position } else { token.call }
    }

    /// The span from `first` to `last`, or that of `first` if they are not spelt in sequence.
    pub fn span(&self, first: Token, last: Token) -> Span {
        let mut span = self.span_at(self.shown_position(first));
        let end = self.span_at(self.shown_position(last));
        let same_expansion = (first.position == first.call) == (last.position == last.call);
        let between = span.file.text.get(span.range.start..end.range.end);
        if same_expansion
            && Arc::ptr_eq(&span.file, &end.file)
            && between.is_some_and(|text| !text.contains('\n'))
        {
            span.range.end = span.range.end.max(end.range.end);
        }
        span
    }

    /// Points `diagnostic` at the tokens from `first` to `last`, and at the macro call behind them.
    pub fn point(&self, diagnostic: Diagnostic, first: Token, last: Token) -> Diagnostic {
        let diagnostic = diagnostic.at(self.span(first, last));
        if self.shown_position(first) != first.call && self.is_user(first.call) {
            return diagnostic.label(self.span_at(first.call), "in this use of a macro");
        }
        diagnostic
    }

    /// Names what came from a web page, if such a thing starts at `token`.
    pub fn pasted(&self, token: Token) -> Option<Diagnostic> {
        let (text, start) = self.locate(token.position);
        Diagnostic::pasted(&Span::new(&text.file, start..text.range.end), 1)
    }

    pub fn limit(&self, token: Token, message: String) -> Diagnostic {
        self.point(Diagnostic::limit(message), token, token)
    }

    pub fn error(&self, token: Token, message: impl Into<String>) -> Diagnostic {
        self.point(Diagnostic::error(message), token, token)
    }
}
