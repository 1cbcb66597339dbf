//! The timeline, the inspector and the runner.

use std::thread;

use proptest::prelude::*;
use wozcraft::common::text;
use wozcraft::engine::ObjectId;
use wozcraft::games::war::{HUMANS, War};
use wozcraft::replay::{Runner, RunnerOutput, Statistics};
use wozcraft::scripting::controller::LuaBindings;
use wozcraft::scripting::{Host, Limits, LuaValue};
use wozcraft::session::Trace;

use crate::support::{
    RANDOM_PLAYER, RANDOM_UNIT, assert_contains, board, create_proptest_config, melee,
};

proptest! {
    #![proptest_config(create_proptest_config(30))]

    #[test]
    fn seeking_to_a_tick_equals_playing_to_it(seed: u64, targets in prop::collection::vec(0..320_usize, 30)) {
        let mut played = melee().seed(seed).play(0);
        let mut boards = vec![(played.pieces(), played.recording.last_board().clone())];
        while played.outcome().is_none() {
            played = played.advance(1);
            boards.push((played.pieces(), played.recording.last_board().clone()));
        }
        let mut cursor = played.recording.initial_cursor();
        for target in targets {
            played.recording.seek(&mut cursor, target as u32);
            let (world, board) = &boards[target.min(boards.len() - 1)];
            assert_eq!((&cursor.board.pieces, &cursor.board), (world, board));
        }
    }
}

#[test]
fn the_inspectors_info_is_what_the_brain_printed() {
    let printing_body =
        "for _, value in pairs(info) do print(value) end return require('random')(info)";
    let mut played = melee()
        .file("random", RANDOM_UNIT)
        .file("leader", RANDOM_PLAYER)
        .both("peon", printing_body)
        .both("player", &printing_body.replace("random", "leader"))
        .play(0);
    let mut trace = Trace::default();
    while played.match_loop.tick_count() < 100 {
        played = played.advance(1);
        trace.record(&mut played.match_loop);
    }
    let mut host =
        Host::new(War::create_api(played.recording.resolved.clone(), HUMANS), Limits::default(), 0);
    let calls = (0..30).flat_map(|id| trace.list_calls(ObjectId { side: HUMANS, id }, 99));
    let entries: Vec<_> = calls.filter(|entry| entry.request.role < 2).collect();
    assert!(entries.len() > 50);
    for entry in entries {
        let LuaValue::Table(fields) = host.build_info(&entry.request.observation) else { panic!() };
        let displayed: Vec<_> =
            fields.iter().map(|(_, value)| text::truncate(value.to_string(), 1024)).collect();
        assert_eq!(displayed, entry.call_output.printed);
    }
}

#[test]
fn a_full_trace_keeps_the_newest_ticks_and_each_agents_latest_call() {
    let plan = board("PSh").human("peon", "for _ = 1, 80 do print(('x'):rep(1000)) end");
    let (mut played, mut trace) =
        (plan.human("soldier", "return wait(1e9)").play(0), Trace::default());
    for _ in 0..700 {
        played = played.advance(1);
        trace.record(&mut played.match_loop);
    }
    let latest =
        |id, tick| trace.list_calls(ObjectId { side: HUMANS, id }, tick).next().map(|it| it.tick);
    let complete = trace.ticks();
    assert!(complete.start > 0 && complete.len() > 100 && complete.end == 700);
    assert_eq!(
        [latest(1, 0), latest(1, complete.start), latest(2, 699)],
        [None, Some(complete.start), Some(0)]
    );
}

#[test]
fn the_timeline_jumps_to_fights_deaths_buildings_and_faults() {
    let plan = board("S.p .P. h..").rules(&[("peon_health", 1), ("timeout_secs", 9)]);
    let plan = plan.human("soldier", "return ({wait(1000), 'e', fight('e'), fight('e')})[turn]");
    let peon = "if turn == 2 then error('oh') end return turn == 1 and build('e', 'farm') or nil";
    let recording = plan.human("peon", peon).finish().recording;
    let next = |name, tick| {
        recording.find_next_event(
            War::EVENT_CATEGORIES.iter().position(|it| it.name == name).unwrap(),
            tick,
        )
    };
    assert_eq!(
        [next("fight", 0), next("death", 0), next("building", 0)],
        [Some(13), Some(13), Some(49)]
    );
    assert_eq!(next("fight", 13), None);
    assert_eq!(
        [0, 50].map(|tick| recording.find_next_fault(tick).map(|it| it.tick)),
        [Some(50), None]
    );
}

#[test]
fn a_series_omits_samples_after_the_tick() {
    let plan = board("P$h").rule("timeout_secs", 9).human("peon", "return collect('e')");
    let recording = plan.finish().recording;
    let stock = |tick| recording.list_series_points(0, HUMANS, tick).last();
    assert_eq!([stock(23), stock(24)], [Some((23, 300)), Some((24, 330))]);
}

fn wait_until(runner: &Runner<War>, predicate: impl Fn(&RunnerOutput<War>) -> bool) {
    while !predicate(&runner.lock_output()) {
        thread::yield_now();
    }
}

#[test]
fn a_runner_stops_at_the_requested_tick_and_gives_the_same_match() {
    let runner = Runner::start(melee().setup());
    for tick_count in [1, 2, 50] {
        runner.run_until(tick_count);
        wait_until(&runner, |output| output.recording.tick_count() >= tick_count);
        let output = runner.lock_output();
        assert_eq!(
            (output.recording.tick_count(), output.trace.ticks()),
            (tick_count, 0..tick_count)
        );
    }
    runner.run_until(u32::MAX);
    wait_until(&runner, |output| output.recording.summary.outcome.is_some());
    assert_eq!(runner.lock_output().recording.summary, melee().finish().recording.summary);
}

#[test]
fn a_runner_reports_load_errors() {
    let runner = Runner::start(melee().file("peon", "return 1 +").setup());
    wait_until(&runner, |output| output.load_errors.is_some());
    assert_contains(&runner.lock_output().load_errors.as_ref().unwrap().to_string(), "peon.lua:1");
}
