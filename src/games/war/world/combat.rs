//! Step 4: attacks and hall shots deal damage simultaneously. Then destroyed pieces are removed.

use bevy_ecs::prelude::*;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::components::{Activity, BuildingType, Health, Identity, Position, Site, UnitType};
use super::grid::Grid;
use super::intents::Intents;
use super::resources::{self, Clock, MatchRng, Races, ScenarioResource, TickBuffers};
use super::work::ConstructionParams;
use crate::engine::Side;
use crate::games::war::{Action, ActionResult, BuildingKind, Event, Hit, rules};

pub fn resolve_attacks(
    (scenario, clock): (Res<ScenarioResource>, Res<Clock>),
    (mut intents, mut buffers): (ResMut<Intents>, ResMut<TickBuffers>),
    (grid, mut races, mut rng): (Res<Grid>, ResMut<Races>, ResMut<MatchRng>),
    mut attackers: Query<(&Identity, &UnitType, &Position, &mut Activity)>,
    mut targets: Query<(&Identity, Option<&UnitType>, &mut Health)>,
    buildings: Query<(&Identity, &BuildingType)>,
) -> Result {
    let (resolved, tick) = (&scenario.0, clock.0);
    let Intents { attacks, alerted, dead, .. } = &mut *intents;
    let mut deal_damage = |entity, target, health: &mut Health, damage: u32| {
        if (1..=damage).contains(&health.0) {
            dead.push(entity);
        }
        health.0 = health.0.saturating_sub(damage);
        alerted.push(entity);
        Hit { target, damage, health: health.0 }
    };
    for (entity, direction) in attacks.drain(..) {
        let (&Identity(unit), &UnitType(kind), position, mut activity) =
            attackers.get_mut(entity)?;
        let square = position.0.neighbour(direction);
        let is_enemy = |fixed: &Entity| {
            buildings.get(*fixed).is_ok_and(|(owner, _)| owner.0.side != unit.side)
        };
        let mut hit = None;
        if let Some(victim) =
            grid.find_enemy(square, unit.side).or_else(|| grid[square].fixed.filter(is_enemy))
        {
            let (&Identity(target), unit_type, mut health) = targets.get_mut(victim)?;
            let damage = rng.0.random_range(
                resolved.rules.damage_range(kind, unit_type.map(|unit_type| unit_type.0)),
            );
            hit = Some(deal_damage(victim, target, &mut health, damage));
        }
        activity.start_instant_action(
            Action::Fight(direction),
            hit.map_or(ActionResult::Missed, |_| ActionResult::Ok),
            tick,
            &resolved.rules,
        );
        buffers.events.push(Event::Attack { unit, direction, hit });
    }
    for side in Side::BOTH {
        let (race, home) = (&mut races.0[side], resolved.homes[side]);
        let range = resolved.rules.hall_range as u16;
        if grid.has_enemy_near(home, range, side)
            && let Some(fixed) = grid[home].fixed
            && let Ok((&Identity(hall), BuildingType(BuildingKind::Hall))) = buildings.get(fixed)
            && hall.side == side
            && resolved.rules.hall_damage > 0
            && tick >= race.hall_ready_at
            && let squares_in_range = resolved.terrain().iterate_squares_within(home, range)
            && let Some(victim) = squares_in_range
                .filter_map(|square| grid.find_enemy(square, side))
                .choose_stable(&mut rng.0)
        {
            let (&Identity(target), _, mut health) = targets.get_mut(victim)?;
            let hit = deal_damage(victim, target, &mut health, resolved.rules.hall_damage);
            race.hall_ready_at = tick + rules::ms_to_ticks(resolved.rules.hall_shot_ms);
            buffers.events.push(Event::Shot { hall, hit });
        }
    }
    Ok(())
}

pub fn remove_destroyed(
    mut intents: ResMut<Intents>,
    mut construction: ConstructionParams,
    pieces: Query<(&Identity, &Position, &Health, Option<&Site>), Without<UnitType>>,
    mut units: Query<(&Identity, &Position, &Health, &mut Activity)>,
) -> Result {
    // Buildings are removed first, so that a site destroyed in the same tick as its builder is not
    // refunded.
    for &entity in &intents.dead {
        let Ok((&Identity(building), &Position(square), _, site)) = pieces.get(entity) else {
            continue;
        };
        construction.remove(entity, building, square);
        construction.buffers.events.push(Event::Destroyed { building });
        if let Some(site) = site {
            let (&Identity(unit), _, health, mut activity) = units.get_mut(site.builder)?;
            activity.finish(ActionResult::Interrupted, construction.clock.0);
            construction
                .buffers
                .events
                .extend((health.0 > 0).then_some(Event::Interrupted { unit }));
        }
    }
    for entity in intents.dead.drain(..) {
        let Ok((&Identity(unit), &Position(square), _, activity)) = units.get(entity) else {
            continue;
        };
        construction.cancel_construction(activity, square)?;
        construction.commands.entity(entity).despawn();
        construction.grid[square].unit = None;
        resources::remove_entity(&mut construction.races.0[unit.side].units, unit.id);
        construction.buffers.events.push(Event::Died { unit });
    }
    Ok(())
}
