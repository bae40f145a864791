//! Finds the directives of a text without making tokens of it.

use super::lexer::{Lexer, is_invisible};

/// The offset of a `/*` that never ends.
pub(super) struct OpenComment(pub usize);

impl Lexer<'_> {
    /// From the start or end of a line, moves to the next `#` that starts one, or else to the end.
    pub fn skip_to_directive(&mut self) -> Result<(), OpenComment> {
        // Most directives follow another.
        let rest = self.rest().trim_ascii_start();
        if rest.starts_with(b"#") {
            self.at = self.text.len() - rest.len();
            return Ok(());
        }
        // Where the last comment or string ended, and whether its line has nothing else before that.
        let (mut floor, mut is_clear) = (self.at, true);
        while let Some(found) = memchr::memchr3(b'#', b'/', b'"', self.rest()) {
            self.at += found;
            let before = self.text[floor..self.at]
                .trim_end_matches(|letter| letter != '\n' && is_invisible(letter));
            is_clear = match before.strip_suffix('\n') {
                Some(line) => !line.trim_end_matches(['\r', ' ', '\t', '\u{a0}']).ends_with('\\'),
                None => is_clear && before.is_empty(),
            };
            if is_clear && self.rest()[0] == b'#' {
                return Ok(());
            }
            is_clear &= self.rest().starts_with(b"/*");
            self.skip_comment_or_string()?;
            floor = self.at;
        }
        self.at = self.text.len();
        Ok(())
    }

    /// Moves to the end of the line, which splices and block comments put off.
    pub fn skip_line(&mut self) -> Result<(), OpenComment> {
        loop {
            let rest = self.rest();
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            let end = self.at + line.len();
            while let Some(found) = self
                .text
                .as_bytes()
                .get(self.at..end)
                .and_then(|line| memchr::memchr3(b'\\', b'/', b'"', line))
            {
                self.at += found;
                if self.rest()[0] != b'\\' || !self.skip_splice() {
                    self.skip_comment_or_string()?;
                }
            }
            if self.at <= end {
                self.at = end;
                return Ok(());
            }
        }
    }

    /// Skips what starts here, or just its first byte if it is neither.
    fn skip_comment_or_string(&mut self) -> Result<(), OpenComment> {
        match self.rest() {
            [b'/', b'/', ..] => self.skip_line_comment(),
            [b'/', b'*', ..] => self.skip_block_comment().ok_or(OpenComment(self.at))?,
            [b'"', ..] => self.skip_string(),
            _ => self.at += 1,
        }
        Ok(())
    }
}
