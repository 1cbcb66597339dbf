//! Extracts the pieces from the ECS world, for tests to compare with the board that the events
//! produce.

use super::War;
use super::components::{
    Activity, BuildingType, Deposit, Health, Identity, Position, Site, Trainee, UnitType,
};
use super::grid::Grid;
use super::resources::{Races, ScenarioResource};
use crate::games::war::{Building, Pieces, Unit};

impl War {
    pub fn pieces(&self) -> Pieces {
        let stocks = self.world.resource::<Races>().0.each_ref().map(|race| race.stock);
        let mut pieces = Pieces { stocks, ..Pieces::default() };
        let (grid, ScenarioResource(resolved)) =
            (self.world.resource::<Grid>(), self.world.resource());
        let cells = resolved.terrain().squares().map(|square| grid[square]);
        let entities = cells.flat_map(|cell| [cell.fixed, cell.unit.map(|(_, unit)| unit)]);
        for entity in entities.flatten().map(|entity| self.world.entity(entity)) {
            if let Ok((&Position(square), &Deposit(amount))) =
                entity.get_components::<(&Position, &Deposit)>()
            {
                pieces.resources.insert(square, amount);
            }
            let Ok((&Identity(id), &Position(square), &Health(health))) =
                entity.get_components::<(&Identity, &Position, &Health)>()
            else {
                continue;
            };
            if let Ok((&UnitType(kind), activity)) =
                entity.get_components::<(&UnitType, &Activity)>()
            {
                let action = activity.since.map(|since| (activity.action, since));
                let result = activity.last.filter(|_| !activity.is_working);
                pieces.units.insert(id, Unit { kind, square, health, action, result });
            } else if let Ok((&BuildingType(kind), trainee)) =
                entity.get_components::<(&BuildingType, &Trainee)>()
            {
                let site = entity.get::<Site>().map(|site| site.since);
                let busy_since = site.or(trainee.since);
                pieces.buildings.insert(
                    id,
                    Building { kind, square, health, done: site.is_none(), busy_since },
                );
            }
        }
        pieces
    }
}
