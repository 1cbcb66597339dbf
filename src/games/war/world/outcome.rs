//! Step 7: the match ends if it is decided.

use bevy_ecs::prelude::*;

use super::components::Site;
use super::resources::{Clock, Race, Races, ScenarioResource, TickBuffers};
use crate::engine::{Outcome, Reason};

pub fn decide_outcome(
    scenario: Res<ScenarioResource>,
    races: Res<Races>,
    sites: Query<(), With<Site>>,
    mut clock: ResMut<Clock>,
    mut buffers: ResMut<TickBuffers>,
) {
    let count = |race: &Race| {
        race.units.len()
            + race.buildings.iter().filter(|(_, entity)| !sites.contains(*entity)).count()
    };
    // A site has a builder, so a race without units has only finished buildings.
    let is_alive =
        races.0.each_ref().map(|race| !race.units.is_empty() || !race.buildings.is_empty());
    clock.0 += 1;
    if is_alive != [true; 2] {
        buffers.outcome = Some(Outcome::from_scores(is_alive, Reason::Elimination));
    } else if clock.0 >= scenario.0.timeout_ticks() {
        buffers.outcome =
            Some(Outcome::from_scores(races.0.each_ref().map(count), Reason::Timeout));
    }
}
