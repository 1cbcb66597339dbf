//! Stepping a match and controlling a side, through the public library alone.

use serde_json::{Value, json};
use wozcraft::kanonball::{self, Kanonball};
use wozcraft::war::{
    Action, BuildingKind, Command, LuaValue, Message, MessageError, Observation, PLAYER,
    PlayerCommand, Square, TrainError, UnitCommand, UnitKind, War,
};
use wozcraft::{Direction, Game, Match, NoPendingRequest, RunningMatch, Scenario, Side, Team};

use crate::support::assert_contains;
use crate::support::binary::Workspace;

fn open_war(timeout_secs: i64) -> (Scenario, Team) {
    let scenario = Scenario::open(Game::War, "default").unwrap();
    let scenario = scenario.with_rules(&[("timeout_secs", timeout_secs)]).unwrap();
    (scenario, Team::open(Game::War, "starter").unwrap())
}

fn start_kanonball(red: &Team) -> RunningMatch<Kanonball> {
    let scenario = Scenario::open(Game::Kanonball, "default").unwrap();
    let blue = Team::open(Game::Kanonball, "planner").unwrap();
    scenario.with_rules(&[("turns", 20)]).unwrap().start(3, [red, &blue]).unwrap()
}

/// Asserts that `wozcraft replay verify` accepts the replay, and prints the match's report.
#[track_caller]
fn assert_verifies(finished: &Match) {
    let workspace = Workspace::new();
    workspace.write("a.wozreplay", finished.replay(true));
    let mut report = workspace.run("replay verify a.wozreplay --json").json();
    let trusted_inputs = report.as_object_mut().unwrap().remove("taken_on_trust").unwrap();
    assert_contains(&trusted_inputs.to_string(), "manual action");
    assert_eq!(report, serde_json::to_value(&finished.report).unwrap());
}

fn create_table(fields: impl IntoIterator<Item = (LuaValue, LuaValue)>) -> LuaValue {
    LuaValue::Table(fields.into_iter().collect())
}

#[test]
fn stepping_without_commands_gives_the_match_that_play_gives() {
    let (scenario, team) = open_war(10);
    let mut running = scenario.start::<War>(5, [&team, &team]).unwrap();
    assert_eq!(running.requests(Side::Second)[0].agent, PLAYER);
    assert_eq!((running.step(), running.tick_count()), (None, 1));
    let board = running.board();
    let stepped = std::thread::spawn(|| running.finish()).join().unwrap();
    let played = scenario.play(5, [&team, &team]).unwrap();
    assert_eq!(stepped.replay(true), played.replay(true));
    assert_eq!(board, played.board(1));
}

#[test]
fn a_rust_player_commands_lua_units_and_hands_back() {
    let (scenario, starter) = open_war(3);
    let team = starter.with_file("player.lua", "return function(info) print(info.time) end");
    let peon = "return function(info) if info.fresh then print(info.action.kind) end end";
    let team = team.unwrap().with_file("peon.lua", peon).unwrap();
    let mut running = scenario.start::<War>(1, [&team, &starter]).unwrap();
    let order = Message::from_json(&json!({"kind": "hold"})).unwrap();
    while running.outcome().is_none() {
        running.respond(Side::First, |request| match &request.observation {
            Observation::Player(player) if (10..20).contains(&player.tick) => {
                let orders = [(player.units[0][0].status.id, order.clone())].into();
                Some(PlayerCommand { orders, ..Default::default() }.into())
            }
            _ => None,
        });
        running.step();
    }
    let finished = running.finish();
    let lines = finished.log.iter().filter(|line| line.side == "human").map(|line| &line.text);
    assert_eq!(Vec::from_iter(lines), ["0", "500", "hold", "hold", "2000", "2500"]);
    assert_verifies(&finished);
}

