//! The end of step 1: the commands are validated, and sorted by the step that executes them.

use bevy_ecs::prelude::*;

use super::components::{Activity, BuildingType, Mailbox, Site, Trainee};
use super::resources::{self, Clock, PendingAgents, Race, Races, ScenarioResource, TickBuffers};
use crate::engine::Side;
use crate::games::war::training_budget::TrainingBudget;
use crate::games::war::{
    Action, ActionResult, Command, Direction, Event, Id, Message, PlayerCommand, Rules, TrainError,
    UnitCommand, UnitKind,
};
use crate::scripting::LuaValue;

/// Each list is drained by the system that processes it.
#[derive(Resource, Default)]
pub struct Intents {
    /// Each is within its side's [`TrainingBudget`].
    pub trainings: Vec<(Side, UnitKind)>,
    pub steps: Vec<(Entity, Direction)>,
    pub attacks: Vec<(Entity, Direction)>,
    pub work: Vec<(Entity, Action)>,
    pub messages: Vec<(Id, Message)>,
    /// Units whose wait ends early: they were hit, or an enemy became adjacent.
    pub alerted: Vec<Entity>,
    /// Units and buildings whose health reached 0.
    pub dead: Vec<Entity>,
}

type FinishedBuildings<'w, 's> =
    Query<'w, 's, (&'static BuildingType, &'static Trainee), Without<Site>>;

pub fn read_commands(
    (scenario, clock, pending): (Res<ScenarioResource>, Res<Clock>, Res<PendingAgents>),
    mut buffers: ResMut<TickBuffers>,
    mut intents: ResMut<Intents>,
    mut races: ResMut<Races>,
    mut units: Query<(&mut Activity, &mut Mailbox)>,
    buildings: FinishedBuildings,
) -> Result {
    let (tick, rules) = (clock.0, &scenario.0.rules);
    let TickBuffers { responses, events, .. } = &mut *buffers;
    for side in Side::BOTH {
        let (race, pending) = (&mut races.0[side], &pending.0[side]);
        let mut responses = responses[side].drain(..);
        if pending.has_player {
            // The player has observed these reports.
            for &(_, entity) in &race.units {
                units.get_mut(entity)?.1.report = None;
            }
            let command = match responses.next().flatten() {
                Some(Command::Player(command)) => command,
                _ => PlayerCommand { has_faulted: true, ..PlayerCommand::default() },
            };
            if command.has_faulted {
                race.player_free_at = tick + Action::Fault.duration_ticks(rules);
            }
            if !command.trainings.is_empty() {
                let budget = get_training_budget(rules, race, &buildings);
                intents.add_trainings(rules, side, budget, &command.trainings, events);
            }
            let valid_orders = command.orders.into_iter().filter(|(id, order)| {
                matches!(**order, LuaValue::Table(_))
                    && resources::find_entity(&race.units, *id).is_some()
            });
            intents.messages.extend(valid_orders.map(|(id, order)| (Id { side, id }, order)));
        }
        for &(id, entity) in &pending.units {
            let UnitCommand { action, report } = match responses.next().flatten() {
                Some(Command::Unit(command)) => command,
                _ => UnitCommand { action: Action::Fault, report: None },
            };
            let (unit, (mut activity, mut mailbox)) = (Id { side, id }, units.get_mut(entity)?);
            mailbox.fresh = false;
            if report.is_some() {
                mailbox.report = report;
            }
            match action {
                Action::Step(direction) => intents.steps.push((entity, direction)),
                Action::Fight(direction) => intents.attacks.push((entity, direction)),
                Action::Collect(_) | Action::Build(..) => intents.work.push((entity, action)),
                Action::Wait { ticks } => {
                    let ticks = Action::clamp_wait_ticks(ticks);
                    activity.start_instant_action(
                        Action::Wait { ticks },
                        ActionResult::Ok,
                        tick,
                        rules,
                    );
                    events.push(Event::Wait { unit, ticks });
                }
                Action::Fault => {
                    activity.start_instant_action(action, ActionResult::Fault, tick, rules);
                    events.push(Event::Fault { unit });
                }
            }
        }
    }
    Ok(())
}

fn get_training_budget(
    rules: &Rules,
    race: &Race,
    buildings: &FinishedBuildings,
) -> TrainingBudget {
    let finished = buildings.iter_many(race.buildings.iter().map(|&(_, entity)| entity)).flatten();
    let finished = finished.map(|(kind, trainee)| (kind.0, trainee.since.is_some()));
    TrainingBudget::new(rules, race.stock, race.units.len(), finished)
}

impl Intents {
    /// Adds those of `kinds` that `budget` covers, and writes an event for each kind of error.
    fn add_trainings(
        &mut self,
        rules: &Rules,
        side: Side,
        mut budget: TrainingBudget,
        kinds: &[UnitKind],
        events: &mut Vec<Event>,
    ) {
        let mut error_counts = [0; TrainError::ALL.len()];
        for &kind in kinds {
            match budget.reserve(rules, kind) {
                Ok(()) => self.trainings.push((side, kind)),
                Err(error) => error_counts[error as usize] += 1,
            }
        }
        let errors = TrainError::ALL.into_iter().zip(error_counts).filter(|&(_, count)| count > 0);
        events.extend(errors.map(|(error, error_count)| Event::TrainingRefused {
            side,
            reason: error,
            count: error_count,
        }));
    }
}
