//! The Lua API, and its errors for invalid arguments and return values.

use wozcraft::games::kanonball::{Event, Id};
use wozcraft::session::Setup;

use crate::builder::{MatchBuilder, MatchRun, build_match, load_bundled_setup, load_team};
use crate::support::assert_contains;

fn build_three_player_match() -> MatchBuilder {
    build_match("r Meso c3, r2 Ecto e3, b Uber h3", "r")
}

fn evaluate(expression: &str) -> String {
    build_three_player_match()
        .with_script("r", &format!("print({expression})"))
        .play(1)
        .printed()
        .remove(0)
}

#[test]
fn graph_queries_return_the_expected_values() {
    assert_eq!(
        evaluate("table.concat(path('c3', 'e5'), ' '), select(2, path('c3', 'e5'))"),
        "c3 d4 e5 56"
    );
    assert_eq!(evaluate("#path('c3', 'c3'), select(2, path('c3', 'c3'))"), "1 0");
    assert_eq!(evaluate("sight('c3', 'f3')"), "e 3 60");
    assert_eq!(evaluate("sight('c3', 'e4'), sight('c3', 'c3')"), "nil nil");
    assert_eq!(evaluate("toward(info, 'i3'), toward({ me = info.mates[1] }, 'i3')"), "e3 i3");
    assert_eq!(
        evaluate("game.links('a1').se.node, game.links('a1').se.cost, game.links('a1').n"),
        "b2 28 nil"
    );
}

#[test]
fn info_and_game_describe_the_match() {
    assert_eq!(
        evaluate("info.me.id, info.me.has_ball, #info.mates, info.enemies[1].body"),
        "1 true 1 uber"
    );
    assert_eq!(
        evaluate("info.ball.node, info.ball.owner, info.ball.speed, info.score.blue"),
        "c3 1 0 0"
    );
    assert_eq!(evaluate("game.team, game.goal, game.enemy_goal, game.turns"), "red a1 i5 1");
    assert_eq!(
        evaluate("game.bodies.uber.stride, game.bodies.meso.range, game.bodies.ecto.arm"),
        "45 6 2"
    );
}

#[test]
fn an_invalid_value_is_a_fault_with_a_hint_and_the_player_waits() {
    for (body, expected_error) in [
        ("return move('C3')", "did you mean"),
        ("return move(7)", "node name expected"),
        ("return attack(info.enemies[1])", "attack(enemy.id)"),
        ("return pass(257)", "no player has the id 257"),
        ("return throw('north')", "did you mean \"n\""),
        ("return 'grab'", "call it"),
        ("return {}", "returned a table, which is no action"),
        ("return toward({ me = 1 }, 'c3')", "such as info"),
        ("return toward({ me = { node = 'c3' } }, 'c3')", "such as info"),
        ("return info.ball.dir:upper()", "nil unless the ball is in flight"),
    ] {
        let run = build_three_player_match().with_script("r", body).play(1);
        assert_contains(&run.faults()[0], expected_error);
        let state = &run.recording.last_board().state;
        assert_eq!(state[Id(1)].last.unwrap().name(), "fault");
        assert!(run.recording.events(0).iter().all(|event| matches!(event, Event::Acted { .. })));
    }
}

#[test]
fn every_function_is_charged_to_the_instruction_budget() {
    for (call, max_calls) in [
        ("path('a1', 'i4')", 50),
        ("toward(info, 'i4')", 100),
        ("plan(info)", 100),
        ("sight('a3', 'i3')", 300),
        ("game.links('c3')", 170),
        ("mark('c3')", 100),
        ("move('nowhere')", 25),
    ] {
        let body = format!(
            "if info.turn == 1 then return print(calls) end
             calls = 0; while true do calls = calls + 1; pcall(function() return {call} end) end"
        );
        let setup =
            build_three_player_match().rule("budget", 10_000).with_script("r", &body).setup(2);
        let (recording, log) =
            bevy_tasks::block_on(wozcraft::replay::Recording::play(setup)).unwrap();
        assert_contains(&recording.summary.faults[0][0].diagnostic.message, "budget");
        let calls: u32 = log.lines()[0].text.parse().unwrap();
        assert!((2..=max_calls).contains(&calls), "{call} ran {calls} times");
    }
}

#[test]
fn players_share_no_table() {
    let mutate_tables = "print(game.bodies.uber.pace, game.links('c3').e.cost, #path('a1', 'c1'), info.ball.node)
        game.bodies.uber.pace, game.links('c3').e.cost, path('a1', 'c1')[3], info.ball.node = 0, 0, nil, 0";
    assert_eq!(
        build_three_player_match()
            .with_script("r", mutate_tables)
            .with_script("r2", mutate_tables)
            .play(1)
            .printed(),
        ["8 20 3 c3"; 2]
    );
}

#[test]
fn toward_avoids_a_link_whose_cost_exceeds_the_stride() {
    let source = "return function(info) if info.me.id == 1 then
        for _, body in ipairs({ 'meso', 'uber' }) do
          print(toward({ me = { node = 'red_north_tower', body = body } }, 'red_north_rope'))
        end end end";
    let mut arena = load_bundled_setup("catwalks", ["planner"; 2], 1).scenario;
    arena.rules.turns = 1;
    let run = MatchRun::new(Setup::new(arena, 1, [load_team(source), load_team(source)]));
    assert_eq!(run.printed(), ["red_north_rope", "red_ramp"]);
}
