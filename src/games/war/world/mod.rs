//! A match as an ECS world of its own. The steps of a tick are its systems, in the order below.

mod combat;
mod components;
mod grid;
#[cfg(feature = "internals")]
mod inspection;
mod intents;
mod observe;
mod orders;
mod outcome;
mod resources;

mod steps;
mod training;
mod work;

use std::cell::RefCell;
use std::mem;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_ecs::system::{RunSystemOnce, SystemState};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::components::{Deposit, Position};
use self::grid::Grid;
use self::intents::Intents;
use self::observe::ObservationParams;
use self::resources::{Clock, MatchRng, PendingAgents, Race, Races, ScenarioResource, TickBuffers};
use super::{Command, Event, Observation, ResolvedScenario, Sight};
use crate::engine::{ObjectId, Outcome, Request, Side, Simulation};

/// A match of WozCraft in progress.
pub struct War {
    world: World,
    schedule: Schedule,
    /// The cached queries and the scratch buffer of `observe`. Neither is part of the match's state.
    observation_cache: RefCell<(SystemState<ObservationParams<'static, 'static>>, Sight)>,
}

impl Simulation for War {
    type ResolvedScenario = ResolvedScenario;
    type Observation = Observation;
    type Command = Command;
    type Event = Event;

    fn new(resolved: Arc<ResolvedScenario>, seed: u64) -> Self {
        let mut schedule = Schedule::default();
        // With the window's features the default executor uses threads, and costs more than a tick.
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(
            (
                intents::read_commands,
                training::start_training.run_if(has_intents(|intents| &intents.trainings)),
                steps::resolve_steps.run_if(has_intents(|intents| &intents.steps)),
                combat::resolve_attacks,
                combat::remove_destroyed.run_if(has_intents(|intents| &intents.dead)),
                work::start_work.run_if(has_intents(|intents| &intents.work)),
                work::complete_work,
                training::complete_training,
                orders::deliver_messages,
                outcome::decide_outcome,
                observe::list_pending_agents,
            )
                .chain(),
        );
        let mut world = create_world(resolved, seed);
        world.run_system_once(observe::list_pending_agents).expect("the world has its resources");
        let observation_cache = RefCell::new((SystemState::new(&mut world), Sight::default()));
        Self { world, schedule, observation_cache }
    }

    fn observe(&self, side: Side, requests: &mut Vec<Request<Observation>>) {
        let (state, sight) = &mut *self.observation_cache.borrow_mut();
        let params = state.get(&self.world).expect("the world has its resources");
        params.append_requests(side, sight, requests).expect("the races list only live entities");
    }

    fn step(
        &mut self,
        mut responses: [&mut Vec<Option<Command>>; 2],
        events: &mut Vec<Event>,
    ) -> Option<Outcome> {
        let mut swap_buffers = |world: &mut World| {
            let mut buffers = world.resource_mut::<TickBuffers>();
            for side in Side::BOTH {
                mem::swap(responses[side], &mut buffers.responses[side]);
            }
            mem::swap(events, &mut buffers.events);
            buffers.outcome
        };
        swap_buffers(&mut self.world);
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
        swap_buffers(&mut self.world)
    }

    fn removed_agent(event: &Event) -> Option<ObjectId> {
        if let Event::Died { unit } = event { Some(*unit) } else { None }
    }

    fn is_idle(command: &Command) -> bool {
        command.is_idle()
    }
}

/// A run condition that skips a system while its `list` is empty. That is the common case, and
/// fetching a system's parameters is most of its cost.
fn has_intents<T>(list: fn(&Intents) -> &Vec<T>) -> impl Fn(Res<Intents>) -> bool {
    move |intents| !list(&intents).is_empty()
}

fn create_world(resolved: Arc<ResolvedScenario>, seed: u64) -> World {
    let mut world = World::new();
    let mut grid = Grid::new(resolved.clone());
    let mut races = Side::BOTH
        .map(|side| Race::new(side, resolved.pieces.stocks[side], resolved.last_id(side)));
    for (&square, &amount) in &resolved.pieces.resources {
        grid[square].fixed = Some(world.spawn((Position(square), Deposit(amount))).id());
    }
    for (&id, building) in &resolved.pieces.buildings {
        let entity = world
            .spawn(components::create_building_bundle(
                id,
                building.kind,
                building.square,
                building.health,
            ))
            .id();
        grid[building.square].fixed = Some(entity);
        races[id.side].buildings.push((id.id, entity));
    }
    for (&id, unit) in &resolved.pieces.units {
        let entity = world
            .spawn(components::create_unit_bundle(id, unit.kind, unit.square, unit.health))
            .id();
        grid[unit.square].unit = Some((id.side, entity));
        races[id.side].units.push((id.id, entity));
    }
    world.insert_resource(grid);
    world.insert_resource(Races(races));
    world.insert_resource(ScenarioResource(resolved));
    world.insert_resource(MatchRng(Xoshiro256PlusPlus::seed_from_u64(seed)));
    world.init_resource::<Clock>();
    world.init_resource::<TickBuffers>();
    world.init_resource::<PendingAgents>();
    world.init_resource::<Intents>();
    world
}
