//! Whole matches: fairness, the strength of the bundled teams, and determinism.

use std::sync::Arc;

use bevy_tasks::block_on;
use wozcraft::engine::Simulation;
use wozcraft::engine::{Game, Outcome, Reason, Side};
use wozcraft::games::kanonball::{Kanonball, RED, plan_action};
use wozcraft::scenario::ScenarioFormat;
use wozcraft::session::Match;

use crate::builder::load_bundled_setup;

const ARENAS: [&str; 3] = ["default", "cloister", "catwalks"];

fn play_match(arena: &str, teams: [&str; 2], seed: u64) -> Match<Kanonball> {
    let mut running_match =
        Match::new(&load_bundled_setup(arena, teams, seed)).unwrap().into_single_threaded();
    block_on(running_match.finish());
    assert!(Side::BOTH.iter().all(|&side| running_match.fault_groups(side).is_empty()));
    running_match
}

#[test]
fn neither_side_is_favoured_on_a_mirrored_arena() {
    let arena = load_bundled_setup("default", ["planner"; 2], 0).scenario;
    let winners = (0..2000).filter_map(|seed| {
        let resolved = Arc::new(Kanonball::resolve_scenario(&arena, seed));
        let mut game = Kanonball::new(resolved.clone(), seed);
        for _ in 0..40 {
            let state = game.state().clone();
            game.play(
                |id| Some(plan_action(&resolved, &resolved.pathfinder(), &state, id).0),
                &mut Vec::new(),
            );
        }
        Outcome::from_scores(game.state().score, Reason::Timeout).winner
    });
    let winners = Vec::from_iter(winners);
    let (decided, red) =
        (winners.len() as f64, winners.iter().filter(|&&winner| winner == RED).count());

    assert!(decided > 1000.0);
    assert!(
        (red as f64 / decided - 0.5).abs() < 4.0 * 0.5 / decided.sqrt(),
        "red won {red} of {decided}"
    );
}

#[test]
fn stronger_teams_win_and_matches_have_goals() {
    const SEEDS: u64 = 8;
    for arena in ARENAS {
        for teams in [["planner", "starter"], ["tactician", "planner"], ["tactician", "starter"]] {
            let scores = Vec::from_iter(
                (0..SEEDS).map(|seed| play_match(arena, teams, seed).simulation().state().score),
            );
            let count = |predicate: fn(&[u32; 2]) -> bool| {
                scores.iter().filter(|score| predicate(score)).count() as u64
            };
            let context = format!("{teams:?} on {arena}: {scores:?}");
            assert!(count(|[strong, weak]| strong > weak) > SEEDS / 2, "{context}");
            assert!(count(|[strong, weak]| strong == weak) < SEEDS / 4, "{context}");
            assert!(count(|[strong, weak]| strong + weak >= 3) > SEEDS / 2, "{context}");
        }
    }
}

/// If these change, and no bundled team or arena did, raise `RULES_VERSION` with them.
#[test]
fn matches_have_the_hashes_of_this_version_of_the_rules() {
    let hashes = ARENAS
        .map(|arena| format!("{:016x}", play_match(arena, ["tactician", "planner"], 7).hash()));
    assert_eq!(
        (Kanonball::RULES_VERSION, hashes.join(" ").as_str()),
        (2, "b4113acfbfc4fbe9 36ec1366f2cea4d9 95f45ea81a69fa31")
    );
}
