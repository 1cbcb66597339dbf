//! The grammar of DOT, with Graphviz's rules for node identity, subgraphs and default attributes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::lexer::Lexer;
use super::{Block, Declaration, Graph, Name, SyntaxError};
use crate::adventure::MAX_FILE_BYTES;

const MAX_DEPTH: usize = 32;
/// The budget for edges in a file that is shorter than this number of bytes.
const MIN_EDGE_BUDGET: usize = 1 << 16;

/// Parses `text`. Recoverable errors go to `report_error`, and a fatal one is returned.
pub fn parse(text: &str, report_error: &mut dyn FnMut(SyntaxError)) -> Result<Graph, SyntaxError> {
    let mut lexer = Lexer::new(text, report_error);
    lexer.consume_keyword("strict")?;
    let is_directed = lexer.consume_keyword("digraph")?;
    if !is_directed && !lexer.consume_keyword("graph")? {
        return Err(lexer.build_expected_error("`digraph`"));
    }
    let mut parser = Parser {
        lexer,
        is_directed,
        node_ids: HashMap::new(),
        descriptions: Vec::new(),
        occurrences: Vec::new(),
        subgraph_ids: HashMap::new(),
        subgraphs: Vec::new(),
        scopes: Vec::new(),
        edge_budget: text.len().max(MIN_EDGE_BUDGET),
        copy_budget: 4 * MAX_FILE_BYTES,
    };
    let root = parser.parse_block()?;
    if !parser.lexer.peek_text()?.is_empty() {
        return Err(parser.lexer.build_expected_error("the end of the file"));
    }
    Ok(Graph { root, descriptions: parser.descriptions })
}

struct Parser<'s> {
    lexer: Lexer<'s>,
    is_directed: bool,
    node_ids: HashMap<String, usize>,
    descriptions: Vec<Option<Rc<str>>>,
    /// Each occurrence of a node in the file, in order, with the node's id.
    occurrences: Vec<(usize, Name)>,
    /// By the id of the parent and the name.
    subgraph_ids: HashMap<(usize, String), usize>,
    subgraphs: Vec<Subgraph>,
    /// The ids of the open subgraphs, outermost first.
    scopes: Vec<usize>,
    /// `{a b} -> {c d}` multiplies, so edges are limited in proportion to the size of the file.
    edge_budget: usize,
    /// Bounds the bytes that shared descriptions and subgraph endpoints expand to.
    copy_budget: usize,
}

#[derive(Default)]
struct Subgraph {
    /// Set by `node [description = ...]`, for the nodes that are created afterwards.
    default_description: Option<Rc<str>>,
    /// For each of its blocks, the range of [`Parser::occurrences`] inside it.
    occurrence_ranges: Vec<Range<usize>>,
}

/// An operand of `->`, or a whole statement.
enum Operand {
    /// A range of [`Parser::occurrences`].
    NodeList(Range<usize>),
    Subgraph(Block),
}

