//! The shape of the board.

use super::Square;

/// A rectangle of squares, some of them missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    width: u16,
    height: u16,
    /// Whether each square exists, indexed by [`Self::index`].
    land: Vec<bool>,
}

impl Terrain {
    /// Creates a terrain with no missing square.
    pub fn new(width: u16, height: u16) -> Self {
        let cell_count = (usize::from(width) + 2) * (usize::from(height) + 2);
        let mut terrain = Self { width, height, land: vec![false; cell_count] };
        terrain.squares().for_each(|square| terrain.set_exists(square, true));
        terrain
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// The length of an array indexed by [`Self::index`].
    pub fn cell_count(&self) -> usize {
        self.land.len()
    }

    /// The array index of `square`, which must be inside the rectangle or adjacent to it.
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        usize::from(square.y) * (usize::from(self.width) + 2) + usize::from(square.x)
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        (1..=self.width).contains(&square.x) && (1..=self.height).contains(&square.y)
    }

    #[inline]
    pub fn exists(&self, square: Square) -> bool {
        self.contains(square) && self.land[self.index(square)]
    }

    /// Returns the square at (`x`, `y`), or `None` if it is missing or out of bounds.
    #[inline]
    pub fn find_square(&self, x: i64, y: i64) -> Option<Square> {
        Some(Square::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&square| self.exists(square))
    }

    /// `square` must be in the rectangle.
    pub fn set_exists(&mut self, square: Square, exists: bool) {
        let index = self.index(square);
        self.land[index] = exists;
    }

    /// The image of `square` under a 180° rotation of the board.
    pub fn rotate_180(&self, square: Square) -> Square {
        Square::new(self.width + 1 - square.x, self.height + 1 - square.y)
    }

    /// All squares of the rectangle, missing ones included, in row-major order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        iterate_rectangle([Square::new(1, 1), Square::new(self.width, self.height)])
    }

    /// The corners of the bounding box of `a` and `b`, expanded by `range` and clipped to the
    /// board.
    #[inline]
    pub fn expand_bounds(&self, a: Square, b: Square, range: u16) -> [Square; 2] {
        let lower_bound = |a: u16, b: u16| a.min(b).saturating_sub(range).max(1);
        let upper_bound = |a: u16, b: u16, limit| a.max(b).saturating_add(range).min(limit);
        [
            Square::new(lower_bound(a.x, b.x), lower_bound(a.y, b.y)),
            Square::new(upper_bound(a.x, b.x, self.width), upper_bound(a.y, b.y, self.height)),
        ]
    }

    /// The existing squares within `range` of `centre`, in row-major order.
    pub fn iterate_squares_within(
        &self,
        centre: Square,
        range: u16,
    ) -> impl Iterator<Item = Square> {
        iterate_rectangle(self.expand_bounds(centre, centre, range))
            .filter(|&square| self.exists(square))
    }

    /// A copy in which the squares that are unreachable from `start` are missing.
    pub fn find_connected_component(&self, start: Square) -> Self {
        let mut reached = Self { land: vec![false; self.cell_count()], ..*self };
        let mut stack = Vec::from_iter(self.exists(start).then_some(start));
        reached.set_exists(start, self.exists(start));
        while let Some(square) = stack.pop() {
            for next in square.neighbours() {
                if self.exists(next) && !reached.exists(next) {
                    reached.set_exists(next, true);
                    stack.push(next);
                }
            }
        }
        reached
    }
}

fn iterate_rectangle([first, last]: [Square; 2]) -> impl Iterator<Item = Square> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Square::new(x, y)))
}
