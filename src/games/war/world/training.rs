//! Steps 2 and 6: training begins, and trained units spawn.

use bevy_ecs::prelude::*;
use rand::seq::{IteratorRandom, SliceRandom};

use super::components::{self, BuildingType, Identity, Position, Site, Trainee};
use super::grid::Grid;
use super::intents::Intents;
use super::resources::{Clock, MatchRng, Races, ScenarioResource, TickBuffers};
use crate::games::war::{Event, Id};

/// Each unit is trained in the oldest idle building of its kind.
pub fn start_training(
    (scenario, clock): (Res<ScenarioResource>, Res<Clock>),
    (mut intents, mut buffers): (ResMut<Intents>, ResMut<TickBuffers>),
    mut races: ResMut<Races>,
    mut buildings: Query<(&BuildingType, &mut Trainee), Without<Site>>,
) -> Result {
    for (side, kind) in intents.trainings.drain(..) {
        let race = &mut races.0[side];
        let is_idle_trainer = |&&(_, entity): &&(u32, Entity)| {
            buildings.get(entity).is_ok_and(|(building, trainee)| {
                building.0 == kind.trainer() && trainee.since.is_none()
            })
        };
        let &(id, entity) = race
            .buildings
            .iter()
            .find(is_idle_trainer)
            .ok_or("the budget counted an idle trainer")?;
        buildings.get_mut(entity)?.1.since = Some(clock.0);
        race.stock -= scenario.0.rules.unit_stats(kind).price;
        buffers.events.push(Event::Training { building: Id { side, id }, stock: race.stock });
    }
    Ok(())
}

pub fn complete_training(
    mut commands: Commands,
    (scenario, clock): (Res<ScenarioResource>, Res<Clock>),
    (mut intents, mut buffers): (ResMut<Intents>, ResMut<TickBuffers>),
    (mut races, mut grid, mut rng): (ResMut<Races>, ResMut<Grid>, ResMut<MatchRng>),
    mut buildings: Query<(&Identity, &BuildingType, &Position, &mut Trainee)>,
) {
    let rules = &scenario.0.rules;
    let due = buildings.iter_mut().filter_map(
        |(&Identity(id), BuildingType(kind), &Position(square), trainee)| {
            let (since, kind) = (trainee.since?, kind.trainee()?);
            (since + rules.unit_stats(kind).ticks <= clock.0 + 1)
                .then_some((id, kind, square, trainee))
        },
    );
    let mut due: Vec<_> = due.collect();
    due.sort_by_key(|(id, ..)| *id);
    due.shuffle(&mut rng.0);
    for (building, kind, square, mut trainee) in due {
        let choose_free_neighbour =
            || square.neighbours().filter(|&next| grid.is_free(next)).choose_stable(&mut rng.0);
        let Some(spawn_square) =
            Some(square).filter(|&square| grid.is_free(square)).or_else(choose_free_neighbour)
        else {
            continue;
        };
        let race = &mut races.0[building.side];
        let unit = race.allocate_id();
        let entity = commands
            .spawn(components::create_unit_bundle(
                unit,
                kind,
                spawn_square,
                rules.unit_stats(kind).health,
            ))
            .id();
        race.units.push((unit.id, entity));
        grid[spawn_square].unit = Some((unit.side, entity));
        trainee.since = None;
        intents
            .alerted
            .extend(spawn_square.neighbours().filter_map(|next| grid.find_enemy(next, unit.side)));
        buffers.events.push(Event::Trained { building, unit, kind, square: spawn_square });
    }
}
