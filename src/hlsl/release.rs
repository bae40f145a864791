//! Fetches the library functions that the preprocessor held back, once something names them.

use std::collections::BinaryHeap;

use super::unit::{ItemId, Items};
use crate::diagnostic::Diagnostic;
use crate::preprocess::{Preprocessor, Run, Symbol, sym};

impl Items {
    /// Gives its tokens to each held function that is among `roots`, or that any other tokens name.
    pub fn release(
        &mut self,
        preprocessor: &mut Preprocessor,
        roots: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Diagnostic> {
        let symbols = &preprocessor.lexicon.symbols;
        let mut wanted: BinaryHeap<_> = roots
            .into_iter()
            .filter_map(|root| symbols.find(root.as_ref()))
            .flat_map(|root| self.held(root))
            .collect();
        let mut seen = vec![false; self.latest.len()];
        loop {
            let mut names = self.tokens[self.searched..].iter().map(|token| token.symbol);
            while let Some(name) = names.next() {
                if name == sym::HELD {
                    names.next();
                } else if let Some(is_seen @ false) = seen.get_mut(name.index()) {
                    *is_seen = true;
                    wanted.extend(self.held(name));
                }
            }
            self.searched = self.tokens.len();
            let Some(item) = wanted.pop() else { break };
            let run = &mut self.items[item.0 as usize].tokens;
            let mark = self.tokens[run.start as usize];
            if mark.symbol == sym::HELD {
                preprocessor.release(mark, &mut self.tokens)?;
                *run = Run::new(self.searched, self.tokens.len());
            }
        }
        self.done = self.tokens.len();
        Ok(())
    }

    fn held(&self, name: Symbol) -> impl Iterator<Item = ItemId> {
        self.declaring(name).filter(|item| {
            self.tokens[self.items[item.0 as usize].tokens.start as usize].symbol == sym::HELD
        })
    }
}
