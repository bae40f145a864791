//! Splits text into tokens.

use super::symbol::{Kind, Symbol, Symbols, sym};

/// The longest token, whether it is written or made by `##` or `#`.
pub(super) const MAX_TOKEN_BYTES: usize = 1024;

/// What the lexer finds next.
pub(super) enum Lexeme {
    /// A token and its offset in the text.
    Token(Symbol, usize),
    /// A token at this offset that is longer than [`MAX_TOKEN_BYTES`].
    TooLong(usize),
    End,
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
}

const NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, symbols: &mut Symbols) -> Lexeme {
        loop {
            self.skip_while(|byte| byte <= b' ');
            let start = self.at;
            let kind = match self.rest() {
                [] => return Lexeme::End,
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    self.skip_name();
                    Kind::Name
                }
                [b'/', b'/', ..] => {
                    self.skip_line_comment();
                    continue;
                }
                [b'/', b'*', ..] => match self.skip_block_comment() {
                    Some(()) => continue,
                    None => return Lexeme::End,
                },
                [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                    self.skip_number();
                    Kind::Number
                }
                [b'"', ..] => {
                    self.skip_string();
                    Kind::String
                }
                [b'\\', ..] if self.skip_splice() => continue,
                rest => {
                    if let Some((symbol, length)) = punctuation(rest) {
                        self.at += length;
                        return Lexeme::Token(symbol, start);
                    }
                    let character = self.text[start..].chars().next().unwrap_or_default();
                    self.at += character.len_utf8();
                    if is_invisible(character) {
                        continue;
                    }
                    Kind::Stray
                }
            };
            if self.at - start > MAX_TOKEN_BYTES {
                return Lexeme::TooLong(start);
            }
            return Lexeme::Token(symbols.intern(&self.text[start..self.at], kind), start);
        }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
    }

    pub fn skip_name(&mut self) {
        self.skip_while(|byte| NAME_BYTES[byte as usize]);
    }

    /// Skips a backslash that ends its line, with the line ending.
    pub fn skip_splice(&mut self) -> bool {
        let rest = self.text[self.at + 1..].trim_start_matches([' ', '\t', '\u{a0}']);
        let Some(next) = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\n', '\r']))
        else {
            return false;
        };
        self.at = self.text.len() - next.len();
        true
    }

    pub fn skip_string(&mut self) {
        self.at += 1;
        self.skip_while(|byte| !matches!(byte, b'"' | b'\n' | b'\r'));
        self.at += usize::from(self.peek(0) == b'"');
    }

    /// Fails, and stays in place, if the comment never ends.
    pub fn skip_block_comment(&mut self) -> Option<()> {
        self.at += self.text[self.at + 2..].find("*/")? + 4;
        Some(())
    }

    pub fn skip_line_comment(&mut self) {
        loop {
            let (start, rest) = (self.at, self.rest());
            self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            // In GBK and Shift-JIS, the second byte of a character may look like a backslash.
            let continues = self.text[start..self.at].strip_suffix('\\').is_some_and(|line| {
                line.ends_with(|last: char| last.is_ascii()) || !line.contains('\u{fffd}')
            });
            if self.at == self.text.len() || !continues {
                return;
            }
            self.at -= 1;
            self.skip_splice();
        }
    }

    fn skip_number(&mut self) {
        let hexadecimal = self.peek(0) == b'0' && self.peek(1) | 0x20 == b'x';
        self.skip_while(|byte| byte.is_ascii_digit());
        // The dot of `1.xxx` starts a swizzle.
        if self.peek(0) == b'.' && !b"xyzwrgba".contains(&self.peek(1)) {
            self.at += 1;
            self.at += usize::from(self.text[self.at..].starts_with("#IN"));
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        if !hexadecimal && self.peek(0) | 0x20 == b'e' && matches!(self.peek(1), b'+' | b'-') {
            self.at += 2;
        }
        self.skip_name();
    }
}

/// Spaces of any width, and the marks that editors and web pages leave in pasted text.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}

