//! Board coordinates.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::Direction;

/// A 1-based position: `x` increases eastward and `y` southward. Squares sort in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    pub y: u16,
    pub x: u16,
}

impl Square {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn neighbour(self, direction: Direction) -> Self {
        let [dx, dy] = direction.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().map(move |direction| self.neighbour(direction))
    }

    /// The Chebyshev distance: the number of steps on a board without obstacles.
    #[inline]
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
