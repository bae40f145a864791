//! A preprocessed program, as items that can be looked up by name and parsed on demand.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::Arc;

use super::TypeName;
use super::ast::{Place, Tree};
use super::parse::Trees;
use crate::diagnostic::Diagnostic;
use crate::preprocess::{Lexicon, Run, Symbol, Token, sym};

/// Items are numbered in source order, so an item sees those with lower numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(pub u32);

impl ItemId {
    /// A place after every item.
    pub const END: Self = Self(u32::MAX);
}

/// What a name is declared as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Type,
    Variable,
    Function,
}

pub(super) struct Item {
    pub tokens: Run,
    /// The name of the `cbuffer` around it.
    pub buffer: Option<Symbol>,
    pub tree: OnceCell<Arc<Tree>>,
}

#[derive(Clone, Copy)]
struct Declared {
    name: Symbol,
    item: ItemId,
    kind: ItemKind,
    /// The previous declaration of the same name.
    previous: Option<Link>,
}

/// One more than an index into `Items::declared`.
type Link = NonZeroU32;

/// The tokens and items of a program. More tokens may be appended and split later.
#[derive(Default)]
pub(crate) struct Items {
    pub tokens: Vec<Token>,
    pub(super) items: Vec<Item>,
    /// How many of the tokens have been split into items.
    pub(super) done: usize,
    /// How many of the tokens have been searched for the names of held functions.
    pub(super) searched: usize,
    declared: Vec<Declared>,
    /// For each symbol, its latest declaration.
    pub(super) latest: Vec<Option<Link>>,
}

impl Items {
    pub fn new() -> Self {
        // Under 128 kB, allocators hand the memory on to later work, where more would be mapped anew.
        const EXPECTED: usize = 700;
        Self {
            tokens: Vec::with_capacity(EXPECTED * 8),
            items: Vec::with_capacity(EXPECTED),
            done: 0,
            searched: 0,
            declared: Vec::with_capacity(EXPECTED),
            latest: vec![],
        }
    }

    /// Notes that the item about to be pushed declares `name`.
    pub(super) fn declare(&mut self, name: Symbol, kind: ItemKind) {
        let (item, latest) = (ItemId(self.items.len() as u32), &mut self.latest[name.index()]);
        self.declared.push(Declared { name, item, kind, previous: *latest });
        *latest = Link::new(self.declared.len() as u32);
    }

    /// The items that declare `name`, latest first.
    pub(super) fn declaring(&self, name: Symbol) -> impl Iterator<Item = ItemId> {
        self.declarations(name).map(|found| found.item)
    }

    fn declarations(&self, name: Symbol) -> impl Iterator<Item = Declared> {
        let at = |link: Link| self.declared[link.get() as usize - 1];
        let latest = self.latest.get(name.index()).copied().flatten();
        std::iter::successors(latest.map(at), move |found| found.previous.map(at))
    }
}

/// A view of [`Items`] with what is needed to parse them and to point at them.
#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    pub lexicon: &'a Lexicon,
    pub items: &'a Items,
    pub trees: &'a Trees,
}

