//! The C preprocessor, working on tokens.
//!
//! Files are lexed once into a [`Lexicon`]. A [`Preprocessor`] then runs over them once for each
//! variant, and notes which keywords it had to look at, so that variants which agree on those can
//! share the result.

mod condition;
mod directive;
mod expand;
mod held;
mod lexer;
mod lexicon;
mod skim;
mod symbol;
mod upgrade;

use std::sync::Arc;

pub(crate) use condition::precedence;
pub(crate) use lexer::Number;
pub(crate) use lexicon::{Lexicon, Run, Token};
pub(crate) use symbol::{Kind, Symbol, Symbols, sym};
pub(crate) use upgrade::upgrade_text;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use directive::{Line, Test};
use held::Held;

const MAX_INCLUDE_DEPTH: usize = 64;
/// The most tokens and directives that one variant may go through.
const MAX_STEPS: usize = 2_000_000;

const MOST_PASTED: usize = 20;

/// Finds the file that an `#include` at `Span` names, or says why it cannot.
pub(crate) type Includes<'a> = dyn Fn(&str, &Span) -> Result<Arc<SourceFile>, Diagnostic> + 'a;

/// What the preprocessor knows of one name. The default is a plain name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(8))]
struct Slot {
    /// One more than the index of its macro, or 0.
    definition: u32,
    /// One more than its index among the watched keywords, until it is first looked at.
    watch: u16,
    /// Whether it is being expanded, and so must not be expanded again.
    active: bool,
    /// Whether it is among `Preprocessor::pinned`.
    pinned: bool,
}

/// A file being read.
struct Frame {
    lines: Run,
    next: u32,
}

pub(crate) struct Preprocessor<'a> {
    pub lexicon: &'a mut Lexicon,
    includes: &'a Includes<'a>,
    /// Indexed by symbol.
    slots: Vec<Slot>,
    frames: Vec<Frame>,
    /// What is left of the current run of plain tokens.
    text: Run,
    /// Tokens waiting to be scanned again, last first.
    pending: Vec<Token>,
    /// Empty room for the next macro's replacement.
    spare: Vec<Token>,
    /// The names whose meaning the source cannot choose, each with its `definition`.
    pinned: Vec<(Symbol, u32)>,
    /// The first lines of the files that said `#pragma once`.
    once: Vec<u32>,
    held: Held,
    /// The indices of the watched keywords that were looked at, in order.
    pub consulted: Vec<u16>,
    /// The errors for what came from a web page. Preprocessing goes on after them.
    pub pasted: Vec<Diagnostic>,
    steps: usize,
    depth: usize,
}

impl<'a> Preprocessor<'a> {
    pub fn new(lexicon: &'a mut Lexicon, includes: &'a Includes<'a>) -> Self {
        let mut slots = vec![Slot::default(); lexicon.symbols.len()];
        slots[sym::LINE_NUMBER.index()].definition = Self::LINE_NUMBER;
        Self {
            slots,
            lexicon,
            includes,
            frames: vec![],
            text: Run::default(),
            pending: vec![],
            spare: vec![],
            pinned: vec![],
            once: vec![],
            held: Held::default(),
            consulted: vec![],
            pasted: vec![],
            steps: 0,
            depth: 0,
        }
    }

    /// Defines the keyword `name` as 1 if it is enabled, and notes in `consulted` when it matters.
    pub fn watch(&mut self, name: &str, index: u16, enabled: bool) {
        let (_, slot) = self.slot_named(name);
        slot.watch = index + 1;
        if enabled {
            slot.definition = Self::KEYWORD;
        }
    }

    /// Undefines `name`, until any `#define` of it brings back what it means now, which may be nothing.
    pub fn pin(&mut self, name: &str) {
        let (symbol, slot) = self.slot_named(name);
        slot.pinned = true;
        let definition = std::mem::take(&mut slot.definition);
        self.pinned.push((symbol, definition));
    }

    /// Preprocesses `span` with the macros defined so far, and appends the result to `output`.
    pub fn run(&mut self, span: &Span, output: &mut Vec<Token>) -> Result<(), Diagnostic> {
        self.resume();
        self.read(span, output)
    }

    fn read(&mut self, span: &Span, output: &mut Vec<Token>) -> Result<(), Diagnostic> {
        self.enter(span)?;
        loop {
            if self.pending.is_empty() {
                let text = &self.lexicon.tokens[self.text.range()];
                let is_plain = |token: &Token| {
                    let slot = self.slots[token.symbol.index()];
                    slot.definition == 0 && slot.watch == 0
                };
                let plain = text.iter().position(|token| !is_plain(token)).unwrap_or(text.len());
                output.extend_from_slice(&text[..plain]);
                self.text.start += plain as u32;
            }
            let Some(token) = self.next_token()? else { return Ok(()) };
            self.expand(token, output)?;
        }
    }

    /// The `definition` of an enabled keyword, which has no `#define` of its own.
    const KEYWORD: u32 = u32::MAX;
    /// The `definition` of `__LINE__`.
    const LINE_NUMBER: u32 = u32::MAX - 1;

    fn slot_named(&mut self, name: &str) -> (Symbol, &mut Slot) {
        let symbol = self.lexicon.symbols.intern(name, Kind::Name);
        self.grow();
        (symbol, &mut self.slots[symbol.index()])
    }

    /// Gives a slot to each symbol that is new.
    fn grow(&mut self) {
        self.slots.resize(self.lexicon.symbols.len(), Slot::default());
    }

