//! A spatial index from squares to entities.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::engine::Side;
use crate::games::war::{ResolvedScenario, Square};

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub fixed: Option<Entity>,
    pub unit: Option<(Side, Entity)>,
}

/// Accepts as an index any square on the board or adjacent to it.
#[derive(Resource)]
pub struct Grid {
    resolved: Arc<ResolvedScenario>,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn new(resolved: Arc<ResolvedScenario>) -> Self {
        Self { cells: vec![Cell::default(); resolved.terrain().cell_count()], resolved }
    }

    /// Whether `square` exists and holds no unit.
    pub fn is_free(&self, square: Square) -> bool {
        self.resolved.terrain().exists(square) && self[square].unit.is_none()
    }

    /// The unit on `square`, if it is an enemy of `race`.
    pub fn find_enemy(&self, square: Square, race: Side) -> Option<Entity> {
        self[square].unit.filter(|(side, _)| *side != race).map(|(_, unit)| unit)
    }

    /// Whether an enemy of `race` is within `range` of `centre`. Faster than iterating over the
    /// squares.
    pub fn has_enemy_near(&self, centre: Square, range: u16, race: Side) -> bool {
        let terrain = self.resolved.terrain();
        let [first, last] = terrain.expand_bounds(centre, centre, range);
        let index = |x, y| terrain.index(Square::new(x, y));
        let row = |y| &self.cells[index(first.x, y)..=index(last.x, y)];
        let is_enemy = |cell: &Cell| cell.unit.is_some_and(|(side, _)| side != race);
        (first.y..last.y + 1).any(|y| row(y).iter().any(is_enemy))
    }
}

impl Index<Square> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, square: Square) -> &Cell {
        &self.cells[self.resolved.terrain().index(square)]
    }
}

impl IndexMut<Square> for Grid {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut Cell {
        &mut self.cells[self.resolved.terrain().index(square)]
    }
}
