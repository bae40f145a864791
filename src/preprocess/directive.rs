//! Reads a file once into lines: stretches of text, and directives whose conditionals know where to
//! jump. Text and macros stay unlexed until a variant needs them.

use std::ops::Range;

use super::held;
use super::lexer::Lexer;
use super::lexicon::{Lexicon, Run, Token};
use super::skim::OpenComment;
use super::symbol::{Kind, Symbol, sym};
use crate::diagnostic::Diagnostic;
use crate::source::{Origin, Span};

const DIRECTIVES: [&str; 12] = [
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "error",
    "pragma", "line",
];

#[derive(Debug, Clone, Copy)]
pub(super) enum Line {
    /// The positions of text that no variant has reached yet.
    Unread(Run),
    /// `suspects` are those of its tokens that may have come from a web page.
    Text {
        tokens: Run,
        suspects: Run,
    },
    /// A function of the library, and the tokens that stand for it while it is held back.
    Function {
        marks: Run,
        positions: Run,
    },
    /// An index into the lexicon's macros.
    Define(u32),
    Undefine(Symbol),
    /// `#if` and its kin. `next` is the line of the following `#elif`, `#else` or `#endif`.
    Branch {
        opens: bool,
        test: Test,
        next: u32,
    },
    EndIf,
    /// The tokens of the line, from the directive's name on.
    Include(Run),
    Once,
    /// An `#error`, or a faulty directive. It counts only if it is reached.
    Fault(Run),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Test {
    /// The tokens of the line, from the directive's name on.
    Expression(Run),
    Defined(Symbol, bool),
    Else,
}

/// A `#define`.
pub(super) struct Definition {
    pub name: Token,
    /// The positions of all that follows the name.
    text: Run,
    read: Option<Macro>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Macro {
    /// The tokens between the parentheses, commas included, of a function-like macro.
    pub parameters: Option<Run>,
    pub body: Run,
}

pub(super) struct FileReader<'a> {
    lexicon: &'a mut Lexicon,
    /// The position of the file's first byte.
    base: u32,
    /// For each open conditional, the line of its latest branch and the token that opened it.
    open: Vec<(usize, Token)>,
}

impl<'a> FileReader<'a> {
    /// Appends the lines of `span`, whose first byte is at position `base`.
    pub fn read(lexicon: &'a mut Lexicon, span: &Span, base: u32) -> Result<Run, Diagnostic> {
        let (text, first_line) = (span.text(), lexicon.lines.len());
        let mut reader = Self { lexicon, base, open: vec![] };
        let mut start = 0;
        if span.file.origin == Origin::Library && text.len() == span.file.text.len() {
            for (function, name) in held::functions(text) {
                reader.stretch(Lexer { text: &text[..function.start], at: start })?;
                start = function.end;
                reader.function(name, reader.positions(function));
            }
        }
        reader.stretch(Lexer { text, at: start })?;
        if let Some(&(_, token)) = reader.open.last() {
            return Err(reader.lexicon.error(token, "this conditional has no `#endif`"));
        }
        Ok(Run::new(first_line, reader.lexicon.lines.len()))
    }

    fn positions(&self, offsets: Range<usize>) -> Run {
        Run::new(self.base as usize + offsets.start, self.base as usize + offsets.end)
    }

    /// Reads the text and the directives that `lexer` has left.
    fn stretch(&mut self, mut lexer: Lexer) -> Result<(), Diagnostic> {
        loop {
            let start = lexer.at;
            lexer.skip_to_directive().map_err(|comment| self.endless(comment))?;
            if !lexer.text[start..lexer.at].trim_ascii_start().is_empty() {
                self.lexicon.lines.push(Line::Unread(self.positions(start..lexer.at)));
            }
            if lexer.rest().is_empty() {
                return Ok(());
            }
            let start = lexer.at + 1;
            lexer.skip_line().map_err(|comment| self.endless(comment))?;
            self.directive(&lexer.text[start..lexer.at], self.positions(start..lexer.at))?;
        }
    }

    fn endless(&self, OpenComment(offset): OpenComment) -> Diagnostic {
        let at = self.lexicon.span_at(self.base + offset as u32);
        Diagnostic::error("this comment never ends").at(at).with_help("close it with `*/`")
    }

    fn function(&mut self, name: &str, positions: Run) {
        let Lexicon { symbols, tokens, lines, .. } = self.lexicon;
        let mark = |symbol| Token { symbol, position: positions.start, call: positions.start };
        tokens.extend([sym::HELD, symbols.intern(name, Kind::Name)].map(mark));
        lines.push(Line::Function { marks: Run::new(tokens.len() - 2, tokens.len()), positions });
    }

