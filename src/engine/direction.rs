//! The eight compass directions.

use serde::{Deserialize, Serialize};

/// A compass direction. North is toward lower `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[serde(alias = "N")]
    N,
    #[serde(alias = "NE")]
    Ne,
    #[serde(alias = "E")]
    E,
    #[serde(alias = "SE")]
    Se,
    #[serde(alias = "S")]
    S,
    #[serde(alias = "SW")]
    Sw,
    #[serde(alias = "W")]
    W,
    #[serde(alias = "NW")]
    Nw,
}

impl Direction {
    pub const ALL: [Self; 8] =
        [Self::N, Self::Ne, Self::E, Self::Se, Self::S, Self::Sw, Self::W, Self::Nw];
    pub const NAMES: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

    /// The change of `x` and `y` in one step.
    #[inline]
    pub fn offset(self) -> [i16; 2] {
        [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]][self as usize]
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    #[inline]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name().as_bytes() == name)
    }

    pub fn opposite(self) -> Self {
        self.rotate_clockwise(4)
    }

    /// This direction rotated clockwise by `eighths` times 45 degrees.
    pub fn rotate_clockwise(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths % 8) % 8]
    }
}
