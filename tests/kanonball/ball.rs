//! Throws, reflections and goals.

use wozcraft::engine::{Outcome, Reason};
use wozcraft::games::kanonball::{Ball, Id, RED};

use crate::builder::{build_match, build_match_on_grid};

fn describe_throw(from: &str, direction: &str) -> String {
    let builder = build_match(&format!("r Ecto {from}, b Ecto e3"), "r");
    builder.with_actions("r", &format!("throw('{direction}')")).play(1).describe_turn(0)
}

#[test]
fn a_throw_loses_speed_each_turn_and_covers_its_range() {
    let run = build_match("r Meso b3, b Ecto e1", "r").with_actions("r", "throw('e')").play(4);
    assert_eq!(
        [0, 1, 2, 3].map(|turn| run.describe_turn(turn)),
        [
            "r throws e 3, 120 ball c3, 240 ball d3, 360 ball e3, slows 2, r throw ok",
            "180 ball f3, 360 ball g3, slows 1",
            "360 ball h3, rests h3",
            "",
        ]
    );
}

#[test]
fn a_ball_reverses_at_a_perpendicular_wall() {
    assert_eq!(
        describe_throw("d2", "n"),
        "r throws n 2, 180 ball d1, 360 ball d2, slows 1, r throw ok"
    );
}

#[test]
fn a_diagonal_ball_turns_90_degrees_at_a_wall() {
    assert_eq!(
        describe_throw("d2", "ne"),
        "r throws ne 2, 180 ball e1, 360 ball f2, slows 1, r throw ok"
    );
    assert_eq!(
        describe_throw("h3", "ne"),
        "r throws ne 2, 180 ball i2, 360 ball h1, slows 1, r throw ok"
    );
}

#[test]
fn a_ball_reverses_in_a_corner() {
    assert_eq!(
        describe_throw("h2", "ne"),
        "r throws ne 2, 180 ball i1, 360 ball h2, slows 1, r throw ok"
    );
}

#[test]
fn a_diagonal_ball_reverses_at_a_pillar() {
    let rows = "......... ....O.... ......... ......... .........";
    let builder =
        build_match_on_grid(rows, "r Ecto c4, b Ecto h3", "r").with_actions("r", "throw('ne')");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "r throws ne 2, 180 ball d3, 360 ball c4, slows 1, r throw ok"
    );
}

#[test]
fn a_ball_with_no_link_ahead_or_behind_stops() {
    let rows = "......... ...#..... ......... ...#..... .........";
    let builder =
        build_match_on_grid(rows, "r Ecto d3, b Ecto h3", "r").with_actions("r", "throw('n')");
    assert_eq!(builder.play(1).describe_turn(0), "r throws n 2, rests d3, r throw ok");
}

#[test]
fn a_throw_leaves_before_a_hit_and_cannot_be_taken_until_it_has_hopped() {
    let builder =
        build_match("r Ecto c3, b1 Ecto c3, b2 Uber c3", "r").with_actions("r", "throw('e')");
    assert_eq!(
        builder
            .with_actions("b1", "attack(1)")
            .with_actions("b2", "grab()")
            .play(1)
            .describe_turn(0),
        "r throws e 2, 0 b1 hits r, r down 1, 180 ball d3, 360 ball e3, slows 1, \
         r throw ok, b1 attack ok, b2 grab missed"
    );
}

#[test]
fn the_receiver_catches_a_pass_in_any_turn_of_its_flight() {
    let run = build_match("r1 Ecto b3, r2 Meso e3, b Ecto d3", "r1")
        .with_actions("r1", "pass(2)")
        .play(2);
    assert_eq!(
        run.describe_turn(0),
        "r1 throws e 2, 180 ball c3, 360 ball d3, slows 1, r1 pass ok"
    );
    assert_eq!(run.describe_turn(1), "360 ball e3, 360 r2 takes, r2 wait caught");
}

#[test]
fn an_enemy_who_grabs_on_the_line_intercepts() {
    let builder =
        build_match("r1 Meso b3, r2 Meso e3, b Ecto d2", "r1").with_actions("r1", "pass(2)");
    assert_eq!(
        builder.with_actions("b", "grab('d3')").play(1).describe_turn(0),
        "r1 throws e 3, 80 b d3, 120 ball c3, 240 ball d3, 240 b takes, r1 pass intercepted, b grab ok"
    );
}

#[test]
fn a_goal_ends_the_turn_and_the_other_team_kicks_off() {
    let builder =
        build_match("r Uber g5, b1 Ecto c2, b2 Meso c3", "r").with_actions("r", "throw()");
    let run = builder.with_actions("b2", "move('e3')").play(1);
    assert_eq!(
        run.describe_turn(0),
        "r throws e 4, 90 ball h5, 120 b2 d3, 180 ball i5, 180 goal red, r throw ok, b2 move interrupted"
    );
    let (resolved, state) = (&run.recording.resolved, &run.recording.last_board().state);
    assert!(resolved.player_ids().all(|id| state[id].node == resolved[id].start));
    assert_eq!((state.ball, state.score), (Ball::Held(Id(2)), [1, 0]));
    let outcome = Outcome { winner: Some(RED), reason: Reason::Timeout };
    assert_eq!(run.recording.summary.outcome, Some(outcome));
}

#[test]
fn a_ball_carried_into_ones_own_goal_counts_for_the_enemy() {
    let builder = build_match("r Ecto b1, b Ecto e3", "r").with_actions("r", "move('a1')");
    assert_eq!(builder.play(1).describe_turn(0), "80 r a1, 80 goal blue, r move ok");
}

#[test]
fn equal_scores_draw_at_the_time_limit() {
    let recording = build_match("r Ecto b1, b Ecto e3", "r").play(7).recording;
    assert_eq!((recording.tick_count(), recording.summary.outcome.unwrap().winner), (7, None));
}