    /// Reads the `text` after a `#`.
    fn directive(&mut self, text: &str, positions: Run) -> Result<(), Diagnostic> {
        let (mut lexer, start) = (Lexer::new(text), self.lexicon.tokens.len());
        self.lexicon.push_tokens(&mut lexer, positions.start, 2)?;
        if let [name, operand] = self.lexicon.tokens[start..]
            && name.symbol == sym::DEFINE
            && self.lexicon.symbols.is_name(operand.symbol)
        {
            self.lexicon.tokens.truncate(start);
            let text = Run { start: positions.start + lexer.at as u32, ..positions };
            self.lexicon.lines.push(Line::Define(self.lexicon.macros.len() as u32));
            self.lexicon.macros.push(Definition { name: operand, text, read: None });
            return Ok(());
        }
        self.lexicon.push_tokens(&mut lexer, positions.start, usize::MAX)?;
        let lexicon = &*self.lexicon;
        let Some(&name) = lexicon.tokens.get(start) else { return Ok(()) };
        let all = Run::new(start, lexicon.tokens.len());
        let operand = lexicon.tokens.get(start + 1).map(|token| token.symbol);
        let operand = operand.filter(|&symbol| lexicon.symbols.is_name(symbol));
        let branch = |opens, test| Line::Branch { opens, test, next: 0 };
        let line = match (lexicon.symbols.text(name.symbol), operand) {
            ("undef", Some(symbol)) => Line::Undefine(symbol),
            ("ifdef", Some(symbol)) => branch(true, Test::Defined(symbol, true)),
            ("ifndef", Some(symbol)) => branch(true, Test::Defined(symbol, false)),
            ("if" | "ifdef" | "ifndef", _) => branch(true, Test::Expression(all)),
            ("elif", _) => branch(false, Test::Expression(all)),
            ("else", _) => branch(false, Test::Else),
            ("endif", _) => Line::EndIf,
            ("include" | "include_with_pragmas", _) => Line::Include(all),
            ("pragma", Some(symbol)) if lexicon.symbols.text(symbol) == "once" => Line::Once,
            // Unity's own pragmas are read with the ShaderLab, before preprocessing.
            ("pragma" | "line" | "warning" | "define_for_platform_compiler", _) => return Ok(()),
            _ => Line::Fault(all),
        };
        if !matches!(
            line,
            Line::Branch { test: Test::Expression(_), .. } | Line::Include(_) | Line::Fault(_)
        ) {
            self.lexicon.tokens.truncate(start);
        }
        let index = self.lexicon.lines.len();
        match line {
            Line::Branch { opens: true, .. } => self.open.push((index, name)),
            Line::Branch { .. } | Line::EndIf => {
                let Some((previous, opener)) = self.open.pop() else {
                    let text = self.lexicon.symbols.text(name.symbol);
                    return Err(self.lexicon.error(name, format!("this `#{text}` has no `#if`")));
                };
                if let Line::Branch { next, .. } = &mut self.lexicon.lines[previous] {
                    *next = index as u32;
                }
                if !matches!(line, Line::EndIf) {
                    self.open.push((index, opener));
                }
            }
            _ => {}
        }
        self.lexicon.lines.push(line);
        Ok(())
    }
}

impl Lexicon {
    /// Lexes the [`Line::Unread`] at `index`, which holds `positions`.
    pub(super) fn read_text(&mut self, index: u32, positions: Run) -> Result<(), Diagnostic> {
        let first_suspect = self.suspects.len();
        let tokens = self.tokenise(positions)?;
        self.lines[index as usize] =
            Line::Text { tokens, suspects: Run::new(first_suspect, self.suspects.len()) };
        Ok(())
    }

    /// The macro at `index`, which is lexed on its first use.
    pub(super) fn definition(&mut self, index: u32) -> Result<Macro, Diagnostic> {
        let Definition { name, text, read } = self.macros[index as usize];
        if let Some(read) = read {
            return Ok(read);
        }
        let mut body = self.tokenise(text)?;
        let tokens = &self.tokens[body.range()];
        let mut parameters = None;
        if tokens
            .first()
            .is_some_and(|first| first.symbol == sym::OPEN_PAREN && first.position == text.start)
        {
            let close = tokens.iter().position(|token| token.symbol == sym::CLOSE_PAREN);
            let close = body.start
                + close.ok_or_else(|| self.error(name, "this macro's parameters lack their `)`"))?
                    as u32;
            parameters = Some(Run { start: body.start + 1, end: close });
            body.start = close + 1;
        }
        Ok(*self.macros[index as usize].read.insert(Macro { parameters, body }))
    }
}

/// Explains a [`Line::Fault`].
pub(super) fn fault(lexicon: &Lexicon, line: Run) -> Diagnostic {
    let tokens = &lexicon.tokens[line.range()];
    match lexicon.symbols.text(tokens[0].symbol) {
        "error" => {
            let words: Vec<_> =
                tokens[1..].iter().map(|token| lexicon.symbols.text(token.symbol)).collect();
            lexicon.error(tokens[0], format!("#error {}", words.join(" ")))
        }
        name @ ("define" | "undef") => {
            lexicon.error(tokens[0], format!("this `#{name}` needs a name"))
        }
        name => lexicon
            .error(tokens[0], format!("unknown directive `#{name}`"))
            .suggest(name, DIRECTIVES),
    }
}