    /// The slot of `symbol`, on which the output will now depend.
    fn consult(&mut self, symbol: Symbol) -> Slot {
        let slot = &mut self.slots[symbol.index()];
        if slot.watch != 0 {
            self.consulted.push(std::mem::take(&mut slot.watch) - 1);
        }
        *slot
    }

    fn set(&mut self, symbol: Symbol, definition: u32) {
        let slot = &mut self.slots[symbol.index()];
        self.held.note_change(symbol, *slot);
        if !slot.pinned {
            (slot.definition, slot.watch) = (definition, 0);
        } else if let Some(&(_, fixed)) = self.pinned.iter().find(|pinned| pinned.0 == symbol) {
            slot.definition = if definition == 0 { 0 } else { fixed };
        }
    }

    fn spend(&mut self, steps: usize, token: Token) -> Result<(), Diagnostic> {
        self.steps += steps;
        if self.steps <= MAX_STEPS {
            return Ok(());
        }
        let message = format!("macros and includes expand to more than {MAX_STEPS} tokens");
        let call = Token { position: token.call, ..token };
        Err(self
            .lexicon
            .limit(call, message)
            .with_help("look for macros or includes that repeat each other"))
    }

    fn enter(&mut self, span: &Span) -> Result<(), Diagnostic> {
        let lines = self.lexicon.lex(span)?;
        self.grow();
        if !self.once.contains(&lines.start) {
            self.frames.push(Frame { lines, next: lines.start });
        }
        Ok(())
    }

    /// The next token of the source, after obeying the directives before it.
    #[inline(never)]
    fn next_source_token(&mut self) -> Result<Option<Token>, Diagnostic> {
        while self.text.start == self.text.end {
            let Some(frame) = self.frames.last_mut() else { return Ok(None) };
            if frame.next == frame.lines.end {
                self.frames.pop();
                continue;
            }
            let index = frame.next;
            frame.next += 1;
            self.steps += 1;
            match self.lexicon.lines[index as usize] {
                Line::Unread(positions) => {
                    frame.next = index;
                    self.steps -= 1;
                    self.lexicon.read_text(index, positions)?;
                    self.grow();
                }
                Line::Text { tokens, suspects } => {
                    if let Some(&first) = self.lexicon.tokens[tokens.range()].first() {
                        self.spend(tokens.range().len(), first)?;
                    }
                    let room = MOST_PASTED.saturating_sub(self.pasted.len());
                    let suspects = self.lexicon.suspects[suspects.range()].iter();
                    self.pasted.extend(
                        suspects.filter_map(|&token| self.lexicon.pasted(token)).take(room),
                    );
                    self.held.is_off |= self.lexicon.has_scopes
                        && self.lexicon.tokens[tokens.range()]
                            .iter()
                            .any(|token| token.symbol == sym::NAMESPACE);
                    self.text = tokens;
                }
                Line::Function { marks, positions } => self.hold(marks, positions)?,
                Line::Define(index) => {
                    self.set(self.lexicon.macros[index as usize].name.symbol, index + 1)
                }
                Line::Undefine(name) => self.set(name, 0),
                Line::Branch { opens, .. } => self.skip_branches(index, opens)?,
                Line::EndIf => {}
                Line::Include(line) => self.include(line)?,
                Line::Once => self.once.push(frame.lines.start),
                Line::Fault(line) => return Err(directive::fault(self.lexicon, line)),
            }
        }
        self.text.start += 1;
        Ok(Some(self.lexicon.tokens[self.text.start as usize - 1]))
    }

    /// Moves into the first true branch from line `index` on, or, unless `testing`, past them all.
    fn skip_branches(&mut self, mut index: u32, testing: bool) -> Result<(), Diagnostic> {
        while let Line::Branch { test, next, .. } = self.lexicon.lines[index as usize] {
            let taken = testing
                && match test {
                    Test::Expression(line) => self.condition(line)?,
                    Test::Defined(name, wanted) => (self.consult(name).definition != 0) == wanted,
                    Test::Else => true,
                };
            if taken {
                break;
            }
            self.steps += 1;
            index = next;
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.next = index + 1;
        }
        Ok(())
    }

    fn include(&mut self, line: Run) -> Result<(), Diagnostic> {
        let mut tokens = self.lexicon.tokens[line.range()].to_vec();
        let directive = tokens.remove(0);
        if tokens.first().is_some_and(|token| self.lexicon.symbols.is_name(token.symbol)) {
            tokens = self.expand_alone(&tokens, false)?;
        }
        let name = tokens.first().and_then(|first| {
            let text = self.lexicon.symbols.text(first.symbol);
            if first.symbol != sym::LESS {
                return text.strip_prefix('"')?.strip_suffix('"');
            }
            let (span, offset) = self.lexicon.locate(first.position);
            Some(span.file.text[offset + 1..].lines().next()?.split_once('>')?.0)
        });
        let Some(name) = name else {
            let pasted = tokens.first().and_then(|&first| self.lexicon.pasted(first));
            return Err(pasted.unwrap_or_else(|| {
                self.lexicon.error(directive, "`#include` needs a file name in quotes")
            }));
        };
        let mut span = self.lexicon.span_at(directive.position);
        if tokens[0].position == tokens[0].call {
            let start = self.lexicon.locate(tokens[0].position).1;
            span.range = start..start + name.len() + 2;
        }
        if self.frames.len() > MAX_INCLUDE_DEPTH {
            let error =
                Diagnostic::limit(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"));
            return Err(error
                .at(span)
                .with_help("files that include each other need `#ifndef` guards"));
        }
        let file = (self.includes)(name, &span)?;
        self.spend(100, directive)?;
        self.enter(&Span::whole(&file))
    }
}