#[test]
fn arbitrary_commands_for_both_sides_cause_no_panic_and_verify() {
    let (scenario, _) = open_war(30);
    let team = Team::idle(Game::War, "rust");
    let mut running = scenario.start::<War>(2, [&team, &team]).unwrap();
    let message =
        Message::from_json(&json!({"kind": "go", "x": 0.1, "path": [1, [true]]})).unwrap();
    let player = PlayerCommand {
        orders: (0..12).chain([u32::MAX]).map(|id| (id, message.clone())).collect(),
        trainings: [UnitKind::Soldier, UnitKind::Peon].repeat(50),
        has_faulted: false,
    };
    let mut commands: Vec<Command> = vec![player.into(); 12];
    commands.push(UnitCommand { action: Action::Fault, report: Some(message) }.into());
    commands.extend([0, u32::MAX].map(|ticks| Command::from(Action::Wait { ticks })));
    for direction in Direction::ALL {
        let builds = BuildingKind::ALL.map(|kind| Action::Build(direction, kind));
        let others = [Action::Step, Action::Fight, Action::Collect].map(|action| action(direction));
        commands.extend(builds.into_iter().chain(others).map(Command::from));
    }
    let mut commands = commands.iter().cycle().step_by(11).cloned();
    while running.outcome().is_none() {
        Side::BOTH.into_iter().for_each(|side| running.respond(side, |_| commands.next()));
        running.step();
    }
    let finished = running.finish();
    let side = &finished.report.sides[0];
    assert_eq!(side.team, "rust");
    assert!(side.figures["waste"]["refused_training"].as_u64().unwrap() > 100);
    assert_verifies(&finished);
}

#[test]
fn a_command_needs_a_pending_request() {
    let (scenario, team) = open_war(1);
    let mut running = scenario.start::<War>(1, [&team, &team]).unwrap();
    let submit = |running: &mut RunningMatch<War>, agent| {
        running.submit(Side::First, agent, PlayerCommand::default())
    };
    assert_eq!(submit(&mut running, 999), Err(NoPendingRequest { agent: 999, tick: 0 }));
    assert_eq!(submit(&mut running, PLAYER), Ok(()));
    running.step();
    assert_eq!(submit(&mut running, PLAYER), Err(NoPendingRequest { agent: PLAYER, tick: 1 }));
    while running.step().is_none() {}
    assert_eq!((running.step(), running.tick_count()), (running.outcome(), 10));
    assert_eq!(running.requests(Side::First), []);
    assert_eq!(submit(&mut running, PLAYER), Err(NoPendingRequest { agent: PLAYER, tick: 10 }));
}

#[test]
fn starting_another_game_or_a_broken_brain_is_an_error() {
    let (scenario, team) = open_war(1);
    let broken = team.with_file("peon.lua", "\nif").unwrap();
    let other = Team::idle(Game::Kanonball, "other");
    for (error, expected) in [
        (scenario.start::<Kanonball>(1, [&other, &other]).err(), "another game than Kanonball"),
        (scenario.start::<War>(1, [&team, &other]).err(), "another game than WozCraft"),
        (scenario.start::<War>(1, [&broken, &team]).err(), "peon.lua:2"),
    ] {
        assert_contains(&error.unwrap().to_string(), expected);
    }
}

#[test]
fn the_map_describes_the_board_and_predicts_a_training() {
    let (scenario, team) = open_war(1);
    let scenario =
        scenario.with_rules(&[("width", 20), ("height", 24), ("peon_price", 9)]).unwrap();
    let running = scenario.start::<War>(1, [&team, &team]).unwrap();
    let map = running.map();
    assert_eq!((map.width(), map.height(), scenario.rule("peon_price")), (20, 24, Some(9)));
    let Observation::Player(player) = &running.requests(Side::First)[0].observation else {
        panic!("the player's request is the first");
    };
    assert_eq!(player.buildings[0][0].square, map.home(Side::First));
    let squares = [map.home(Side::Second), Square::new(0, 0), Square::new(u16::MAX, u16::MAX)];
    assert_eq!(squares.map(|square| map.has_square(square)), [true, false, false]);
    assert_eq!(map.check_training(player, UnitKind::Soldier), Err(TrainError::NoBuilding));
}

#[test]
fn a_message_from_rust_equals_its_copy_from_lua() {
    use LuaValue::{Boolean, Float, Integer, String};

    let keys = [Boolean(true), String(b"b"[..].into()), Float(2.0), Float(-0.5), Integer(1)];
    let keys =
        keys.into_iter().chain([Boolean(false), String(b"a"[..].into()), Integer(0), Integer(-3)]);
    let order = Message::new(create_table(keys.map(|key| (key, Float(f64::NAN))))).unwrap();
    let (scenario, starter) = open_war(1);
    let team =
        starter.with_file("peon.lua", "return function(info) report(info.action) end").unwrap();
    let mut running = scenario.start::<War>(1, [&team, &starter]).unwrap();
    let orders = running.requests(Side::First).iter().map(|it| (it.agent, order.clone())).collect();
    running.submit(Side::First, PLAYER, PlayerCommand { orders, ..Default::default() }).unwrap();
    (0..5).for_each(|_| _ = running.step());
    let Observation::Player(player) = &running.requests(Side::First)[0].observation else {
        panic!("the player has a request at tick 5");
    };
    assert_eq!(player.units[0][0].report, Some(order));
    assert_verifies(&running.finish());
}

