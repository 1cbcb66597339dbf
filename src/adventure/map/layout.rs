//! A grid layout of the visited rooms. A room keeps its cell as the map grows.

use std::collections::HashMap;

use super::COMPASS;
use crate::adventure::state::View;
use crate::adventure::world::RoomId;

/// The offset east and south of the start room, in cells.
pub type Cell = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// In the order in which they were first entered.
    pub tiles: Vec<Tile>,
    /// The index of the tile of the player's room.
    pub current_tile_index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub room: RoomId,
    pub name: String,
    pub cell: Cell,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub name: String,
    /// The index of the destination's tile, or `None` if it is unvisited.
    pub to: Option<usize>,
    /// Whether the player currently lacks one of its keys.
    pub is_locked: bool,
}

impl Layout {
    pub(in crate::adventure) fn new(view: View) -> Self {
        let View { world, state, .. } = view;
        let mut grid = Grid::default();
        let mut positions = vec![(world.start, grid.allocate_near((0, 0)))];
        let mut tile_indices = vec![None; world.rooms.len()];
        tile_indices[world.start.0] = Some(0);
        for &(from, to) in &state.first_visits {
            let (x, y) = positions[tile_indices[from.0].unwrap_or(0)].1;
            let exits = world[from].exits.iter().filter(|exit| exit.to == to);
            let (east, south) =
                exits.filter_map(|it| find_offset(&it.name)).next().unwrap_or_default();
            tile_indices[to.0] = Some(positions.len());
            positions.push((to, grid.allocate_near((x + east, y + south))));
        }
        let tiles = positions.into_iter().map(|(room, cell)| {
            let view = view.with_room(room);
            let links = view.list_exits().map(|exit| Link {
                name: exit.name.to_owned(),
                to: tile_indices[exit.to.0],
                is_locked: !view.are_available(exit.keys),
            });
            Tile { room, name: world[room].name.clone(), cell, links: links.collect() }
        });
        Self { tiles: tiles.collect(), current_tile_index: tile_indices[view.room.0].unwrap_or(0) }
    }
}

fn find_offset(exit: &str) -> Option<Cell> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(exit);
    COMPASS
        .iter()
        .find(|it| is_named(it.name) || is_named(it.abbreviation))
        .map(|direction| direction.offset)
}

/// The occupied cells, each with the radius inside which all cells are known to be occupied.
#[derive(Default)]
struct Grid(HashMap<Cell, i32>);

impl Grid {
    fn allocate_near(&mut self, preferred: Cell) -> Cell {
        let mut radius = self.0.get(&preferred).copied().unwrap_or(0);
        let cell = loop {
            if let Some(free_cell) =
                list_ring_cells(preferred, radius).find(|cell| !self.0.contains_key(cell))
            {
                break free_cell;
            }
            radius += 1;
        };
        self.0.insert(cell, 0);
        self.0.insert(preferred, radius);
        cell
    }
}

/// Returns the cells at Manhattan distance `radius` from the center, those on its axes first.
fn list_ring_cells((x, y): Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (0..radius.max(1)).flat_map(move |across| {
        let along = radius - across;
        [(along, across), (-across, along), (-along, -across), (across, -along)]
            .map(|(east, south)| (x + east, y + south))
    })
}
