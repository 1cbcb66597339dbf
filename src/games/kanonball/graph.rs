//! The arena's graph: named nodes, with at most one weighted link in each direction.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use pathfinding::prelude::dijkstra_reach;

use crate::engine::Direction;

pub type Name = Arc<str>;

const LANDMARK_COUNT: usize = 8;

/// An index into the graph's sorted node names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(super) u16);

impl Node {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub to: Node,
    pub cost: u16,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LinkError {
    #[error("{node:?} is linked to itself")]
    SelfLoop { node: Name },
    #[error(
        "{node:?} has two links in the direction {}: the other leads to {existing_target:?}",
        direction.name().to_uppercase()
    )]
    DuplicateDirection { node: Name, direction: Direction, existing_target: Name },
}

#[derive(Debug)]
pub struct Graph {
    names: Vec<Name>,
    links: Vec<[Option<Link>; 8]>,
    /// For each node, its distance from each landmark, for the ALT heuristic of A*. Computed
    /// lazily.
    landmark_distances: OnceLock<Vec<[u32; LANDMARK_COUNT]>>,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.links == other.links
    }
}

impl Graph {
    /// Small enough that a search of the whole graph fits in a brain's instruction budget.
    pub const MAX_NODES: usize = 40_000;

    /// Creates a graph without links. Returns `None` for more than [`Self::MAX_NODES`] names.
    pub(super) fn new(names: BTreeSet<&str>) -> Option<Self> {
        (names.len() <= Self::MAX_NODES).then(|| Self {
            links: vec![[None; 8]; names.len()],
            names: names.into_iter().map(Name::from).collect(),
            landmark_distances: OnceLock::new(),
        })
    }

    /// Adds a bidirectional link that leaves `from` in `direction`.
    pub(super) fn add_link(
        &mut self,
        [from, to]: [Node; 2],
        cost: u16,
        direction: Direction,
    ) -> Result<(), LinkError> {
        if from == to {
            return Err(LinkError::SelfLoop { node: self.name(from).clone() });
        }
        let ends = [(from, direction, to), (to, direction.opposite(), from)];
        for (node, direction, _) in ends {
            if let Some(link) = self.link(node, direction) {
                let [node, existing_target] = [node, link.to].map(|node| self.name(node).clone());
                return Err(LinkError::DuplicateDirection { node, direction, existing_target });
            }
        }
        for (node, direction, to) in ends {
            self.links[node.index()][direction as usize] = Some(Link { to, cost });
        }
        Ok(())
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        (0..self.names.len() as u16).map(Node)
    }

    pub fn contains(&self, node: Node) -> bool {
        node.index() < self.names.len()
    }

    pub fn name(&self, node: Node) -> &Name {
        &self.names[node.index()]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    pub fn find_node(&self, name: impl AsRef<[u8]>) -> Option<Node> {
        let found =
            self.names.binary_search_by(|candidate| candidate.as_bytes().cmp(name.as_ref()));
        found.ok().map(|index| Node(index as u16))
    }

    #[inline]
    pub fn link(&self, node: Node, direction: Direction) -> Option<Link> {
        self.links[node.index()][direction as usize]
    }

    #[inline]
    pub fn links(&self, node: Node) -> impl Iterator<Item = (Direction, Link)> {
        let links = Direction::ALL.into_iter().zip(&self.links[node.index()]);
        links.filter_map(|(direction, link)| Some((direction, (*link)?)))
    }

    /// The successive links from `from` in `direction`. On a cycle, stops before returning to
    /// `from`.
    pub fn follow_direction(&self, from: Node, direction: Direction) -> impl Iterator<Item = Link> {
        let next = move |link: &Link| self.link(link.to, direction);
        std::iter::successors(self.link(from, direction), next)
            .take_while(move |link| link.to != from)
    }

    /// The direction and destination of the next hop of a ball at `node`. The ball reflects if
    /// there is no link along `heading`. Returns `None` if it cannot move.
    pub fn find_next_hop(&self, node: Node, heading: Direction) -> Option<(Direction, Node)> {
        let try_direction = |direction| Some((direction, self.link(node, direction)?.to));
        let is_diagonal = !heading.offset().contains(&0);
        let right_angle_hop = try_direction(heading.rotate_clockwise(2))
            .xor(try_direction(heading.rotate_clockwise(6)))
            .filter(|_| is_diagonal);
        try_direction(heading).or(right_angle_hop).or(try_direction(heading.opposite()))
    }

    /// Each node reachable from `from` with its path cost, in ascending order of cost.
    pub fn iterate_reachable(&self, from: Node) -> impl Iterator<Item = (Node, u32)> {
        let successors =
            |&node: &Node| self.links(node).map(|(_, link)| (link.to, link.cost.into()));
        dijkstra_reach(&from, successors).map(|reached| (reached.node, reached.total_cost))
    }

    /// A lower bound on the cost of a path between `a` and `b`.
    #[inline]
    pub fn min_cost(&self, a: Node, b: Node) -> u32 {
        let landmark_distances =
            self.landmark_distances.get_or_init(|| self.compute_landmark_distances());
        let pairs = landmark_distances[a.index()].iter().zip(&landmark_distances[b.index()]);
        pairs.map(|(a, b)| a.abs_diff(*b)).fold(0, u32::max)
    }

    /// Selects each landmark as the node farthest from the previous landmarks.
    fn compute_landmark_distances(&self) -> Vec<[u32; LANDMARK_COUNT]> {
        let mut landmark_distances = vec![[0; LANDMARK_COUNT]; self.names.len()];
        for landmark_index in 0..LANDMARK_COUNT {
            let nearest_landmark_distance = |node: &Node| {
                landmark_distances[node.index()][..landmark_index].iter().min().copied()
            };
            let landmark =
                self.nodes().max_by_key(nearest_landmark_distance).expect("a search has a node");
            self.iterate_reachable(landmark)
                .for_each(|(node, cost)| landmark_distances[node.index()][landmark_index] = cost);
        }
        landmark_distances
    }
}
