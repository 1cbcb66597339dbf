//! The initial contents of a board.

use std::collections::BTreeMap;

use crate::engine::Side;
use crate::games::war::{BuildingKind, HUMANS, ORCS, Rules, Square, Terrain, UnitKind};

/// The object that a letter of a drawn board denotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Resource,
    Building(Side, BuildingKind),
    Unit(Side, UnitKind),
}

impl Token {
    pub fn all() -> impl Iterator<Item = Self> {
        let list_race_tokens = |race| {
            let buildings = BuildingKind::ALL.map(|kind| Self::Building(race, kind));
            buildings.into_iter().chain(UnitKind::ALL.map(|kind| Self::Unit(race, kind)))
        };
        std::iter::once(Self::Resource)
            .chain(list_race_tokens(HUMANS))
            .chain(list_race_tokens(ORCS))
    }

    pub fn letter(self) -> char {
        let (race, name) = match self {
            Self::Resource => return '$',
            Self::Building(race, kind) => (race, kind.name()),
            Self::Unit(race, kind) => (race, kind.name()),
        };
        let initial = char::from(name.as_bytes()[0]);
        if race == HUMANS { initial.to_ascii_uppercase() } else { initial }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|token| token.letter() == letter)
    }

    pub fn race(self) -> Option<Side> {
        match self {
            Self::Resource => None,
            Self::Building(race, _) | Self::Unit(race, _) => Some(race),
        }
    }

    /// The corresponding token of the opposite race.
    pub fn to_opposite_race(self) -> Self {
        match self {
            Self::Resource => self,
            Self::Building(race, kind) => Self::Building(race.other(), kind),
            Self::Unit(race, kind) => Self::Unit(race.other(), kind),
        }
    }

    /// The default resource amount or health.
    pub fn default_amount(self, rules: &Rules) -> u32 {
        match self {
            Self::Resource => rules.resource_amount,
            Self::Building(_, kind) => rules.building_stats(kind).health,
            Self::Unit(_, kind) => rules.unit_stats(kind).health,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub token: Token,
    /// Overrides the default resource amount or health.
    pub amount: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub terrain: Terrain,
    /// Resources and buildings.
    pub fixed: BTreeMap<Square, Placement>,
    pub units: BTreeMap<Square, Placement>,
}

const RACE_NAMES: [&str; 2] = ["humans", "orcs"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("the {} have no unit or building", RACE_NAMES[*race])]
    NoPieces { race: Side },
    #[error("the {} have a second hall, at {square}", RACE_NAMES[*race])]
    DuplicateHall { race: Side, square: Square },
}

impl MapError {
    /// The location of the error, if it has one.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::NoPieces { .. } => None,
            Self::DuplicateHall { square, .. } => Some(square),
        }
    }
}

impl Map {
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            terrain: Terrain::new(width, height),
            fixed: BTreeMap::new(),
            units: BTreeMap::new(),
        }
    }

    /// Inserts `token` at `square`, and returns the entry that it replaces in the same layer.
    pub fn insert(
        &mut self,
        square: Square,
        token: Token,
        amount: Option<u32>,
    ) -> Option<Placement> {
        let layer = if let Token::Unit(..) = token { &mut self.units } else { &mut self.fixed };
        layer.insert(square, Placement { token, amount })
    }

    pub fn clear_square(&mut self, square: Square) {
        self.fixed.remove(&square);
        self.units.remove(&square);
    }

    pub fn is_vacant(&self, square: Square) -> bool {
        self.terrain.exists(square)
            && !self.fixed.contains_key(&square)
            && !self.units.contains_key(&square)
    }

    /// Returns the errors that make the map unplayable.
    pub fn find_errors(&self) -> Vec<MapError> {
        let mut errors = Vec::new();
        for race in Side::BOTH {
            let mut objects = self.fixed.values().chain(self.units.values());
            if !objects.any(|placement| placement.token.race() == Some(race)) {
                errors.push(MapError::NoPieces { race });
            }
            let hall = Token::Building(race, BuildingKind::Hall);
            let halls = self.fixed.iter().filter(|(_, placement)| placement.token == hall);
            errors
                .extend(halls.skip(1).map(|(&square, _)| MapError::DuplicateHall { race, square }));
        }
        errors
    }

    /// Formats the map as rows of letters. Where both `layers` have an entry, the first is shown.
    pub fn format_rows(&self, layers: [&BTreeMap<Square, Placement>; 2]) -> Vec<String> {
        let letter = |square| match layers.iter().find_map(|layer| layer.get(&square)) {
            Some(placement) => placement.token.letter(),
            None if self.terrain.exists(square) => '.',
            None => '#',
        };
        let row = |y| (1..=self.terrain.width()).map(|x| letter(Square::new(x, y))).collect();
        (1..=self.terrain.height()).map(row).collect()
    }
}
