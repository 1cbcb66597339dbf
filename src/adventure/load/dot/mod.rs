//! A DOT parser that keeps the span of each name.
//!
//! The DOT crates keep no spans, and recurse without a limit. Input is either interpreted as
//! Graphviz interprets it or reported as an error. An error is recoverable if the intended meaning
//! is unambiguous, as for a doubled semicolon.

mod lexer;
mod parser;

use std::rc::Rc;

pub use self::parser::parse;
use crate::adventure::world::Span;

#[derive(Clone, Default)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct Graph {
    pub root: Block,
    /// The final `description` attribute of each node, indexed by [`Declaration::node_id`].
    pub descriptions: Vec<Option<Rc<str>>>,
}

/// The statements between one pair of braces.
#[derive(Default)]
pub struct Block {
    pub name: Name,
    /// Sibling blocks with the same name are one subgraph, and have the same id.
    pub subgraph_id: usize,
    /// Whether this is an anonymous set of endpoints, as in `a -> {b c}`.
    pub is_endpoint_set: bool,
    pub declarations: Vec<Declaration>,
    pub edges: Vec<(Name, Name)>,
    pub children: Vec<Block>,
}

/// One node of a node statement.
pub struct Declaration {
    pub name: Name,
    /// All occurrences of a name in the file are one node, and have the same id.
    pub node_id: usize,
    /// The `description` attribute that this statement sets.
    pub description: Option<Rc<str>>,
}

pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

impl Block {
    /// Returns the nested blocks, except the anonymous sets of endpoints.
    pub fn list_subgraphs(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| !child.is_endpoint_set)
    }

    /// Returns this block and all its descendants, in pre-order.
    pub fn list_blocks(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::list_blocks)).collect()
    }
}
