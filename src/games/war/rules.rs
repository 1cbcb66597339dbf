//! The rule keys that a scenario can set.

use std::ops::RangeInclusive;

use super::{BuildingKind, UnitKind};
use crate::scenario::{Rule, rules};

/// The game time of one tick.
pub const TICK_MS: u32 = 100;

const AMOUNT_RANGE: RangeInclusive<u32> = 0..=1_000_000;
const POSITIVE_RANGE: RangeInclusive<u32> = 1..=1_000_000;
const DURATION_RANGE: RangeInclusive<u32> = 1..=3_600_000;
const DISTANCE_RANGE: RangeInclusive<u32> = 0..=512;

rules! {
    starting_resources = 300, AMOUNT_RANGE, "each race's initial stock";
    resource_amount = 180, POSITIVE_RANGE, "the initial amount of a resource";
    collect_amount = 30, POSITIVE_RANGE, "the amount that one collection adds to the stock";
    units_per_farm = 10, AMOUNT_RANGE, "the unit cap per finished farm";
    sight = 3, DISTANCE_RANGE, "the sight radius of a player's units and buildings, in squares";
    step_ms = 300, DURATION_RANGE, "the duration of a step";
    fight_ms = 500, DURATION_RANGE, "the duration of an attack";
    collect_ms = 2500, DURATION_RANGE, "the duration of a collection";
    hall_health = 500, POSITIVE_RANGE, "the health of a hall";
    hall_shot_ms = 500, DURATION_RANGE, "the interval between a hall's shots";
    hall_damage = 10, AMOUNT_RANGE, "the damage of a hall's shot; 0 disables shooting";
    hall_range = 2, DISTANCE_RANGE, "the range of a hall's shot, in squares";
    farm_health = 100, POSITIVE_RANGE, "the health of a farm";
    farm_price = 100, AMOUNT_RANGE, "the price of a farm";
    farm_ms = 5000, DURATION_RANGE, "the construction time of a farm";
    barracks_health = 250, POSITIVE_RANGE, "the health of a barracks";
    barracks_price = 200, AMOUNT_RANGE, "the price of a barracks";
    barracks_ms = 20000, DURATION_RANGE, "the construction time of a barracks";
    peon_health = 100, POSITIVE_RANGE, "the health of a peon";
    peon_price = 75, AMOUNT_RANGE, "the price of a peon";
    peon_ms = 5000, DURATION_RANGE, "the training time of a peon";
    soldier_health = 100, POSITIVE_RANGE, "the health of a soldier";
    soldier_price = 50, AMOUNT_RANGE, "the price of a soldier";
    soldier_ms = 4000, DURATION_RANGE, "the training time of a soldier";
    soldier_vs_peon_min = 40, AMOUNT_RANGE, "a soldier's minimum damage to a peon";
    soldier_vs_peon_max = 80, AMOUNT_RANGE, "a soldier's maximum damage to a peon";
    soldier_vs_soldier_min = 20, AMOUNT_RANGE, "a soldier's minimum damage to a soldier";
    soldier_vs_soldier_max = 50, AMOUNT_RANGE, "a soldier's maximum damage to a soldier";
    soldier_vs_building_min = 50, AMOUNT_RANGE, "a soldier's minimum damage to a building";
    soldier_vs_building_max = 50, AMOUNT_RANGE, "a soldier's maximum damage to a building";
    peon_vs_peon_min = 20, AMOUNT_RANGE, "a peon's minimum damage to a peon";
    peon_vs_peon_max = 50, AMOUNT_RANGE, "a peon's maximum damage to a peon";
    peon_vs_soldier_min = 20, AMOUNT_RANGE, "a peon's minimum damage to a soldier";
    peon_vs_soldier_max = 30, AMOUNT_RANGE, "a peon's maximum damage to a soldier";
    peon_vs_building_min = 20, AMOUNT_RANGE, "a peon's minimum damage to a building";
    peon_vs_building_max = 20, AMOUNT_RANGE, "a peon's maximum damage to a building";
    unit_budget = 100_000, 1000..=1_000_000, "the instruction budget per call of a unit's brain";
    player_budget = 1_000_000, 1000..=2_000_000, "the instruction budget per call of a player's brain";
}

/// The stats of one kind of unit or building.
#[derive(Clone, Copy, Debug)]
pub struct KindStats {
    pub health: u32,
    pub price: u32,
    /// The training or construction time.
    pub ticks: u32,
}

/// Converts `ms` to ticks, rounding up.
pub fn ms_to_ticks(ms: u32) -> u32 {
    ms.div_ceil(TICK_MS)
}

impl Rules {
    pub fn unit_stats(&self, kind: UnitKind) -> KindStats {
        let (health, price, ms) = match kind {
            UnitKind::Peon => (self.peon_health, self.peon_price, self.peon_ms),
            UnitKind::Soldier => (self.soldier_health, self.soldier_price, self.soldier_ms),
        };
        KindStats { health, price, ticks: ms_to_ticks(ms) }
    }

    pub fn building_stats(&self, kind: BuildingKind) -> KindStats {
        let (health, price, ms) = match kind {
            BuildingKind::Hall => (self.hall_health, 0, 0),
            BuildingKind::Farm => (self.farm_health, self.farm_price, self.farm_ms),
            BuildingKind::Barracks => (self.barracks_health, self.barracks_price, self.barracks_ms),
        };
        KindStats { health, price, ticks: ms_to_ticks(ms) }
    }

    /// The damage range of an attack on `target`. `None` is a building.
    pub fn damage_range(
        &self,
        attacker: UnitKind,
        target: Option<UnitKind>,
    ) -> RangeInclusive<u32> {
        use UnitKind::{Peon, Soldier};
        match (attacker, target) {
            (Soldier, Some(Peon)) => self.soldier_vs_peon_min..=self.soldier_vs_peon_max,
            (Soldier, Some(Soldier)) => self.soldier_vs_soldier_min..=self.soldier_vs_soldier_max,
            (Soldier, None) => self.soldier_vs_building_min..=self.soldier_vs_building_max,
            (Peon, Some(Peon)) => self.peon_vs_peon_min..=self.peon_vs_peon_max,
            (Peon, Some(Soldier)) => self.peon_vs_soldier_min..=self.peon_vs_soldier_max,
            (Peon, None) => self.peon_vs_building_min..=self.peon_vs_building_max,
        }
    }

    /// The unit cap of a race with `farm_count` finished farms.
    pub fn unit_cap(&self, farm_count: u32) -> u32 {
        const MIN_UNIT_CAP: u32 = 4;
        farm_count.saturating_mul(self.units_per_farm).max(MIN_UNIT_CAP)
    }

    /// Returns an error for each damage range whose minimum exceeds its maximum.
    pub fn find_errors(&self) -> Vec<DamageRangeError> {
        let values: Vec<_> = self.values().collect();
        let errors = values.array_windows().filter_map(|&[(min_rule, min), (_, max)]| {
            let key_prefix = min_rule.key.strip_suffix("_min")?;
            (min > max).then_some(DamageRangeError { key_prefix, min, max })
        });
        errors.collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key_prefix}_min ({min}) exceeds {key_prefix}_max ({max})")]
pub struct DamageRangeError {
    /// The two rule keys without their suffixes `_min` and `_max`.
    pub key_prefix: &'static str,
    pub min: u32,
    pub max: u32,
}
