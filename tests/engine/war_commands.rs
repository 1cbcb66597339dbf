//! WozCraft's rules validate commands that no Lua binding has checked.

use std::sync::Arc;

use bevy_tasks::block_on;
use serde_json::json;
use wozcraft::engine::{Direction, Request, Side, Simulation};
use wozcraft::games::war::{
    Action, Command, Event, HUMANS, Id, Message, Observation, PLAYER, PlayerCommand, TrainError,
    UnitCommand, UnitKind, War,
};
use wozcraft::replay::{self, Replay};
use wozcraft::scenario::ScenarioFormat;

use crate::support::{MatchBuilder, board, melee};

fn start(plan: &MatchBuilder) -> War {
    War::new(Arc::new(War::resolve_scenario(&plan.scenario, 1)), 1)
}

fn observe(war: &War) -> Vec<Request<Observation>> {
    let mut requests = Vec::new();
    war.observe(HUMANS, &mut requests);
    requests
}

/// The humans' events. The orcs give no response.
fn step(war: &mut War, commands: impl IntoIterator<Item = Command>) -> Vec<Event> {
    let mut events = Vec::new();
    war.step([&mut commands.into_iter().map(Some).collect(), &mut Vec::new()], &mut events);
    events
}

fn create_order(kind: &str) -> Message {
    Message::from_json(&json!({ "kind": kind })).unwrap()
}

fn get_human(id: u32) -> Id {
    Id { side: HUMANS, id }
}

#[test]
fn observing_twice_gives_the_same_fresh_orders_and_reports() {
    let mut war = start(&board("P.h"));
    let unit = observe(&war)[1].agent;
    let player =
        PlayerCommand { orders: [(unit, create_order("go"))].into(), ..Default::default() };
    let report = Some(create_order("done"));
    step(&mut war, [player.into(), UnitCommand { action: Action::WAIT_ONE_TICK, report }.into()]);
    for tick in 1..=10 {
        let requests = observe(&war);
        assert_eq!(observe(&war), requests);
        for request in &requests {
            match &request.observation {
                Observation::Unit(unit) => assert_eq!(unit.fresh, tick == 1),
                Observation::Player(it) => assert_eq!(it.units[0][0].report.is_some(), tick == 5),
            }
        }
        let get_idle_command = |request: &Request<_>| match request.agent {
            PLAYER => PlayerCommand::default().into(),
            _ => Action::WAIT_ONE_TICK.into(),
        };
        step(&mut war, requests.iter().map(get_idle_command));
    }
}

#[test]
fn the_rules_refuse_each_training_that_is_not_covered() {
    use TrainError::{Busy, NoBuilding, NoFood, TooPoor};
    use UnitKind::{Peon, Soldier};

    for (rows, stock, trainings, expected_count, expected_errors) in [
        ("H.h", 300, vec![Peon, Peon, Soldier, Peon], 1, vec![(NoBuilding, 1), (Busy, 2)]),
        ("HBB.h", 99, vec![Soldier, Soldier, Peon], 1, vec![(TooPoor, 2)]),
        ("HBPPP.h", 300, vec![Soldier, Peon], 1, vec![(NoFood, 1)]),
    ] {
        let mut war = start(&board(rows).rule("starting_resources", stock));
        let events = step(&mut war, [PlayerCommand { trainings, ..Default::default() }.into()]);
        let errors = events.iter().filter_map(|event| match *event {
            Event::TrainingRefused { reason, count, .. } => Some((reason, count)),
            _ => None,
        });
        assert_eq!(Vec::from_iter(errors), expected_errors);
        let trainings = events.iter().filter(|event| matches!(event, Event::Training { .. }));
        assert_eq!(trainings.count(), expected_count);
    }
}

#[test]
fn an_order_needs_a_table_and_a_unit_that_already_exists() {
    let mut war = start(&board("HP.h").rule("peon_ms", 1));
    let unit = observe(&war)[1].agent;
    let mut orders = [0, 3, u32::MAX].map(|id| (id, create_order("go"))).to_vec();
    orders.push((unit, Message::from_json(&json!("go")).unwrap()));
    let (orders, trainings) = (orders.into_iter().collect(), vec![UnitKind::Peon]);
    let player = PlayerCommand { orders, trainings, has_faulted: false };
    step(&mut war, [player.into(), Action::WAIT_ONE_TICK.into()]);
    let orders = observe(&war).into_iter().map(|request| match request.observation {
        Observation::Unit(unit) => (request.agent, unit.status.order),
        Observation::Player(_) => panic!("the player has no request at tick 1"),
    });
    assert_eq!(Vec::from_iter(orders), [(unit, None), (3, None)]);
}

#[test]
fn a_wait_is_clamped_and_a_missing_or_mismatched_command_is_a_fault() {
    let mut war = start(&board("PPPP.h"));
    let [shortest, longest] = [0, u32::MAX].map(|ticks| Action::Wait { ticks }.into());
    let commands =
        [Action::Step(Direction::N).into(), shortest, longest, PlayerCommand::default().into()];
    let expected = [
        Event::Wait { unit: get_human(1), ticks: 1 },
        Event::Wait { unit: get_human(2), ticks: 1 << 20 },
        Event::Fault { unit: get_human(3) },
        Event::Fault { unit: get_human(4) },
    ];
    assert_eq!(step(&mut war, commands), expected);
    (1..5).for_each(|_| _ = step(&mut war, [Action::WAIT_ONE_TICK.into()]));
    assert!(observe(&war).iter().all(|request| request.agent != PLAYER));
}

#[test]
fn a_player_taken_over_from_lua_gives_a_replay_that_verifies() {
    let mut played = melee().play(20);
    for _ in 0..10 {
        let batch = played.match_loop.observe(Side::First).unwrap();
        let orders = (1..20).map(|id| (id, create_order("hold"))).collect();
        let command =
            PlayerCommand { orders, trainings: vec![UnitKind::Soldier], has_faulted: false };
        batch.submit(PLAYER, command.into()).unwrap();
        played = played.advance(5);
    }
    let recording = played.advance(u32::MAX).recording;
    let bytes = replay::encode_replay(&recording, true);
    let mut opened = Replay::decode("file", &bytes).unwrap().into_recording::<War>().unwrap();
    assert_eq!(opened.setup.history.inputs.iter().count(), 10);
    assert_eq!(opened.setup.history, recording.setup.history);
    assert!(block_on(replay::verify(&opened)).is_ok());
    opened.setup.history.inputs.truncate(0);
    assert!(block_on(replay::verify(&opened)).is_err());

    let get_format = |bytes: &[u8]| bytes[replay::SIGNATURE.len()];
    assert_eq!(get_format(&bytes), 2);
    assert_eq!(get_format(&replay::encode_replay(&melee().finish().recording, true)), 1);
}
