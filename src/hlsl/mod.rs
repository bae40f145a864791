//! HLSL syntax.
//!
//! A [`Unit`] cuts a preprocessed program into top-level items and indexes them by name, without
//! parsing. An item is parsed only when something asks for it, and its tree is kept by token content,
//! so all variants and shaders on a thread share it. Trees know nothing of types or positions.

mod alphabet;
pub(crate) mod ast;
mod braces;
mod expression;
mod namespace;
mod parse;
mod release;
mod split;
mod syntax_error;
mod tree;
mod type_name;
mod unit;

pub(crate) use parse::Trees;
pub(crate) use type_name::{Numeric, Scalar, Shape, TypeName};
pub(crate) use unit::{ItemId, ItemKind, Items, Unit};
