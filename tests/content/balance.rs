//! No simple strategy dominates, and no degenerate strategy wins. `docs/teams.md` has larger
//! samples.

use wozcraft::engine::{Outcome, Reason, Side};
use wozcraft::games::war::{Scenario, War};
use wozcraft::session::Team;

use crate::support::{
    list_team_names, load_scenario, load_team, load_team_with_player, play_match,
};

/// Plays each seed on both sides. In the outcomes, `Side::First` is always `candidate`.
fn play_duel(
    candidate: &Team,
    opponent: &Team,
    scenario: &Scenario,
    seed_count: u64,
) -> Vec<Outcome> {
    let play_both_sides = |seed| {
        let outcome = |teams: [&Team; 2]| {
            play_match(scenario, seed, teams.map(Team::clone)).summary.outcome.unwrap()
        };
        let swapped = outcome([opponent, candidate]);
        [
            outcome([candidate, opponent]),
            Outcome { winner: swapped.winner.map(Side::other), ..swapped },
        ]
    };
    (9000..9000 + seed_count).flat_map(play_both_sides).collect()
}

fn compute_percentage(outcomes: &[Outcome], predicate: impl Fn(&&Outcome) -> bool) -> usize {
    100 * outcomes.iter().filter(predicate).count() / outcomes.len()
}

fn compute_win_percentage(side: Side, outcomes: &[Outcome]) -> usize {
    compute_percentage(outcomes, |outcome| outcome.winner == Some(side))
}

#[test]
fn rush_beats_boom_beats_defend_beats_rush_mostly_by_elimination() {
    for [winner, loser] in [["rush", "boom"], ["boom", "defend"], ["defend", "rush"]] {
        let outcomes = play_duel(
            &load_team::<War>(winner),
            &load_team::<War>(loser),
            &Scenario::default(),
            12,
        );
        assert!(compute_win_percentage(Side::First, &outcomes) >= 60, "{winner} against {loser}");
        assert!(
            compute_percentage(&outcomes, |outcome| outcome.reason == Reason::Elimination) >= 80
        );
    }
}

#[test]
fn the_champion_beats_every_other_team() {
    let champion = load_team::<War>("champion");
    for name in list_team_names().iter().filter(|&name| name != "champion") {
        let play_on =
            |board| play_duel(&champion, &load_team::<War>(name), &load_scenario::<War>(board), 2);
        let outcomes = ["default", "ford", "maze"].map(play_on).concat();
        assert!(compute_win_percentage(Side::First, &outcomes) >= 70, "against {name}");
    }
}

#[test]
fn each_degenerate_strategy_loses_to_the_starter() {
    let strategies = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/content/strategies");
    assert_eq!(strategies.files().count(), 6);
    for file in strategies.files() {
        let candidate = load_team_with_player(file.contents_utf8().unwrap(), "starter");
        let outcomes = play_duel(&candidate, &load_team::<War>("starter"), &Scenario::default(), 6);
        assert!(compute_win_percentage(Side::Second, &outcomes) >= 60, "{:?}", file.path());
    }
}