impl Parser<'_> {
    /// Parses an optional name, and statements in braces.
    fn parse_block(&mut self) -> Result<Block, SyntaxError> {
        if self.scopes.len() > MAX_DEPTH {
            let message = format!("subgraphs nest deeper than the limit of {MAX_DEPTH}");
            return Err(self.lexer.build_error(message));
        }
        let is_anonymous = self.lexer.peek_text()?.starts_with('{');
        let name = match is_anonymous {
            true => Name { text: String::new(), span: self.lexer.offset..self.lexer.offset + 1 },
            false => self.lexer.read_id("`{`")?,
        };
        self.lexer.expect_symbol("{")?;
        let mut subgraph_id = self.subgraphs.len();
        if let Some(&parent_id) = self.scopes.last().filter(|_| !is_anonymous) {
            let key = (parent_id, name.text.clone());
            subgraph_id = *self.subgraph_ids.entry(key).or_insert(subgraph_id);
        }
        if subgraph_id == self.subgraphs.len() {
            self.subgraphs.push(Subgraph::default());
        }
        let mut block = Block { name, subgraph_id, ..Block::default() };
        let first_occurrence = self.occurrences.len();
        self.scopes.push(subgraph_id);
        while !self.lexer.consume_symbol("}")? {
            if self.lexer.consume_symbol(";")? || self.lexer.consume_symbol(",")? {
                let span = self.lexer.offset - 1..self.lexer.offset;
                self.lexer.report_recoverable(span, "unexpected separator: remove it");
            } else {
                self.parse_statement(&mut block)?;
                self.lexer.consume_symbol(";")?;
            }
        }
        self.scopes.pop();
        let occurrence_range = first_occurrence..self.occurrences.len();
        self.subgraphs[subgraph_id].occurrence_ranges.push(occurrence_range);
        Ok(block)
    }

    fn parse_statement(&mut self, block: &mut Block) -> Result<(), SyntaxError> {
        for keyword in ["node", "edge", "graph"] {
            if self.lexer.consume_keyword(keyword)? {
                return self.parse_default_attributes(keyword, block.subgraph_id);
            }
        }
        let first_operand = if let Some(subgraph) = self.parse_subgraph()? {
            subgraph
        } else {
            let name = self.lexer.read_id("a name or `}`")?;
            if self.lexer.consume_symbol("=")? {
                return self.lexer.read_id("a value").map(drop);
            }
            self.parse_node_list(name)?
        };
        let mut operands = vec![first_operand];
        while self.consume_edge_operator()? {
            operands.push(if let Some(subgraph) = self.parse_subgraph()? {
                subgraph
            } else {
                let name = self.lexer.read_id("a name or a subgraph")?;
                self.parse_node_list(name)?
            });
        }
        let is_edge_statement = operands.len() > 1;
        for [tail, head] in operands.array_windows() {
            self.add_edges(tail, head, block)?;
        }
        let description = self.parse_attributes()?;
        for operand in operands {
            match operand {
                Operand::Subgraph(child) => {
                    let is_endpoint_set = is_edge_statement && child.name.text.is_empty();
                    block.children.push(Block { is_endpoint_set, ..child });
                }
                Operand::NodeList(_) if is_edge_statement => {}
                Operand::NodeList(range) => {
                    self.declare_nodes(range, description.as_ref(), block)?
                }
            }
        }
        Ok(())
    }

    fn parse_default_attributes(
        &mut self,
        keyword: &str,
        subgraph_id: usize,
    ) -> Result<(), SyntaxError> {
        if !self.lexer.peek_text()?.starts_with('[') {
            return Err(self.lexer.build_expected_error(&format!("`[` after keyword `{keyword}`")));
        }
        if let Some(description) = self.parse_attributes()?.filter(|_| keyword == "node") {
            self.subgraphs[subgraph_id].default_description = Some(description);
        }
        Ok(())
    }

    fn parse_subgraph(&mut self) -> Result<Option<Operand>, SyntaxError> {
        if self.lexer.consume_keyword("subgraph")? || self.lexer.peek_text()?.starts_with('{') {
            return Ok(Some(Operand::Subgraph(self.parse_block()?)));
        }
        Ok(None)
    }

    /// Parses `a:port:compass, b, c`, whose first `name` is already consumed.
    fn parse_node_list(&mut self, mut name: Name) -> Result<Operand, SyntaxError> {
        let start = self.occurrences.len();
        loop {
            self.add_occurrence(name)?;
            for expected in ["a port", "a compass point"] {
                if self.lexer.consume_symbol(":")? {
                    self.lexer.read_id(expected)?;
                }
            }
            if !self.lexer.consume_symbol(",")? {
                return Ok(Operand::NodeList(start..self.occurrences.len()));
            }
            name = self.lexer.read_id("a name after `,`")?;
        }
    }

    fn consume_edge_operator(&mut self) -> Result<bool, SyntaxError> {
        let is_arrow = self.lexer.consume_symbol("->")?;
        if !is_arrow && !self.lexer.consume_symbol("--")? {
            return Ok(false);
        }
        if !(is_arrow && self.is_directed) {
            let span = self.lexer.offset - 2..self.lexer.offset;
            self.lexer.report_recoverable(span, "paths are directed: use `->` in a `digraph`");
        }
        Ok(true)
    }

    /// Parses any number of attribute lists, and returns the last `description` in them.
    fn parse_attributes(&mut self) -> Result<Option<Rc<str>>, SyntaxError> {
        let mut description = None;
        while self.lexer.consume_symbol("[")? {
            while !self.lexer.consume_symbol("]")? {
                let key = self.lexer.read_id("an attribute or `]`")?;
                self.lexer.expect_symbol("=")?;
                let value = self.lexer.read_id("a value")?;
                if key.text.eq_ignore_ascii_case("description") {
                    description = Some(value.text.into());
                    if key.text != "description" {
                        let message = "attribute names are case-sensitive: write `description`";
                        self.lexer.report_recoverable(key.span, message);
                    }
                }
                let _ = self.lexer.consume_symbol(",")? || self.lexer.consume_symbol(";")?;
            }
        }
        Ok(description)
    }

    /// The first occurrence of a name creates the node, with the innermost default description.
    fn add_occurrence(&mut self, name: Name) -> Result<(), SyntaxError> {
        let next_id = self.descriptions.len();
        let node_id = *self.node_ids.entry(name.text.clone()).or_insert(next_id);
        if node_id == next_id {
            let mut scopes = self.scopes.iter().rev();
            let default = scopes.find_map(|&id| self.subgraphs[id].default_description.clone());
            self.charge_copy(default.as_deref().map_or(0, str::len))?;
            self.descriptions.push(default);
        }
        self.occurrences.push((node_id, name));
        Ok(())
    }

    fn declare_nodes(
        &mut self,
        occurrence_range: Range<usize>,
        description: Option<&Rc<str>>,
        block: &mut Block,
    ) -> Result<(), SyntaxError> {
        for index in occurrence_range {
            let (node_id, name) = self.occurrences[index].clone();
            if let Some(description) = description {
                self.charge_copy(description.len())?;
                self.descriptions[node_id] = Some(Rc::clone(description));
            }
            block.declarations.push(Declaration {
                name,
                node_id,
                description: description.cloned(),
            });
        }
        Ok(())
    }

    fn add_edges(
        &mut self,
        tail: &Operand,
        head: &Operand,
        block: &mut Block,
    ) -> Result<(), SyntaxError> {
        let (tails, heads) = (self.list_endpoints(tail)?, self.list_endpoints(head)?);
        for &tail_index in &tails {
            for &head_index in &heads {
                let [tail, head] = [tail_index, head_index].map(|index| &self.occurrences[index].1);
                let cost = 1 + (tail.text.len() + head.text.len()) / 4;
                self.edge_budget = (self.edge_budget.checked_sub(cost))
                    .ok_or_else(|| self.lexer.build_error("the edges expand to too many paths"))?;
                block.edges.push((tail.clone(), head.clone()));
            }
        }
        Ok(())
    }

    /// Returns an index into [`Parser::occurrences`] for each node of `operand`.
    fn list_endpoints(&mut self, operand: &Operand) -> Result<Vec<usize>, SyntaxError> {
        let ranges = match operand {
            Operand::NodeList(range) => return Ok(range.clone().collect()),
            Operand::Subgraph(block) => self.subgraphs[block.subgraph_id].occurrence_ranges.clone(),
        };
        self.charge_copy(ranges.iter().map(|range| size_of::<usize>() * (1 + range.len())).sum())?;
        let mut seen = HashSet::new();
        let indices = ranges.into_iter().flatten();
        Ok(indices.filter(|&index| seen.insert(self.occurrences[index].0)).collect())
    }

    fn charge_copy(&mut self, byte_count: usize) -> Result<(), SyntaxError> {
        let message = "shared descriptions and subgraph endpoints expand to too much data";
        self.copy_budget = (self.copy_budget.checked_sub(byte_count))
            .ok_or_else(|| self.lexer.build_error(message))?;
        Ok(())
    }
}
