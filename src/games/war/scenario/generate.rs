//! The random map generator. Its maps are connected and have 180° rotational symmetry.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{MAX_SIDE, Map, Token};
use crate::engine::Side;
use crate::games::war::{BuildingKind, Direction, Rule, Square, Terrain, UnitKind};

/// The side length for which the defaults below apply. Other sizes scale them by area.
const DEFAULT_SIDE: u32 = 32;
const DEFAULT_RESOURCE_SQUARES: u32 = 120;
const DEFAULT_PATCHES: u32 = 3;
/// The radius around a hall that contains its starting resources and no missing square.
const BASE_RADIUS: u16 = 3;
const BASE_RESOURCE_SQUARES: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeneratorConfig {
    pub width: u16,
    pub height: u16,
    /// The total for both halves. An odd number is rounded down.
    pub resource_squares: Option<u32>,
    /// The number of patches of missing squares in each half.
    pub patches: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error("resource_squares must be at most {max} on a {width} by {height} board, got {count}")]
pub(super) struct ResourceCountError {
    width: u16,
    height: u16,
    max: u32,
    count: u32,
}

impl Default for GeneratorConfig {
    fn default() -> Self {
        Self {
            width: DEFAULT_SIDE as u16,
            height: DEFAULT_SIDE as u16,
            resource_squares: None,
            patches: None,
        }
    }
}

impl GeneratorConfig {
    pub const RULES: [Rule; 4] = [
        Rule {
            key: "width",
            range: 12..=MAX_SIDE as u32,
            description: "the board's width in squares",
        },
        Rule {
            key: "height",
            range: 12..=MAX_SIDE as u32,
            description: "the board's height in squares",
        },
        Rule {
            key: "resource_squares",
            range: 0..=1 << 17,
            description: "the total number of resource squares",
        },
        Rule {
            key: "patches",
            range: 0..=10_000,
            description: "the number of patches of missing squares in each half",
        },
    ];

    pub(super) fn set(&mut self, rule: &Rule, value: u32) {
        match rule.key {
            "width" => self.width = value as u16,
            "height" => self.height = value as u16,
            "patches" => self.patches = Some(value),
            _ => self.resource_squares = Some(value),
        }
    }

    fn area(&self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    fn scale_by_area(&self, default_value: u32) -> u32 {
        (default_value * self.area()).div_ceil(DEFAULT_SIDE * DEFAULT_SIDE)
    }

    pub(super) fn validate(&self) -> Result<(), ResourceCountError> {
        let (width, height, max) = (self.width, self.height, self.area() / 3);
        match self.resource_squares {
            Some(count) if count > max => Err(ResourceCountError { width, height, max, count }),
            _ => Ok(()),
        }
    }

    pub fn generate(&self, seed: u64) -> Map {
        let rng =
            Xoshiro256PlusPlus::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(b"board", seed));
        let mut generator = MapGenerator { map: Map::new(self.width, self.height), rng };
        let [x, y] = [self.width, self.height].map(|side| {
            let inset =
                |default_value: u32| (default_value * u32::from(side) / DEFAULT_SIDE).max(3) as u16;
            generator.rng.random_range(inset(4)..=inset(10))
        });
        let hall = Square::new(x, y);
        generator.remove_patches(hall, self.patches.unwrap_or(self.scale_by_area(DEFAULT_PATCHES)));
        generator.place_starting_pieces(hall);
        let default_count =
            self.scale_by_area(DEFAULT_RESOURCE_SQUARES).max(2 * BASE_RESOURCE_SQUARES);
        generator.scatter_resources(hall, self.resource_squares.unwrap_or(default_count) / 2);
        generator.map
    }
}

/// Applies each change to a square and to its image under a 180° rotation.
struct MapGenerator {
    map: Map,
    rng: Xoshiro256PlusPlus,
}

impl MapGenerator {
    fn insert_symmetric(&mut self, square: Square, token: Token) {
        self.map.insert(square, token, None);
        self.map.insert(self.map.terrain.rotate_180(square), token.to_opposite_race(), None);
    }

