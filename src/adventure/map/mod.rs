//! Maps: a grid of the rooms seen so far, that grid as text, and the whole world as DOT.

mod dot;
mod label;
mod layout;
mod text;

pub use dot::render_dot;
pub use layout::{Cell, Layout, Link, Tile};
pub(super) use text::render_text;

/// A compass direction and its offset on the grid.
pub(super) struct Direction {
    pub name: &'static str,
    pub abbreviation: &'static str,
    offset: Cell,
}

const fn define_direction(
    name: &'static str,
    abbreviation: &'static str,
    x: i32,
    y: i32,
) -> Direction {
    Direction { name, abbreviation, offset: (x, y) }
}

pub(super) const COMPASS: &[Direction] = &[
    define_direction("east", "e", 1, 0),
    define_direction("south", "s", 0, 1),
    define_direction("west", "w", -1, 0),
    define_direction("north", "n", 0, -1),
    define_direction("southeast", "se", 1, 1),
    define_direction("southwest", "sw", -1, 1),
    define_direction("northeast", "ne", 1, -1),
    define_direction("northwest", "nw", -1, -1),
    define_direction("down", "d", 0, 1),
    define_direction("up", "u", 0, -1),
];
