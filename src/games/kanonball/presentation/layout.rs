//! Computes the drawing position of each node.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

use crate::games::kanonball::scenario::{Floor, Grid};
use crate::games::kanonball::{Graph, Node, Scenario};

/// The typical length of a link, in squares, in an arena without a grid.
const SPACING: f32 = 1.6;
/// The distance from the outermost nodes to the edge: half a square, plus a wall.
const MARGIN: f32 = 1.5;
const MAX_SIDE: f32 = 512.0;

#[derive(Debug)]
pub struct NodeLayout {
    pub size: Vec2,
    /// The drawing position of the file's coordinates (0, 0).
    pub origin: Vec2,
    positions: Vec<Vec2>,
}

impl NodeLayout {
    pub fn get_or_compute(arena: &Scenario) -> &Self {
        arena.floor.node_layout.get_or_init(|| Self::new(&arena.floor))
    }

    pub fn position(&self, node: Node) -> Vec2 {
        self.positions[node.index()]
    }

    fn new(floor: &Floor) -> Self {
        let graph = &floor.graph;
        let cells = floor.grid.iter().flat_map(Grid::nodes);
        let cells =
            cells.filter_map(|cell| Some((graph.find_node(Grid::name(cell))?, to_vector(cell))));
        let explicit =
            floor.fixed_positions.iter().map(|(&node, &point)| (node, Vec2::from(point)));
        let mut pinned = BTreeMap::new();
        pinned.extend(explicit.chain(cells));
        let unit = if floor.grid.is_some() { 1.0 } else { compute_median_length(graph, &pinned) };
        pinned.values_mut().for_each(|position| *position /= unit);

        let mut positions = compute_initial_positions(graph, &pinned);
        let free: Vec<_> = graph.nodes().filter(|node| !pinned.contains_key(node)).collect();
        relax_positions(graph, &free, &mut positions);
        separate_overlaps(&free, &pinned, &mut positions);

        let corners = floor.grid.iter().flat_map(|grid| [Vec2::ZERO, to_vector(grid.size()) - 1.0]);
        let points = corners.chain(positions.iter().copied());
        let min = points.clone().fold(Vec2::MAX, Vec2::min);
        let extent = points.map(|point| point - min).fold(Vec2::ZERO, Vec2::max);
        let scale = if floor.grid.is_some() { 1.0 } else { SPACING };
        let scale = scale.min(MAX_SIDE / extent.max_element());
        let transform = |position: Vec2| (position - min) * scale + MARGIN;
        Self {
            size: (extent * scale + 2.0 * MARGIN).ceil(),
            origin: transform(Vec2::ZERO),
            positions: positions.into_iter().map(transform).collect(),
        }
    }
}

fn to_vector(coordinates: [i16; 2]) -> Vec2 {
    coordinates.map(f32::from).into()
}

/// The median length of the links between `pinned` nodes. Dividing by it makes the layout's unit
/// irrelevant.
fn compute_median_length(graph: &Graph, pinned: &BTreeMap<Node, Vec2>) -> f32 {
    let lengths = pinned.iter().flat_map(|(&node, &from)| {
        let ends = graph.links(node).filter_map(|(_, link)| pinned.get(&link.to));
        ends.map(move |&to| (to - from).abs().max_element())
    });
    let mut lengths: Vec<_> = lengths.filter(|length| *length > 0.001).collect();
    lengths.sort_by(f32::total_cmp);
    lengths.get(lengths.len() / 2).copied().unwrap_or(1.0)
}

/// Positions each node, breadth-first, one step in its link's direction from the first positioned
/// neighbour.
fn compute_initial_positions(graph: &Graph, pinned: &BTreeMap<Node, Vec2>) -> Vec<Vec2> {
    let mut positions: Vec<_> = graph.nodes().map(|node| pinned.get(&node).copied()).collect();
    let mut queue: VecDeque<_> = pinned.iter().map(|(&node, &position)| (node, position)).collect();
    for first in graph.nodes() {
        if queue.is_empty() && positions[first.index()].is_none() {
            queue.push_back((first, *positions[first.index()].insert(Vec2::ZERO)));
        }
        while let Some((node, position)) = queue.pop_front() {
            for (direction, link) in graph.links(node) {
                if let slot @ None = &mut positions[link.to.index()] {
                    queue.push_back((
                        link.to,
                        *slot.insert(position + to_vector(direction.offset())),
                    ));
                }
            }
        }
    }
    positions.into_iter().flatten().collect()
}

/// Iteratively moves each `free` node to the mean of the positions that its links' directions
/// imply. A link may stretch, but not shrink below one step.
fn relax_positions(graph: &Graph, free: &[Node], positions: &mut [Vec2]) {
    const MAX_NODE_UPDATES: usize = 400_000;
    for _ in 0..(MAX_NODE_UPDATES / free.len().max(1)).min(1000) {
        for &node in free {
            let (position, mut sum, mut count) = (positions[node.index()], Vec2::ZERO, 0.0);
            for (direction, link) in graph.links(node) {
                let (offset, neighbour) =
                    (to_vector(direction.offset()), positions[link.to.index()]);
                let steps = (offset.dot(neighbour - position) / offset.length_squared()).max(1.0);
                sum += neighbour - offset * steps;
                count += 1.0;
            }
            if count > 0.0 {
                positions[node.index()] = sum / count;
            }
        }
    }
}

/// Moves overlapping `free` nodes apart along a spiral.
fn separate_overlaps(free: &[Node], pinned: &BTreeMap<Node, Vec2>, positions: &mut [Vec2]) {
    const GOLDEN_ANGLE: f32 = 2.4;
    let quantize =
        |position: Vec2| (2.0 * position).round().to_array().map(|coordinate| coordinate as i32);
    let mut occupancy: BTreeMap<_, f32> =
        pinned.values().map(|&position| (quantize(position), 1.0)).collect();
    for node in free {
        let position = &mut positions[node.index()];
        let overlap_count = occupancy.entry(quantize(*position)).or_default();
        *position += Vec2::from_angle(*overlap_count * GOLDEN_ANGLE) * 0.55 * overlap_count.sqrt();
        *overlap_count += 1.0;
    }
}