impl<'a> Unit<'a> {
    pub fn text(self, symbol: Symbol) -> &'a str {
        self.lexicon.symbols.text(symbol)
    }

    /// The items that declare `name` as a `kind`, latest first.
    pub fn find(self, name: Symbol, kind: ItemKind) -> impl Iterator<Item = ItemId> + 'a {
        self.items
            .declarations(name)
            .filter(move |found| found.kind == kind)
            .map(|found| found.item)
    }

    /// Like [`Self::find`], for a name that may appear in no token.
    pub fn find_text(self, name: &str, kind: ItemKind) -> impl Iterator<Item = ItemId> + use<'a> {
        self.lexicon.symbols.find(name).into_iter().flat_map(move |name| self.find(name, kind))
    }

    /// The names that are declared as a `kind`, once for each declaration.
    pub fn names(self, kind: ItemKind) -> impl Iterator<Item = &'a str> {
        let declared = self.items.declared.iter().filter(move |found| found.kind == kind);
        declared.map(move |found| self.text(found.name))
    }

    /// The items that the user wrote.
    pub fn user_items(self) -> impl Iterator<Item = ItemId> + 'a {
        (0..self.items.items.len() as u32).map(ItemId).filter(move |&item| self.is_user(item))
    }

    pub fn is_user(self, item: ItemId) -> bool {
        self.lexicon.is_user(self.tokens(item)[0].call)
    }

    pub fn tokens(self, item: ItemId) -> &'a [Token] {
        &self.items.tokens[self.items.items[item.0 as usize].tokens.range()]
    }

    /// The symbols of a function up to its body, for a glance that may save parsing it.
    fn header(self, item: ItemId) -> impl Iterator<Item = Symbol> {
        let symbols = self.tokens(item).iter().map(|token| token.symbol);
        symbols.take_while(|&symbol| symbol != sym::OPEN_BRACE)
    }

    /// Whether a function may have an `out` parameter.
    pub fn may_have_outputs(self, item: ItemId) -> bool {
        self.header(item).any(|symbol| matches!(symbol, sym::OUT | sym::INOUT))
    }

    /// Whether a function may take `count` arguments.
    pub fn may_take(self, item: ItemId, count: usize) -> bool {
        const LONGEST_GLANCE: usize = 64;
        let mut commas = 0;
        for (index, symbol) in self.header(item).enumerate() {
            match symbol {
                _ if index == LONGEST_GLANCE => return true,
                // Defaults, templates and what stands in brackets may have commas of their own.
                sym::ASSIGN | sym::LESS | sym::OPEN_BRACKET => return true,
                sym::COMMA => commas += 1,
                _ => {}
            }
        }
        commas + 1 == count.max(1)
    }

    /// The name of the `cbuffer` that holds `item`.
    pub fn buffer(self, item: ItemId) -> Option<&'a str> {
        self.items.items[item.0 as usize].buffer.map(|name| self.text(name))
    }

    /// Parses `item`, unless that has been done.
    pub fn tree(self, item: ItemId) -> Result<&'a Tree, Diagnostic> {
        let cell = &self.items.items[item.0 as usize].tree;
        if let Some(tree) = cell.get() {
            return Ok(tree);
        }
        let is_type = |name| {
            TypeName::parse(self.text(name)).is_some()
                || self.find(name, ItemKind::Type).next().is_some()
        };
        let tree = self.trees.parse(self.tokens(item), self.lexicon, is_type)?;
        Ok(cell.get_or_init(|| tree))
    }

    /// The syntax errors in the user's items, if there are any.
    pub fn syntax_errors(self) -> Option<Vec<Diagnostic>> {
        const MOST: usize = 20;
        let errors: Vec<_> =
            self.user_items().filter_map(|item| self.tree(item).err()).take(MOST).collect();
        Some(errors).filter(|errors| !errors.is_empty())
    }

    /// Points `diagnostic` at a place in `item`.
    pub fn point(self, diagnostic: Diagnostic, item: ItemId, place: Place) -> Diagnostic {
        let tokens = &self.tokens(item)[place.range()];
        self.lexicon.point(diagnostic, tokens[0], tokens[tokens.len() - 1])
    }

    /// The items that `roots` may lead to, judged by the names in their tokens, in source order.
    pub fn reachable(self, roots: impl IntoIterator<Item = ItemId>) -> Vec<ItemId> {
        let mut seen = vec![false; self.lexicon.symbols.len()];
        let mut reached: Vec<ItemId> = roots.into_iter().collect();
        let mut next = 0;
        while let Some(&item) = reached.get(next) {
            next += 1;
            for token in self.tokens(item) {
                if !std::mem::replace(&mut seen[token.symbol.index()], true) {
                    reached.extend(self.items.declaring(token.symbol));
                }
            }
            // One item may declare thousands of names, and is read only once.
            while reached.get(next) == Some(&item) {
                next += 1;
            }
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }

    /// Feeds the text of `items` to `hasher`, in a way that is the same on every thread.
    pub fn hash(self, items: &[ItemId], hasher: &mut impl Hasher) {
        for &item in items {
            self.buffer(item).hash(hasher);
            for token in self.tokens(item) {
                hasher.write_u64(self.lexicon.symbols.hash(token.symbol));
            }
        }
    }
}
