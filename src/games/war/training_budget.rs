//! The conditions for training a unit. The rules enforce them, and `train` predicts their result.

use super::{BuildingKind, PlayerObservation, Rules, TrainError, UnitKind};

/// The resources, food and idle buildings that a player has left during its turn.
#[derive(Clone, Copy, Debug)]
pub struct TrainingBudget {
    stock: u32,
    spare_food: u32,
    /// For each kind of unit, the number of idle buildings that train it, or `None` if the side has
    /// no such building.
    idle_trainer_counts: [Option<u32>; 2],
}

impl TrainingBudget {
    /// `buildings` has the kind of each finished building, and whether it is training a unit.
    pub fn new(
        rules: &Rules,
        stock: u32,
        unit_count: usize,
        buildings: impl Iterator<Item = (BuildingKind, bool)>,
    ) -> Self {
        let (mut used_food, mut farm_count) = (unit_count as u32, 0);
        let mut idle_trainer_counts = [None; 2];
        for (kind, is_busy) in buildings {
            used_food += u32::from(is_busy);
            farm_count += u32::from(kind == BuildingKind::Farm);
            if let Some(trainee) = kind.trainee() {
                *idle_trainer_counts[trainee as usize].get_or_insert(0) += u32::from(!is_busy);
            }
        }
        let spare_food = rules.unit_cap(farm_count).saturating_sub(used_food);
        Self { stock, spare_food, idle_trainer_counts }
    }

    pub fn from_observation(rules: &Rules, player: &PlayerObservation) -> Self {
        let buildings = player.buildings.iter().flatten().map(|entry| (entry.kind, entry.busy));
        Self::new(rules, player.stock, player.units.iter().map(Vec::len).sum(), buildings)
    }

    /// Deducts the price, food and idle building for one unit of `kind`. On an error, deducts
    /// nothing.
    pub fn reserve(&mut self, rules: &Rules, kind: UnitKind) -> Result<(), TrainError> {
        let idle_count = self.idle_trainer_counts[kind as usize].ok_or(TrainError::NoBuilding)?;
        let idle_count = idle_count.checked_sub(1).ok_or(TrainError::Busy)?;
        let stock =
            self.stock.checked_sub(rules.unit_stats(kind).price).ok_or(TrainError::TooPoor)?;
        self.spare_food = self.spare_food.checked_sub(1).ok_or(TrainError::NoFood)?;
        self.stock = stock;
        self.idle_trainer_counts[kind as usize] = Some(idle_count);
        Ok(())
    }
}