    fn choose_square(&mut self) -> Square {
        let terrain = &self.map.terrain;
        Square::new(
            self.rng.random_range(1..=terrain.width()),
            self.rng.random_range(1..=terrain.height()),
        )
    }

    /// Grows a 4-connected cluster of at most `size` squares from `start`. Some may be out of
    /// bounds.
    fn grow_cluster(&mut self, start: Square, size: usize) -> Vec<Square> {
        let mut cluster = vec![start];
        for _ in 0..3 * size {
            let from = *cluster.choose(&mut self.rng).unwrap_or(&start);
            let next = from.neighbour(Direction::ALL[2 * self.rng.random_range(0..4)]);
            if cluster.len() < size && !cluster.contains(&next) {
                cluster.push(next);
            }
        }
        cluster
    }

    /// Removes `patch_count` patches. Retries with fewer until the halls are connected and more
    /// than half of the squares remain.
    fn remove_patches(&mut self, hall: Square, mut patch_count: u32) {
        let halls = [hall, self.map.terrain.rotate_180(hall)];
        loop {
            let mut terrain: Terrain = self.map.terrain.clone();
            for _ in 0..patch_count {
                let (start, size) = (self.choose_square(), self.rng.random_range(8..=20));
                for square in self.grow_cluster(start, size) {
                    if terrain.contains(square)
                        && halls.iter().all(|hall| hall.distance(square) > BASE_RADIUS)
                    {
                        terrain.set_exists(square, false);
                        terrain.set_exists(terrain.rotate_180(square), false);
                    }
                }
            }
            let terrain = terrain.find_connected_component(hall);
            let missing_count = terrain.squares().filter(|&square| !terrain.exists(square)).count();
            if terrain.exists(halls[1]) && 2 * missing_count < terrain.squares().count() {
                self.map.terrain = terrain;
                return;
            }
            patch_count = patch_count * 3 / 4;
        }
    }

    fn place_starting_pieces(&mut self, hall: Square) {
        let race = Side::BOTH[usize::from(self.rng.random_bool(0.5))];
        self.insert_symmetric(hall, Token::Building(race, BuildingKind::Hall));
        let mut neighbours: Vec<_> = hall.neighbours().collect();
        neighbours.shuffle(&mut self.rng);
        for (square, kind) in neighbours.into_iter().zip(UnitKind::ALL.repeat(2)) {
            self.insert_symmetric(square, Token::Unit(race, kind));
        }
    }

    fn scatter_resources(&mut self, hall: Square, mut pair_count: u32) {
        let terrain = self.map.terrain.clone();
        let distance_to_hall =
            |square: Square| hall.distance(square).min(terrain.rotate_180(hall).distance(square));
        // The squares adjacent to a hall are reserved for its units.
        let mut base_squares: Vec<_> = terrain
            .iterate_squares_within(hall, BASE_RADIUS)
            .filter(|&square| distance_to_hall(square) > 1)
            .collect();
        base_squares.shuffle(&mut self.rng);
        let mut base_pair_count = pair_count.min(BASE_RESOURCE_SQUARES);
        pair_count -= base_pair_count;
        for square in base_squares {
            base_pair_count -= u32::from(base_pair_count > 0 && self.try_place_resource(square));
        }
        pair_count += base_pair_count;
        let mut starts: Vec<_> = terrain.squares().collect();
        starts.shuffle(&mut self.rng);
        // Only a dense board needs the second pass, which also fills the area around the halls.
        for clearance in [BASE_RADIUS, 1] {
            for &start in &starts {
                if pair_count == 0 {
                    return;
                }
                let size = self.rng.random_range(3..=6);
                for square in self.grow_cluster(start, size) {
                    pair_count -= u32::from(
                        pair_count > 0
                            && distance_to_hall(square) > clearance
                            && self.try_place_resource(square),
                    );
                }
            }
        }
    }

    fn try_place_resource(&mut self, square: Square) -> bool {
        let can_place = self.map.is_vacant(square) && self.map.terrain.rotate_180(square) != square;
        if can_place {
            self.insert_symmetric(square, Token::Resource);
        }
        can_place
    }
}
