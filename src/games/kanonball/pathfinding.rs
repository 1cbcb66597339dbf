//! Cheapest paths and lines of sight.

use std::cell::Cell;

use pathfinding::prelude::astar;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Graph, Link, Node};
use crate::engine::Direction;

/// The instructions charged for each node that a search expands.
const INSTRUCTIONS_PER_NODE: u64 = 20;
/// The instructions charged for each link that a line-of-sight query scans.
const INSTRUCTIONS_PER_LINK: u64 = 1;

/// The nodes of a path, start included, each with its cumulative cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(pub Vec<(Node, u32)>);

impl Path {
    pub fn cost(&self) -> u32 {
        self.0.last().map_or(0, |&(_, cost)| cost)
    }
}

/// A line of sight between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub direction: Direction,
    pub links: u32,
    pub cost: u32,
}

/// Searches a graph and counts the instructions to charge. It caches nothing, so equal queries are
/// charged equally.
pub struct Pathfinder<'g> {
    graph: &'g Graph,
    seed: u64,
    instruction_count: Cell<u64>,
}

impl<'g> Pathfinder<'g> {
    pub fn new(graph: &'g Graph, seed: u64) -> Self {
        Self { graph, seed, instruction_count: 0.into() }
    }

    /// The instructions to charge for all queries so far.
    pub fn instruction_count(&self) -> u64 {
        self.instruction_count.get()
    }

    /// A seeded pseudorandom tie-breaker for `link`, independent of the direction of travel.
    #[inline]
    fn compute_tie_breaker(&self, from: Node, direction: Direction, link: Link) -> u64 {
        let (node, direction) =
            if from < link.to { (from, direction) } else { (link.to, direction.opposite()) };
        let id = u32::from(node.0) << 3 | direction as u32;
        xxh3_64_with_seed(&id.to_le_bytes(), self.seed) >> 16
    }

    /// A* over the links that `is_allowed` accepts. A weight has the cost in its high 64 bits and
    /// the tie-breaker in its low 64 bits. The cheapest path is therefore unique, the same in both
    /// directions, and each of its subpaths is the cheapest too.
    fn search(&self, from: Node, to: Node, is_allowed: impl Fn(Link) -> bool) -> Option<Path> {
        let (graph, is_allowed) = (self.graph, &is_allowed);
        let pack_weight =
            |cost: u32, tie_breaker: u64| u128::from(cost) << 64 | u128::from(tie_breaker);
        let successors = |&node: &Node| {
            self.instruction_count.update(|count| count + INSTRUCTIONS_PER_NODE);
            graph.links(node).filter(move |&(_, link)| is_allowed(link)).map(
                move |(direction, link)| {
                    let tie_breaker = self.compute_tie_breaker(node, direction, link);
                    (link.to, pack_weight(link.cost.into(), tie_breaker))
                },
            )
        };
        let heuristic = |&node: &Node| pack_weight(graph.min_cost(node, to), 0);
        let (nodes, _) = astar(&from, successors, heuristic, |&node| node == to)?;
        let steps = nodes.array_windows().scan(0, |cost, &[a, b]| {
            let connecting_links = graph.links(a).filter(|(_, link)| link.to == b);
            *cost += u32::from(connecting_links.map(|(_, link)| link.cost).min()?);
            Some((b, *cost))
        });
        Some(Path(std::iter::once((from, 0)).chain(steps).collect()))
    }

    pub fn find_path(&self, from: Node, to: Node) -> Option<Path> {
        self.search(from, to, |_| true)
    }

    /// The cheapest path, if its cost is less than `stride`.
    pub fn find_path_within(&self, from: Node, to: Node, stride: u32) -> Option<Path> {
        let min_cost_via = |node| self.graph.min_cost(from, node) + self.graph.min_cost(node, to);
        let path = self.search(from, to, |link| min_cost_via(link.to) < stride)?;
        (path.cost() < stride).then_some(path)
    }

    /// The farthest node within `stride` on the cheapest path whose links each cost less than
    /// `stride`.
    pub fn find_waypoint(&self, from: Node, to: Node, stride: u32) -> Option<Node> {
        let path = self.search(from, to, |link| u32::from(link.cost) < stride)?;
        path.0.into_iter().rfind(|&(_, cost)| cost < stride).map(|(node, _)| node)
    }

    /// Of several lines, returns the one with the fewest links, then the lowest cost, then the
    /// lowest tie-breaker.
    pub fn find_line_of_sight(&self, from: Node, to: Node) -> Option<Line> {
        let lines = self.graph.links(from).filter_map(|(direction, first_link)| {
            let mut line = Line { direction, links: 0, cost: 0 };
            self.graph.follow_direction(from, direction).find(|link| {
                self.instruction_count.update(|count| count + INSTRUCTIONS_PER_LINK);
                line.links += 1;
                line.cost += u32::from(link.cost);
                link.to == to
            })?;
            Some((line, self.compute_tie_breaker(from, direction, first_link)))
        });
        lines
            .min_by_key(|&(line, tie_breaker)| (line.links, line.cost, tie_breaker))
            .map(|(line, _)| line)
    }
}
