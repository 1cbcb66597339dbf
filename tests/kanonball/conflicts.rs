//! Conflict resolution between simultaneous actions.

use std::collections::BTreeSet;

use crate::builder::build_match;

#[test]
fn a_target_who_moves_away_in_time_is_missed() {
    let builder = build_match("r Meso c3, b Ecto d3", "e1")
        .with_actions("r", "attack(2)")
        .with_actions("b", "move('e3')");
    assert_eq!(builder.play(1).describe_turn(0), "80 b e3, 120 r d3, r attack missed, b move ok");
}

#[test]
fn a_target_who_is_too_slow_to_leave_is_hit_and_drops_the_ball() {
    let builder = build_match("r Ecto c3, b Meso d3", "b")
        .with_actions("r", "attack(2)")
        .with_actions("b", "move('e3')");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "80 r d3, 80 r hits b, r down 1, b down 1, rests d3, r attack ok, b move tackled"
    );
}

#[test]
fn a_target_who_crosses_the_attackers_path_is_hit() {
    let builder = build_match("r Ecto c3, b Ecto e3", "e1")
        .with_actions("r", "attack(2)")
        .with_actions("b", "move('b3')");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "80 r d3, 80 b d3, 80 r hits b, b down 1, r attack ok, b move tackled"
    );
}

#[test]
fn an_attacker_and_its_target_collide_instead_of_swapping_nodes() {
    let builder = build_match("r Meso c3, b Meso d3", "b")
        .with_actions("r", "attack(2)")
        .with_actions("b", "move('b3')");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "120 r hits b, b down 2, rests d3, r attack ok, b move tackled"
    );
}

#[test]
fn runners_who_are_not_attacking_pass_each_other() {
    let builder = build_match("r Meso c3, b Meso d3", "b")
        .with_actions("r", "move('d3')")
        .with_actions("b", "move('c3')");
    assert_eq!(builder.play(1).describe_turn(0), "120 r d3, 120 b c3, r move ok, b move ok");
}

#[test]
fn mutual_attacks_knock_both_down_for_the_longest_duration() {
    let builder = build_match("r Ecto c3, b Uber d3", "e1")
        .with_actions("r", "attack(2)")
        .with_actions("b", "attack(1)");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "80 r d3, 80 r hits b, 80 b hits r, r down 3, b down 1, r attack ok, b attack ok"
    );
}

#[test]
fn the_second_attacker_of_a_target_is_beaten() {
    let builder = build_match("r1 Ecto c3, r2 Meso e3, b Ecto d3", "e1");
    assert_eq!(
        builder
            .with_actions("r1", "attack(3)")
            .with_actions("r2", "attack(3)")
            .play(1)
            .describe_turn(0),
        "80 r1 d3, 80 r1 hits b, b down 1, 120 r2 d3, r1 attack ok, r2 attack beaten, b wait tackled"
    );
}

#[test]
fn the_heavier_player_wins_a_simultaneous_grab() {
    let builder = build_match("r Ecto b3, b Uber e3", "d3")
        .with_actions("r", "grab()")
        .with_actions("b", "grab()");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "80 r c3, 160 r d3, 160 b d3, 160 b takes, r grab beaten, b grab ok"
    );
}

#[test]
fn a_simultaneous_grab_by_equal_bodies_is_decided_randomly() {
    let builder = build_match("r Meso c3, b Meso e3", "d3")
        .with_actions("r", "grab()")
        .with_actions("b", "grab()");
    let descriptions = BTreeSet::from_iter(
        (0..12).map(|seed| builder.clone().seed(seed).play(1).describe_turn(0)),
    );
    assert_eq!(
        Vec::from_iter(descriptions),
        [
            "120 r d3, 120 b d3, 120 b takes, r grab beaten, b grab ok",
            "120 r d3, 120 b d3, 120 r takes, r grab ok, b grab beaten",
        ]
    );
}

#[test]
fn the_earlier_grab_wins_regardless_of_distance() {
    let builder = build_match("r Ecto b3, b Uber e2", "d3")
        .with_actions("r", "grab()")
        .with_actions("b", "grab()");
    assert_eq!(
        builder.play(1).describe_turn(0),
        "80 r c3, 160 r d3, 160 r takes, 224 b d3, r grab ok, b grab beaten"
    );
}

#[test]
fn a_ball_that_is_knocked_loose_can_be_taken_in_the_same_beat() {
    let builder = build_match("r1 Meso d3, r2 Ecto d3, b Meso d3", "b");
    assert_eq!(
        builder
            .with_actions("r1", "attack(3)")
            .with_actions("r2", "grab()")
            .play(1)
            .describe_turn(0),
        "0 r1 hits b, b down 2, rests d3, 0 r2 takes, r1 attack ok, r2 grab ok, b wait tackled"
    );
}

#[test]
fn a_victim_is_down_for_force_turns_and_then_immune_for_one() {
    let body = "local b = info.enemies[1]; print(b.down, b.safe, info.last); return attack(2)";
    let run = build_match("r Meso d3, b Ecto d3", "e1").with_script("r", body).play(6);
    assert_eq!(
        run.printed(),
        [
            "0 false nil",
            "2 false ok",
            "1 false protected",
            "0 true protected",
            "0 false protected",
            "2 false ok",
        ]
    );
    assert_eq!(run.recording.summary.decisions, [6, 3], "a player who is down is not called");
}

#[test]
fn an_action_whose_precondition_fails_becomes_a_wait() {
    let players = "r1 Meso c3, r2 Ecto e4, b Ecto h3";
    for (ball, action, expected_result) in [
        ("r1", "move('f3')", "move too_far"),
        ("r1", "attack(3)", "attack too_far"),
        ("r1", "attack(2)", "attack not_allowed"),
        ("r1", "grab()", "grab not_allowed"),
        ("r1", "pass(1)", "pass not_allowed"),
        ("r1", "pass(3)", "pass not_allowed"),
        ("r1", "pass(2)", "pass not_seen"),
        ("r1", "throw()", "throw not_seen"),
        ("b", "throw('e')", "throw no_ball"),
        ("b", "grab()", "grab too_far"),
    ] {
        assert_eq!(
            build_match(players, ball).with_actions("r1", action).play(1).describe_turn(0),
            format!("r1 {expected_result}")
        );
    }
}
