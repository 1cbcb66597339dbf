//! The static layer: floor, walls, pillars, links and goals.

use glam::Vec2;

use super::NodeLayout;
use super::sprites::SPRITES;
use crate::engine::Side;
use crate::games::kanonball::scenario::{Grid, Tile};
use crate::games::kanonball::{Graph, Kanonball, Node, Scenario};
use crate::render::{Colour, Point, Quad, ScenePresentation};

const PATH_COLOUR: Colour = [146, 134, 116, 255];
const PATH_BORDER_COLOUR: Colour = [96, 86, 80, 255];
const LINK_COLOUR: Colour = [255, 248, 230, 44];

pub fn build_quads(arena: &Scenario) -> Vec<Quad> {
    let (node_layout, graph, grid) =
        (NodeLayout::get_or_compute(arena), arena.graph(), arena.floor.grid.as_ref());
    let mut quads = build_tiles(node_layout, grid);
    let build_lines = |links: &[[Node; 2]], width, colour| -> Vec<_> {
        let line = |&[a, b]: &[Node; 2]| {
            Quad::line(
                node_layout.position(a).into(),
                node_layout.position(b).into(),
                width,
                colour,
            )
        };
        links.iter().map(line).collect()
    };
    let explicit_links: Vec<_> =
        arena.floor.explicit_links.iter().map(|&(ends, ..)| ends).collect();
    for (width, colour) in [(0.44, PATH_BORDER_COLOUR), (0.34, PATH_COLOUR)] {
        quads.extend(build_lines(&explicit_links, width, colour));
    }
    quads.extend(build_lines(&list_links(graph), 0.035, LINK_COLOUR));
    let size = if grid.is_some() { 0.3 } else { 0.95 };
    quads.extend(
        graph
            .nodes()
            .map(|node| Quad::new(SPRITES.pad, node_layout.position(node).into()).scaled(size)),
    );
    for side in Side::BOTH {
        let Some(position) = arena.goal(side).map(|node| node_layout.position(node).into()) else {
            continue;
        };
        quads.push(
            Quad::new(SPRITES.disc, position)
                .scaled(1.3)
                .tinted(Kanonball::SIDE_COLOURS[side])
                .faded(0.45),
        );
        quads.push(Quad::new(SPRITES.goals[side], position).scaled(1.1).translated(0.0, -0.1));
    }
    quads
}

fn list_links(graph: &Graph) -> Vec<[Node; 2]> {
    let directed_links =
        graph.nodes().flat_map(|a| graph.links(a).map(move |(_, link)| [a, link.to]));
    directed_links.filter(|[a, b]| a < b).collect()
}

/// Fills the layout with wall tiles, then draws the floor of `grid` over them.
fn build_tiles(node_layout: &NodeLayout, grid: Option<&Grid>) -> Vec<Quad> {
    let [width, height] = node_layout.size.to_array().map(|side| side as i16);
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let centre = |square: [i16; 2]| square.map(|coordinate| f32::from(coordinate) + 0.5);
    let mut quads: Vec<_> = squares.map(|square| Quad::new(SPRITES.wall, centre(square))).collect();
    for (y, row) in (0..).zip(grid.iter().flat_map(|grid| &grid.rows)) {
        for (x, &tile) in (0..).zip(row).filter(|(_, tile)| **tile != Tile::Wall) {
            let position: Point = (node_layout.origin + Vec2::new(x as f32, y as f32)).into();
            quads.push(Quad::new(SPRITES.floor[(x + y) % 2], position));
            quads.extend((tile == Tile::Pillar).then(|| Quad::new(SPRITES.pillar, position)));
        }
    }
    quads
}
