//! A scenario resolved for one seed: the constants and initial state of a match.

use std::sync::Arc;

use super::scenario::{Layout, Map, Token};
use super::{
    Building, BuildingKind, HUMANS, Id, ORCS, Pieces, Rules, Scenario, Square, TICK_MS, Terrain,
    Unit,
};
use crate::engine::Side;

#[derive(Clone, Debug)]
pub struct ResolvedScenario {
    pub name: String,
    pub rules: Rules,
    pub timeout_secs: u32,
    pub map: Arc<Map>,
    pub pieces: Pieces,
    /// The square of each race's hall or, without a hall, of its piece with id 1.
    pub homes: [Square; 2],
}

impl ResolvedScenario {
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let (map, rules) = (scenario.layout.resolve_map(seed), scenario.rules.clone());
        let mut pieces = Pieces { stocks: [rules.starting_resources; 2], ..Pieces::default() };
        let mut homes = [None; 2];
        // The orcs are numbered in reverse order, so that a 180° rotation preserves every id.
        let forward = map.fixed.iter().chain(&map.units).map(|placement| (HUMANS, placement));
        let backward =
            map.fixed.iter().rev().chain(map.units.iter().rev()).map(|placement| (ORCS, placement));
        let mut counts = [0; 2];
        for (side, (&square, placement)) in forward.chain(backward) {
            let amount = placement.amount.unwrap_or(placement.token.default_amount(&rules));
            let id = Id { side, id: counts[side] + 1 };
            match placement.token {
                Token::Resource => _ = pieces.resources.insert(square, amount),
                Token::Building(race, kind) if race == side => {
                    pieces.buildings.insert(
                        id,
                        Building { kind, square, health: amount, done: true, busy_since: None },
                    );
                }
                Token::Unit(race, kind) if race == side => {
                    _ = pieces.units.insert(id, Unit::new(kind, square, amount))
                }
                _ => {}
            }
            if placement.token.race() == Some(side) {
                counts[side] += 1;
                if id.id == 1 || placement.token == Token::Building(side, BuildingKind::Hall) {
                    homes[side] = Some(square);
                }
            }
        }
        let homes = homes.map(|home| home.unwrap_or(Square::new(1, 1)));
        Self {
            name: scenario.name.clone(),
            rules,
            timeout_secs: scenario.timeout_secs,
            map,
            pieces,
            homes,
        }
    }

    /// Returns an equivalent scenario with a drawn board.
    pub fn to_scenario(&self) -> Scenario {
        Scenario {
            name: self.name.clone(),
            description: String::new(),
            timeout_secs: self.timeout_secs,
            rules: self.rules.clone(),
            layout: Layout::Drawn(self.map.clone()),
        }
    }

    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.map.terrain
    }

    /// The timeout in ticks.
    pub fn timeout_ticks(&self) -> u32 {
        self.timeout_secs * (1000 / TICK_MS)
    }

    /// The highest id among the initial pieces of `side`.
    pub(super) fn last_id(&self, side: Side) -> u32 {
        let ids = self.pieces.units.keys().chain(self.pieces.buildings.keys());
        ids.filter(|id| id.side == side).count() as u32
    }
}
