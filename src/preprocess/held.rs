//! Holds back the library's functions, most of which no shader calls, until something names them.
//!
//! A held function is neither lexed nor expanded. It leaves two tokens in the output, `sym::HELD` and
//! its name, and is later preprocessed with the macros as they stood there.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lexer::Lexer;
use super::{Preprocessor, Run, Slot, Symbol, Token};
use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub(super) struct Held {
    /// By its first position, each function's last position and how many `changes` precede it.
    functions: FxHashMap<u32, (u32, u32)>,
    /// Each `#define` and `#undef` since the first function, with the slot that is not in force.
    changes: Vec<(Symbol, Slot)>,
    /// How many of the last `changes` are taken back.
    undone: usize,
    /// Whether a namespace may be open, which would have to rename what a function holds.
    pub is_off: bool,
}

impl Held {
    /// Notes what `symbol` meant before it is defined or undefined.
    pub fn note_change(&mut self, symbol: Symbol, before: Slot) {
        if !self.functions.is_empty() {
            self.changes.push((symbol, before));
        }
    }

    /// Gives `slots` the macros that they had after the first `count` changes.
    fn go_to(&mut self, count: usize, slots: &mut [Slot]) {
        let now = self.changes.len() - self.undone;
        self.undone = self.changes.len() - count;
        let swap = |(symbol, slot): &mut (Symbol, Slot)| {
            std::mem::swap(slot, &mut slots[symbol.index()]);
        };
        if count < now {
            self.changes[count..now].iter_mut().rev().for_each(swap);
        } else {
            self.changes[now..count].iter_mut().for_each(swap);
        }
    }
}

impl Preprocessor<'_> {
    /// Goes on with the `marks` that stand for the function at `positions`, or else with the function.
    pub(super) fn hold(&mut self, marks: Run, positions: Run) -> Result<(), Diagnostic> {
        let name = self.lexicon.tokens[marks.end as usize - 1].symbol;
        // Shaders rename a function with a macro, or undefine a guard to read a file twice.
        if self.held.is_off
            || self.consult(name).definition != 0
            || self.held.functions.contains_key(&positions.start)
        {
            return self.enter(&self.lexicon.span_of(positions));
        }
        let changes = self.held.changes.len() as u32;
        self.held.functions.insert(positions.start, (positions.end, changes));
        self.text = marks;
        Ok(())
    }

    /// Appends the function that left `mark`. Doing so from last to first is fastest.
    pub fn release(&mut self, mark: Token, output: &mut Vec<Token>) -> Result<(), Diagnostic> {
        let (end, changes) = self.held.functions[&mark.position];
        self.held.go_to(changes as usize, &mut self.slots);
        self.read(&self.lexicon.span_of(Run { start: mark.position, end }), output)
    }

    /// Brings back the macros that [`Self::release`] took back.
    pub(super) fn resume(&mut self) {
        self.held.go_to(self.held.changes.len(), &mut self.slots);
    }
}

/// Where the functions of a library file lie, and their names. It goes by the library's layout: a
/// function starts a line, and has its braces on one line or at the starts of two.
pub(super) fn functions(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let bytes = text.as_bytes();
    let after_word = |start: usize, follower: u8| {
        let mut lexer = Lexer { text, at: start };
        lexer.skip_name();
        (lexer.at > start && lexer.rest().first() == Some(&follower)).then_some(lexer.at + 1)
    };
    let mut starts = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).peekable();
    std::iter::from_fn(move || {
        loop {
            let start = starts.next()?;
            let Some(name) = after_word(start, b' ') else { continue };
            let Some(parameters) = after_word(name, b'(') else { continue };
            let brace = parameters + memchr::memchr3(b'{', b';', b'#', &bytes[parameters..])?;
            let end = match bytes[brace - 1..=brace] {
                [b'\n', b'{'] => starts.find(|&line| bytes.get(line) == Some(&b'}'))? + 1,
                [_, b'{'] => {
                    while starts.next_if(|&line| line < brace).is_some() {}
                    starts.peek()? - 1
                }
                _ => continue,
            };
            return Some((start..end, &text[name..parameters - 1]));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Lexicon, Preprocessor, sym};
    use crate::source::{Origin, SourceFile, Span};
    use crate::unity::library;

    /// The words of an include, with each function that was held back put in its place.
    fn words(name: &str, origin: Origin, line_ending: &str) -> (Vec<String>, usize) {
        let file = |name: &str| {
            let (name, text) = library::include(name).unwrap();
            SourceFile::new(
                name,
                text.lines().map(|line| line.to_owned() + line_ending).collect::<String>(),
                origin,
            )
        };
        let (mut lexicon, mut marked, mut tokens) = (Lexicon::new(), vec![], vec![]);
        let includes = |name: &str, _: &Span| Ok(file(name));
        let mut preprocessor = Preprocessor::new(&mut lexicon, &includes);
        // The library defines these as nothing, and leaves their values to the compiler.
        preprocessor.pin("UNITY_REVERSED_Z");
        preprocessor.pin("UNITY_UV_STARTS_AT_TOP");
        for name in ["HLSLSupport.cginc", "UnityCG.cginc", name] {
            preprocessor.run(&Span::whole(&file(name)), &mut marked).unwrap();
        }
        let mut rest = marked.into_iter();
        while let Some(token) = rest.next() {
            if token.symbol == sym::HELD {
                rest.next();
                preprocessor.release(token, &mut tokens).unwrap();
                assert_eq!(tokens.last().unwrap().symbol, sym::CLOSE_BRACE, "{name}");
            } else {
                tokens.push(token);
            }
        }
        let count = preprocessor.held.functions.len();
        (tokens.iter().map(|token| lexicon.symbols.text(token.symbol).to_owned()).collect(), count)
    }

    #[test]
    fn holding_back_changes_no_token_of_the_library() {
        for name in library::include_names() {
            let (plain, _) = words(name, Origin::Generated, "\n");
            for line_ending in ["\n", "\r\n"] {
                let (released, count) = words(name, Origin::Library, line_ending);
                assert!(released == plain, "{name}");
                assert!(count > 50, "only {count} were held");
            }
        }
    }
}
