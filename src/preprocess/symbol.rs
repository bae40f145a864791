//! Interned token text.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The text of a token. Its number differs between threads, so it must never decide an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    String,
    Punctuation,
    /// A character that HLSL has no use for.
    Stray,
}

macro_rules! known_symbols {
    ($($kind:ident { $($name:ident $text:literal)* })*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($($name,)*)* }

        /// The symbols that the compiler knows by name.
        pub(crate) mod sym {
            use super::{Index, Symbol};
            $($(pub(crate) const $name: Symbol = Symbol(Index::$name as u32);)*)*
        }

        const KNOWN: &[(&str, Kind)] = &[$($(($text, Kind::$kind),)*)*];
    };
}

known_symbols! {
    Punctuation {
        OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_BRACE "{"
        CLOSE_BRACE "}" COMMA "," SEMICOLON ";" COLON ":" SCOPE "::" DOT "." QUESTION "?"
        PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" AND "&" OR "|" XOR "^" NOT "!" TILDE "~"
        LESS "<" GREATER ">" LESS_EQUAL "<=" GREATER_EQUAL ">=" EQUAL "==" NOT_EQUAL "!="
        AND_AND "&&" OR_OR "||" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" INCREMENT "++" DECREMENT "--"
        ASSIGN "=" PLUS_ASSIGN "+=" MINUS_ASSIGN "-=" STAR_ASSIGN "*=" SLASH_ASSIGN "/="
        PERCENT_ASSIGN "%=" AND_ASSIGN "&=" OR_ASSIGN "|=" XOR_ASSIGN "^="
        SHIFT_LEFT_ASSIGN "<<=" SHIFT_RIGHT_ASSIGN ">>=" HASH "#" PASTE "##" ELLIPSIS "..."
    }
    Name {
        IF "if" ELSE "else" FOR "for" WHILE "while" DO "do" SWITCH "switch" CASE "case"
        DEFAULT "default" BREAK "break" CONTINUE "continue" RETURN "return" DISCARD "discard"
        STRUCT "struct" CLASS "class" TYPEDEF "typedef" CBUFFER "cbuffer" TBUFFER "tbuffer"
        NAMESPACE "namespace" TRUE "true" FALSE "false" SAMPLER_STATE "sampler_state"
        IN "in" OUT "out" INOUT "inout" CONST "const" STATIC "static" UNIFORM "uniform"
        UNSIGNED "unsigned" NOINTERPOLATION "nointerpolation" NOPERSPECTIVE "noperspective"
        CENTROID "centroid" SAMPLE "sample" LINEAR "linear" INLINE "inline" PRECISE "precise"
        EXTERN "extern" SHARED "shared" GROUPSHARED "groupshared" VOLATILE "volatile"
        ROW_MAJOR "row_major" COLUMN_MAJOR "column_major" SNORM "snorm" UNORM "unorm"
        GLOBALLYCOHERENT "globallycoherent" POINT "point" LINE "line" TRIANGLE "triangle"
        LINEADJ "lineadj" TRIANGLEADJ "triangleadj" THIS "this" CLIP "clip" UNROLL "unroll"
        DEFINE "define" DEFINED "defined" VA_ARGS "__VA_ARGS__" LINE_NUMBER "__LINE__"
    }
    Number { ZERO "0" ONE "1" }
    Stray { END_OF_MACRO "<end of macro>" END_OF_INPUT "<end of input>" HELD "<function>" }
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    hash: u64,
}

/// The table of symbols.
pub(crate) struct Symbols {
    text: String,
    entries: Vec<Entry>,
    kinds: Vec<Kind>,
    table: HashTable<Symbol>,
}

impl Symbol {
    /// All punctuation is known, and comes first.
    pub fn is_punctuation(self) -> bool {
        self.0 <= sym::ELLIPSIS.0
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Symbols {
    pub fn new() -> Self {
        const EXPECTED: usize = 1750;
        let mut symbols = Self {
            text: String::with_capacity(EXPECTED * 12),
            entries: Vec::with_capacity(EXPECTED),
            kinds: Vec::with_capacity(EXPECTED),
            table: HashTable::with_capacity(EXPECTED),
        };
        for &(text, kind) in KNOWN {
            symbols.intern(text, kind);
        }
        symbols
    }

    #[inline(always)]
    pub fn intern(&mut self, text: &str, kind: Kind) -> Symbol {
        let hash = FxBuildHasher.hash_one(text);
        match self.table.find(hash, |&other| self.has_text(other, text)) {
            Some(&symbol) => symbol,
            None => self.insert(text, hash, kind),
        }
    }

    fn insert(&mut self, text: &str, hash: u64, kind: Kind) -> Symbol {
        let symbol = Symbol(self.entries.len() as u32);
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.entries.push(Entry { start, end: self.text.len() as u32, hash });
        self.kinds.push(kind);
        self.table.insert_unique(hash, symbol, |other| self.entries[other.index()].hash);
        symbol
    }

    /// The symbol for `text`, if any token has it.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        let hash = FxBuildHasher.hash_one(text);
        self.table.find(hash, |&other| self.has_text(other, text)).copied()
    }

    fn has_text(&self, symbol: Symbol, text: &str) -> bool {
        let entry = &self.entries[symbol.index()];
        &self.text.as_bytes()[entry.start as usize..entry.end as usize] == text.as_bytes()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        let entry = &self.entries[symbol.index()];
        &self.text[entry.start as usize..entry.end as usize]
    }

    /// A hash of the text, which is the same on every thread.
    pub fn hash(&self, symbol: Symbol) -> u64 {
        self.entries[symbol.index()].hash
    }

    pub fn kind(&self, symbol: Symbol) -> Kind {
        self.kinds[symbol.index()]
    }

    pub fn is_name(&self, symbol: Symbol) -> bool {
        self.kind(symbol) == Kind::Name
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