#[inline(always)]
fn punctuation(bytes: &[u8]) -> Option<(Symbol, usize)> {
    Some(match bytes {
        [b'(', ..] => (sym::OPEN_PAREN, 1),
        [b')', ..] => (sym::CLOSE_PAREN, 1),
        [b'[', ..] => (sym::OPEN_BRACKET, 1),
        [b']', ..] => (sym::CLOSE_BRACKET, 1),
        [b'{', ..] => (sym::OPEN_BRACE, 1),
        [b'}', ..] => (sym::CLOSE_BRACE, 1),
        [b',', ..] => (sym::COMMA, 1),
        [b';', ..] => (sym::SEMICOLON, 1),
        [b'?', ..] => (sym::QUESTION, 1),
        [b'~', ..] => (sym::TILDE, 1),
        [b':', b':', ..] => (sym::SCOPE, 2),
        [b':', ..] => (sym::COLON, 1),
        [b'.', b'.', b'.', ..] => (sym::ELLIPSIS, 3),
        [b'.', ..] => (sym::DOT, 1),
        [b'+', b'+', ..] => (sym::INCREMENT, 2),
        [b'+', b'=', ..] => (sym::PLUS_ASSIGN, 2),
        [b'+', ..] => (sym::PLUS, 1),
        [b'-', b'-', ..] => (sym::DECREMENT, 2),
        [b'-', b'=', ..] => (sym::MINUS_ASSIGN, 2),
        [b'-', ..] => (sym::MINUS, 1),
        [b'*', b'=', ..] => (sym::STAR_ASSIGN, 2),
        [b'*', ..] => (sym::STAR, 1),
        [b'/', b'=', ..] => (sym::SLASH_ASSIGN, 2),
        [b'/', ..] => (sym::SLASH, 1),
        [b'%', b'=', ..] => (sym::PERCENT_ASSIGN, 2),
        [b'%', ..] => (sym::PERCENT, 1),
        [b'&', b'&', ..] => (sym::AND_AND, 2),
        [b'&', b'=', ..] => (sym::AND_ASSIGN, 2),
        [b'&', ..] => (sym::AND, 1),
        [b'|', b'|', ..] => (sym::OR_OR, 2),
        [b'|', b'=', ..] => (sym::OR_ASSIGN, 2),
        [b'|', ..] => (sym::OR, 1),
        [b'^', b'=', ..] => (sym::XOR_ASSIGN, 2),
        [b'^', ..] => (sym::XOR, 1),
        [b'!', b'=', ..] => (sym::NOT_EQUAL, 2),
        [b'!', ..] => (sym::NOT, 1),
        [b'<', b'<', b'=', ..] => (sym::SHIFT_LEFT_ASSIGN, 3),
        [b'<', b'<', ..] => (sym::SHIFT_LEFT, 2),
        [b'<', b'=', ..] => (sym::LESS_EQUAL, 2),
        [b'<', ..] => (sym::LESS, 1),
        [b'>', b'>', b'=', ..] => (sym::SHIFT_RIGHT_ASSIGN, 3),
        [b'>', b'>', ..] => (sym::SHIFT_RIGHT, 2),
        [b'>', b'=', ..] => (sym::GREATER_EQUAL, 2),
        [b'>', ..] => (sym::GREATER, 1),
        [b'=', b'=', ..] => (sym::EQUAL, 2),
        [b'=', ..] => (sym::ASSIGN, 1),
        [b'#', b'#', ..] => (sym::PASTE, 2),
        [b'#', ..] => (sym::HASH, 1),
        _ => return None,
    })
}

/// The value of a number token, and what its spelling says of its type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Number {
    Integer {
        value: u64,
        unsigned: bool,
    },
    /// The suffix is `f`, `h` or none.
    Real {
        value: f64,
        suffix: Option<char>,
    },
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let integer = match digits.as_bytes() {
            [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16).ok(),
            [b'0', ..] => u64::from_str_radix(digits, 8).ok(),
            _ => digits.parse().ok(),
        };
        if let Some(value) = integer {
            return Some(Self::Integer { value, unsigned: text.contains(['u', 'U']) });
        }
        if text.contains("#IN") {
            let value = if text.contains("#INF") { f64::INFINITY } else { f64::NAN };
            return Some(Self::Real { value, suffix: None });
        }
        let digits = text.strip_suffix(['f', 'F', 'h', 'H', 'l', 'L']).unwrap_or(text);
        let suffix = text[digits.len()..].chars().next().map(|suffix| suffix.to_ascii_lowercase());
        Some(Self::Real { value: digits.parse().ok()?, suffix })
    }
}
