//! The visibility mask of a race.

use super::{Square, Terrain};

/// A bitset of the visible squares, in row-major order.
#[derive(Debug, Default)]
pub struct Sight {
    words_per_row: usize,
    bits: Vec<u64>,
}

impl Sight {
    /// Replaces the set with the squares within `range` of any of `sources`.
    pub fn recompute(
        &mut self,
        terrain: &Terrain,
        range: u32,
        sources: impl Iterator<Item = Square>,
    ) {
        self.words_per_row = usize::from(terrain.width()) / 64 + 1;
        self.bits.clear();
        self.bits.resize(self.words_per_row * (usize::from(terrain.height()) + 1), 0);
        for source in sources.filter(|&source| terrain.contains(source)) {
            let [first, last] = terrain.expand_bounds(source, source, range as u16);
            let (west, east) = (usize::from(first.x), usize::from(last.x));
            for word_index in west / 64..=east / 64 {
                let west_mask = u64::MAX << west.saturating_sub(word_index * 64);
                let east_mask = u64::MAX >> (word_index * 64 + 63).saturating_sub(east);
                for y in first.y..=last.y {
                    self.bits[usize::from(y) * self.words_per_row + word_index] |=
                        west_mask & east_mask;
                }
            }
        }
    }

    /// `square` must be on the board.
    pub fn contains(&self, square: Square) -> bool {
        let (x, y) = (usize::from(square.x), usize::from(square.y));
        self.bits[y * self.words_per_row + x / 64] >> (x % 64) & 1 != 0
    }

    /// Calls `visit` for each visible square, in row-major order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Square)) {
        for (y, row) in self.bits.chunks(self.words_per_row).enumerate() {
            for (word_index, mut bits) in row.iter().copied().enumerate() {
                while bits != 0 {
                    visit(Square::new(
                        (word_index * 64) as u16 + bits.trailing_zeros() as u16,
                        y as u16,
                    ));
                    bits &= bits - 1;
                }
            }
        }
    }
}
