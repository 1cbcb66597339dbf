//! Shortest paths around missing squares, for `toward`.
//!
//! A query whose bounding box has no missing square needs no search. Other queries use a
//! breadth-first search from the target, on 8 by 8 bitboards. A search expands only until it
//! reaches the queried square, and is cached for later queries.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::mem;

use super::{Direction, Square, Terrain};

/// The memory limit of the search cache.
const CACHE_BYTES: usize = 32 << 20;
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// The distance to the target after a step in each direction, compared with the distance before it.
/// `None` for a step to a missing square.
pub type DistanceGradient = [Option<Ordering>; 8];

pub struct Pathfinder {
    /// A summed-area table of the missing squares, indexed by [`Terrain::index`].
    missing_counts: Vec<u32>,
    tiles: Tiles,
    searches: BTreeMap<Square, Search>,
    /// The number of queries that needed a search. It is the clock for LRU eviction.
    query_count: u64,
}

/// The board as 8 by 8 bitboards, padded with a border of empty tiles.
struct Tiles {
    tiles_per_row: usize,
    land: Vec<u64>,
    /// Scratch space for the next frontier. It is all zeros between calls of `Search::advance`.
    next_frontier: Vec<u64>,
}

struct Search {
    /// Two bit planes with a code for each square: 0 if unvisited, otherwise 1 + distance % 3. That
    /// suffices because the distances of neighbours differ by at most 1.
    distance_codes: Vec<[u64; 2]>,
    frontier: Vec<(usize, u64)>,
    code: u8,
    last_used: u64,
}

impl Pathfinder {
    pub fn new(terrain: &Terrain) -> Self {
        let tiles_per_row = usize::from(terrain.width()) / 8 + 3;
        let land = vec![0; tiles_per_row * (usize::from(terrain.height()) / 8 + 3)];
        let mut tiles = Tiles { tiles_per_row, next_frontier: land.clone(), land };
        let mut missing_counts = vec![0; terrain.cell_count()];
        for square in terrain.squares() {
            let [north, west, northwest] = [Direction::N, Direction::W, Direction::Nw]
                .map(|direction| missing_counts[terrain.index(square.neighbour(direction))]);
            missing_counts[terrain.index(square)] =
                north + west - northwest + u32::from(!terrain.exists(square));
            let (tile, bit) = tiles.locate(square);
            tiles.land[tile] |= u64::from(terrain.exists(square)) << bit;
        }
        Self { missing_counts, tiles, searches: BTreeMap::new(), query_count: 0 }
    }

    /// Returns `None` if `to` is unreachable from `from`. Both squares must exist.
    pub fn compute_gradient(
        &mut self,
        terrain: &Terrain,
        from: Square,
        to: Square,
    ) -> Option<DistanceGradient> {
        if self.is_obstacle_free(terrain, terrain.expand_bounds(from, to, 1)) {
            let compare_distance = |next: Square| {
                terrain.contains(next).then(|| next.distance(to).cmp(&from.distance(to)))
            };
            return Some(
                Direction::ALL.map(|direction| compare_distance(from.neighbour(direction))),
            );
        }
        let search_bytes = self.tiles.land.len() * size_of::<[u64; 2]>();
        if self.searches.len() * search_bytes > CACHE_BYTES && !self.searches.contains_key(&to) {
            self.evict_searches();
        }
        let tiles = &mut self.tiles;
        let search = self.searches.entry(to).or_insert_with(|| Search::new(tiles, to));
        self.query_count += 1;
        search.last_used = self.query_count;
        while search.get_code(tiles, from) == 0 {
            if search.frontier.is_empty() {
                return None;
            }
            search.advance(tiles);
        }
        let from_code = search.get_code(tiles, from);
        Some(Direction::ALL.map(|direction| {
            let next = from.neighbour(direction);
            terrain.exists(next).then(|| match search.get_code(tiles, next) {
                code if code == from_code => Ordering::Equal,
                code if code != 0 && code % 3 + 1 == from_code => Ordering::Less,
                _ => Ordering::Greater,
            })
        }))
    }

    /// Evicts the least recently used quarter of the cached searches.
    fn evict_searches(&mut self) {
        let mut timestamps: Vec<_> =
            self.searches.values().map(|search| search.last_used).collect();
        let (_, &mut cutoff, _) = timestamps.select_nth_unstable(self.searches.len() / 4);
        self.searches.retain(|_, search| search.last_used > cutoff);
    }

