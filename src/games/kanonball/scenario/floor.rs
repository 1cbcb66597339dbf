//! Builds the graph from an arena file's grid and links.

use std::collections::{BTreeMap, BTreeSet};

use super::Grid;
use crate::common::text;
use crate::engine::Direction;
use crate::games::kanonball::presentation::NodeLayout;
use crate::games::kanonball::{Graph, Node};
use crate::render::Point;
use crate::scenario::Rule;
use crate::scenario::ron_file::{Raw, RonFile, get_source_text};

pub const COST: Rule = Rule { key: "cost", range: 1..=10_000, description: "the cost of a link" };
const MAX_NAME_BYTES: usize = 32;

/// The source node, target node, cost and direction.
type RawLink = (String, String, i64, Direction);

#[derive(Debug)]
pub struct Floor {
    pub graph: Graph,
    pub grid: Option<Grid>,
    /// The entries of the file's `links`. Excludes the links that the grid generates.
    pub explicit_links: Vec<([Node; 2], u16, Direction)>,
    /// The drawing positions that the file specifies.
    pub fixed_positions: BTreeMap<Node, Point>,
    /// Computed when the floor is first drawn.
    pub node_layout: std::sync::OnceLock<NodeLayout>,
}

impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        (&self.graph, &self.grid, &self.fixed_positions)
            == (&other.graph, &other.grid, &other.fixed_positions)
    }
}

/// Reports an error at `span` if `name` is empty, too long or contains a control character.
pub fn validate_name(file: &mut RonFile, span: &str, name: &str) {
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) || name.contains(char::is_control) {
        file.report(
            span,
            format!("a name must have 1 to {MAX_NAME_BYTES} bytes and no control character"),
        );
    }
}

impl Floor {
    /// `isolated_nodes` are added even if no link names them. Errors that have no span of their own
    /// are reported at `fallback_span`.
    pub(super) fn read<'t>(
        file: &mut RonFile<'t>,
        fallback_span: &str,
        grid: Option<Raw<'t>>,
        links: &[Raw<'t>],
        isolated_nodes: &[String],
    ) -> Option<Self> {
        let grid = match grid {
            Some(raw) => Some(Grid::read(file, raw)?),
            None => None,
        };
        let parsed: Vec<(&str, RawLink)> = links
            .iter()
            .filter_map(|&raw| Some((get_source_text(raw), file.parse_value(raw)?)))
            .collect();
        let cells: Vec<_> = grid.iter().flat_map(Grid::nodes).map(Grid::name).collect();
        let ends = parsed.iter().flat_map(|(_, (from, to, ..))| [from, to]);
        let names: BTreeSet<_> =
            ends.chain(&cells).chain(isolated_nodes).map(String::as_str).collect();
        let (node_count, max_count) = (names.len(), Graph::MAX_NODES);
        let Some(mut graph) = Graph::new(names) else {
            file.report(
                fallback_span,
                format!("an arena must have at most {max_count} nodes, got {node_count}"),
            );
            return None;
        };
        let find_node = |graph: &Graph, name: &str| {
            graph.find_node(name).expect("`names` includes every endpoint")
        };
        for (ends, cost, direction) in grid.iter().flat_map(Grid::links) {
            let ends = ends.map(|cell| find_node(&graph, &Grid::name(cell)));
            graph.add_link(ends, cost, direction).expect("a cell has one neighbour per direction");
        }
        let mut explicit_links = Vec::new();
        for (span, (from, to, cost, direction)) in &parsed {
            [from, to].into_iter().for_each(|name| validate_name(file, span, name));
            let ends = [from, to].map(|name| find_node(&graph, name));
            match COST.validate_value(*cost).map(|cost| cost as u16) {
                Ok(cost) => match graph.add_link(ends, cost, *direction) {
                    Ok(()) => explicit_links.push((ends, cost, *direction)),
                    Err(error) => file.report(span, error),
                },
                Err(error) => file.report(span, error),
            }
        }
        // Stop if a link failed to parse, or each reference to its nodes would be reported too.
        let (fixed_positions, node_layout) = Default::default();
        (parsed.len() == links.len()).then_some(Self {
            graph,
            grid,
            explicit_links,
            fixed_positions,
            node_layout,
        })
    }

    /// Resolves the node name in `raw`, and reports an error if it is unknown.
    pub(super) fn read_node<'t>(&self, file: &mut RonFile<'t>, raw: Raw<'t>) -> Option<Node> {
        let name: String = file.parse_value(raw)?;
        self.graph.find_node(&name).or_else(|| {
            // Computing a hint scans every node, so skip it once the diagnostic limit is reached.
            let hint = file
                .accepts_diagnostics()
                .then(|| text::suggest_correction(&name, self.graph.names()));
            let message = format!("unknown node {name:?}: not defined by `links` or `grid`");
            file.report_with_hint(get_source_text(raw), message, hint.flatten());
            None
        })
    }
}
