//! Steps 5 and 6: collecting and building start, and those that are due complete.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rand::seq::SliceRandom;

use super::components::{self, Activity, Deposit, Identity, Position, Site, UnitType};
use super::grid::Grid;
use super::intents::Intents;
use super::resources::{self, Clock, MatchRng, Races, ScenarioResource, TickBuffers};
use crate::games::war::{Action, ActionResult, BuildingKind, Event, Id, Square, UnitKind};

/// The system parameters for spawning and removing buildings.
#[derive(SystemParam)]
pub struct ConstructionParams<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub scenario: Res<'w, ScenarioResource>,
    pub clock: Res<'w, Clock>,
    pub grid: ResMut<'w, Grid>,
    pub races: ResMut<'w, Races>,
    pub buffers: ResMut<'w, TickBuffers>,
    ids: Query<'w, 's, &'static Identity>,
}

impl ConstructionParams<'_, '_> {
    fn spawn_site(
        &mut self,
        builder: Entity,
        unit: Id,
        kind: BuildingKind,
        square: Square,
    ) -> Result<(Id, u32), ActionResult> {
        let (race, stats) =
            (&mut self.races.0[unit.side], self.scenario.0.rules.building_stats(kind));
        if kind == BuildingKind::Hall {
            return Err(ActionResult::NotAllowed);
        }
        if !self.grid.is_free(square) || self.grid[square].fixed.is_some() {
            return Err(ActionResult::Occupied);
        }
        race.stock = race.stock.checked_sub(stats.price).ok_or(ActionResult::TooPoor)?;
        let id = race.allocate_id();
        let site = Site { builder, since: self.clock.0 };
        let entity = self
            .commands
            .spawn((components::create_building_bundle(id, kind, square, stats.health), site))
            .id();
        race.buildings.push((id.id, entity));
        self.grid[square].fixed = Some(entity);
        Ok((id, race.stock))
    }

    fn find_site(&self, square: Square) -> Result<(Entity, Id)> {
        let entity = self.grid[square].fixed.ok_or("a builder's target square has no site")?;
        Ok((entity, self.ids.get(entity)?.0))
    }

    pub fn remove(&mut self, entity: Entity, building: Id, square: Square) {
        self.commands.entity(entity).despawn();
        self.grid[square].fixed = None;
        resources::remove_entity(&mut self.races.0[building.side].buildings, building.id);
    }

    /// If the unit on `square` is building, removes its site and refunds the price.
    pub fn cancel_construction(&mut self, activity: &Activity, square: Square) -> Result {
        if let (Action::Build(direction, kind), true) = (activity.action, activity.is_working) {
            let (entity, site) = self.find_site(square.neighbour(direction))?;
            self.remove(entity, site, square.neighbour(direction));
            let stock = &mut self.races.0[site.side].stock;
            *stock = stock.saturating_add(self.scenario.0.rules.building_stats(kind).price);
            self.buffers.events.push(Event::Abandoned { site, stock: *stock });
        }
        Ok(())
    }
}

pub fn start_work(
    mut construction: ConstructionParams,
    (mut intents, mut rng): (ResMut<Intents>, ResMut<MatchRng>),
    mut units: Query<(&Identity, &UnitType, &Position, &mut Activity)>,
    deposits: Query<(), With<Deposit>>,
) {
    // Among units that compete for a square or for the remaining stock, the first in this order
    // succeeds.
    intents.work.shuffle(&mut rng.0);
    for (entity, action) in intents.work.drain(..) {
        // The unit may have died earlier in this tick.
        let Ok((&Identity(unit), &UnitType(kind), position, mut activity)) = units.get_mut(entity)
        else {
            continue;
        };
        let has_resource =
            |square| construction.grid[square].fixed.is_some_and(|fixed| deposits.contains(fixed));
        let start_result = match action {
            _ if kind != UnitKind::Peon => Err(ActionResult::NotAllowed),
            Action::Collect(direction) if has_resource(position.0.neighbour(direction)) => {
                Ok(Event::Collecting { unit, direction })
            }
            Action::Build(direction, kind) => construction
                .spawn_site(entity, unit, kind, position.0.neighbour(direction))
                .map(|(site, stock)| Event::Building { unit, direction, site, kind, stock }),
            _ => Err(ActionResult::NothingThere),
        };
        let (tick, rules) = (construction.clock.0, &construction.scenario.0.rules);
        match start_result {
            Ok(_) => activity.start_work(action, tick, rules),
            Err(reason) => activity.start_instant_action(action, reason, tick, rules),
        }
        construction.buffers.events.push(start_result.unwrap_or_else(|reason| Event::Refused {
            unit,
            action,
            reason,
        }));
    }
}

pub fn complete_work(
    mut construction: ConstructionParams,
    mut rng: ResMut<MatchRng>,
    mut units: Query<(Entity, &Identity, &Position, &mut Activity)>,
    mut deposits: Query<&mut Deposit>,
    mut due: Local<Vec<(Id, Entity)>>,
) -> Result {
    let tick = construction.clock.0;
    let finishing =
        units.iter().filter(|(.., activity)| activity.is_working && activity.free_at == tick + 1);
    due.extend(finishing.map(|(entity, &Identity(id), ..)| (id, entity)));
    due.sort_unstable_by_key(|(id, _)| *id);
    // Among units that compete for the last of a resource, the first in this order gets it.
    due.shuffle(&mut rng.0);
    for (unit, entity) in due.drain(..) {
        let (.., position, mut activity) = units.get_mut(entity)?;
        let square = position
            .0
            .neighbour(activity.action.direction().ok_or("a work action has no direction")?);
        if let Action::Build(..) = activity.action {
            let (entity, site) = construction.find_site(square)?;
            construction.commands.entity(entity).remove::<Site>();
            activity.finish(ActionResult::Ok, tick);
            construction.buffers.events.push(Event::Built { unit, site });
            continue;
        }
        let (mut amount, mut remaining) = (0, 0);
        if let Some(fixed) = construction.grid[square].fixed
            && let Ok(mut deposit) = deposits.get_mut(fixed)
        {
            amount = deposit.0.min(construction.scenario.0.rules.collect_amount);
            remaining = deposit.0 - amount;
            deposit.0 = remaining;
            if remaining == 0 {
                construction.commands.entity(fixed).despawn();
                construction.grid[square].fixed = None;
            }
        }
        let stock = construction.races.0[unit.side].stock.saturating_add(amount);
        construction.races.0[unit.side].stock = stock;
        activity
            .finish(if amount > 0 { ActionResult::Ok } else { ActionResult::NothingThere }, tick);
        construction.buffers.events.push(Event::Collected {
            unit,
            from: square,
            amount,
            remaining,
            stock,
        });
    }
    Ok(())
}