    fn is_obstacle_free(&self, terrain: &Terrain, [first, last]: [Square; 2]) -> bool {
        let sum = |x, y| self.missing_counts[terrain.index(Square::new(x, y))];
        sum(last.x, last.y) + sum(first.x - 1, first.y - 1)
            == sum(first.x - 1, last.y) + sum(last.x, first.y - 1)
    }
}

impl Tiles {
    /// Returns the tile index and bit index of `square`.
    #[inline]
    fn locate(&self, square: Square) -> (usize, usize) {
        let (x, y) = (usize::from(square.x), usize::from(square.y));
        ((y / 8 + 1) * self.tiles_per_row + x / 8 + 1, y % 8 * 8 + x % 8)
    }
}

impl Search {
    fn new(tiles: &Tiles, target: Square) -> Self {
        let (tile, bit) = tiles.locate(target);
        let mut distance_codes = vec![[0; 2]; tiles.land.len()];
        distance_codes[tile][0] = 1 << bit;
        Self { distance_codes, frontier: vec![(tile, 1 << bit)], code: 1, last_used: 0 }
    }

    #[inline]
    fn get_code(&self, tiles: &Tiles, square: Square) -> u8 {
        let (tile, bit) = tiles.locate(square);
        let [low, high] = self.distance_codes[tile].map(|plane| (plane >> bit) as u8 & 1);
        low | high << 1
    }

    /// Expands the frontier by one step.
    fn advance(&mut self, tiles: &mut Tiles) {
        self.code = self.code % 3 + 1;
        let planes = [self.code & 1, self.code >> 1].map(|bit| u64::from(bit).wrapping_neg());
        let frontier_length = self.frontier.len();
        for index in 0..frontier_length {
            let (tile, bits) = self.frontier[index];
            let widened = bits | (bits & !EAST_EDGE) << 1 | (bits & !WEST_EDGE) >> 1;
            let columns = [
                (tile - 1, (bits & WEST_EDGE) << 7),
                (tile, widened),
                (tile + 1, (bits & EAST_EDGE) >> 7),
            ];
            for (tile, bits) in columns.into_iter().filter(|&(_, bits)| bits != 0) {
                let rows = [
                    (tile - tiles.tiles_per_row, bits << 56),
                    (tile, bits | bits << 8 | bits >> 8),
                    (tile + tiles.tiles_per_row, bits >> 56),
                ];
                for (tile, bits) in rows {
                    let [low, high] = &mut self.distance_codes[tile];
                    let discovered = bits & tiles.land[tile] & !(*low | *high);
                    if discovered != 0 {
                        *low |= discovered & planes[0];
                        *high |= discovered & planes[1];
                        if tiles.next_frontier[tile] == 0 {
                            self.frontier.push((tile, 0));
                        }
                        tiles.next_frontier[tile] |= discovered;
                    }
                }
            }
        }
        self.frontier.drain(..frontier_length);
        for (tile, bits) in &mut self.frontier {
            *bits = mem::take(&mut tiles.next_frontier[*tile]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn compute_distances(terrain: &Terrain, to: Square) -> BTreeMap<Square, u32> {
        let mut distances = BTreeMap::from([(to, 0)]);
        let mut queue = VecDeque::from([to]);
        while let Some(square) = queue.pop_front() {
            for next in square.neighbours() {
                if terrain.exists(next) && !distances.contains_key(&next) {
                    distances.insert(next, distances[&square] + 1);
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    #[test]
    fn gradients_match_a_reference_breadth_first_search() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for missing_ratio in [0.0, 0.01, 0.2, 0.5, 0.6].repeat(8) {
            let mut terrain = Terrain::new(rng.random_range(1..34), rng.random_range(1..34));
            terrain
                .squares()
                .for_each(|square| terrain.set_exists(square, !rng.random_bool(missing_ratio)));
            let land: Vec<_> = terrain.squares().filter(|&square| terrain.exists(square)).collect();
            let mut pathfinder = Pathfinder::new(&terrain);
            for &to in land.iter().step_by(61) {
                let distances = compute_distances(&terrain, to);
                for &from in &land {
                    let expected_gradient = |distance| {
                        Direction::ALL.map(|direction| {
                            distances.get(&from.neighbour(direction)).map(|next| next.cmp(distance))
                        })
                    };
                    assert_eq!(
                        pathfinder.compute_gradient(&terrain, from, to),
                        distances.get(&from).map(expected_gradient),
                        "{from} to {to}"
                    );
                }
            }
        }
    }
}