#[test]
fn a_value_that_lua_could_not_send_is_not_a_message() {
    use LuaValue::{Float, Integer, Other};
    use MessageError::{DuplicateKey, InvalidKey, TooDeep, TooLarge, UnsupportedValue};

    let with_keys = |keys: &[LuaValue]| {
        Message::new(create_table(keys.iter().map(|key| (key.clone(), Integer(0))))).err()
    };
    assert_eq!(with_keys(&[Float(f64::NAN)]), Some(InvalidKey));
    assert_eq!(with_keys(&[create_table([])]), Some(InvalidKey));
    assert_eq!(with_keys(&[Integer(1), Float(1.0)]), Some(DuplicateKey));
    assert_eq!(with_keys(&[Other("function".into())]), Some(UnsupportedValue));

    let from_json = |json: Value| Message::from_json(&json).err();
    let nest = |depth| (0..depth).fold(json!(0), |inner, _| json!([inner]));
    assert_eq!([16, 17].map(nest).map(from_json), [None, Some(TooDeep)]);
    assert_eq!(
        [4096, 4097].map(|length| from_json("x".repeat(length).into())),
        [None, Some(TooLarge)]
    );
    assert_eq!([json!({"x": null}), Value::Null].map(from_json), [None, Some(UnsupportedValue)]);
}

#[test]
fn a_brain_that_recurses_through_c_functions_fits_the_documented_stack() {
    let (scenario, starter) = open_war(1);
    let peon = "local function f() return (('x'):gsub('x', f)) end return f";
    let team = starter.with_file("peon.lua", peon).unwrap();
    let play = move || scenario.start::<War>(1, [&team, &starter]).unwrap().finish();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(play).unwrap();
    assert_contains(&thread.join().unwrap().report.faults[0].message, "stack overflow");
}

#[test]
fn the_planner_from_rust_plays_as_it_does_from_lua() {
    let mut running = start_kanonball(&Team::idle(Game::Kanonball, "rust"));
    let arena = running.arena();
    while running.outcome().is_none() {
        running.respond(Side::First, |request| Some(arena.plan_action(&request.observation)));
        running.step();
    }
    let score = running.score(Side::First);
    let finished = running.finish();
    assert_eq!(finished.report.sides[0].figures["goals"], score);
    let lua_team = Team::idle(Game::Kanonball, "lua")
        .with_file("player.lua", "return function(info) return plan(info) end");
    let expected = start_kanonball(&lua_team.unwrap()).finish();
    assert_eq!(finished.report.hash, expected.report.hash);
    assert_verifies(&finished);
}

#[test]
fn an_illegal_kanonball_action_has_the_result_that_the_arena_predicts() {
    use kanonball::{Action, Id};

    let scenario = Scenario::open(Game::Kanonball, "cloister").unwrap();
    let team = Team::idle(Game::Kanonball, "rust");
    let mut running = scenario.start::<Kanonball>(1, [&team, &team]).unwrap();
    let arena = running.arena();
    let goal = arena.goal(Side::Second).unwrap();
    assert_eq!(arena.find_node(arena.node_name(goal).unwrap()), Some(goal));
    assert!(
        arena.nodes().any(|node| arena.link(node, Direction::E).is_some_and(|it| it.to == goal))
    );
    let Action::Move(unknown_node) = Action::decode(u32::from(u16::MAX) << 3 | 1) else {
        panic!("the code is that of a move");
    };
    assert_eq!(
        (arena.node_name(unknown_node), arena.link(unknown_node, Direction::N)),
        (None, None)
    );
    let (me, _) = arena.players().find(|(_, player)| player.side == Side::First).unwrap();
    for action in [
        Action::Move(unknown_node),
        Action::Grab(Some(unknown_node)),
        Action::Attack(Id(0)),
        Action::Attack(me),
        Action::Pass(Id(u8::MAX)),
    ] {
        let request = &running.requests(Side::First)[0];
        let expected = arena.check_action(&request.observation, action).unwrap_err();
        running.submit(Side::First, request.agent, action).unwrap();
        running.step();
        assert_eq!(running.requests(Side::First)[0].observation.state[me].last, Some(expected));
    }
    assert_verifies(&running.finish());
}
