//! Step 3: steps are resolved simultaneously.

use bevy_ecs::prelude::*;
use rand::seq::SliceRandom;

use super::components::{Activity, Identity, Position};
use super::grid::Grid;
use super::intents::Intents;
use super::resources::{Clock, MatchRng, ScenarioResource, TickBuffers};
use crate::engine::Side;
use crate::games::war::{Action, ActionResult, Event, Square};

pub fn resolve_steps(
    (scenario, clock): (Res<ScenarioResource>, Res<Clock>),
    (mut intents, mut buffers): (ResMut<Intents>, ResMut<TickBuffers>),
    (mut grid, mut rng): (ResMut<Grid>, ResMut<MatchRng>),
    mut units: Query<(&Identity, &mut Position, &mut Activity)>,
    mut moves: Local<Vec<(Side, Square, Square)>>,
) -> Result {
    let Intents { steps, alerted, .. } = &mut *intents;
    // Among units that step to the same square, the first in this order succeeds.
    steps.shuffle(&mut rng.0);
    for (entity, direction) in steps.drain(..) {
        let (&Identity(unit), mut position, mut activity) = units.get_mut(entity)?;
        let to = Some(position.0.neighbour(direction)).filter(|&to| grid.is_free(to));
        if let Some(to) = to {
            grid[to].unit = Some((unit.side, entity));
            moves.push((unit.side, position.0, to));
            position.0 = to;
        }
        let result = to.map_or(ActionResult::Blocked, |_| ActionResult::Ok);
        activity.start_instant_action(Action::Step(direction), result, clock.0, &scenario.0.rules);
        buffers.events.push(Event::Step { unit, direction, to });
    }
    // Vacated squares are freed only after all steps are resolved.
    for &(_, from, _) in &*moves {
        grid[from].unit = None;
    }
    for (race, _, to) in moves.drain(..) {
        alerted.extend(to.neighbours().filter_map(|next| grid.find_enemy(next, race)));
    }
    Ok(())
}
