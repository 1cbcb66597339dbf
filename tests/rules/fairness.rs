//! Neither side has an advantage, and ties are broken uniformly at random.

use bevy_tasks::block_on;
use wozcraft::engine::{Outcome, Reason};
use wozcraft::games::war::{HUMANS, Id};
use wozcraft::session::Match;

use crate::support::{MatchBuilder, TestMatch, board, board_with_placements, scenario};

/// Asserts that `wins` is within 4 standard errors of half of `trials`.
#[track_caller]
fn assert_even(wins: usize, trials: usize) {
    let deviation = (wins as f64 - trials as f64 / 2.0).abs();
    assert!(deviation <= 4.0 * (trials as f64).sqrt() / 2.0, "{wins} of {trials}");
}

#[track_caller]
fn assert_fair_tie_break(
    builder: &MatchBuilder,
    ticks: u32,
    first_won: impl Fn(&TestMatch) -> bool,
) {
    const SEEDS: u64 = 400;
    let wins =
        (0..SEEDS).filter(|&seed| first_won(&builder.clone().seed(seed).play(ticks))).count();
    assert_even(wins, SEEDS as usize);
}

#[test]
fn an_unbiased_team_wins_equally_often_on_either_side() {
    let unit = "local first = math.random(8)
        local rotation = math.random(2) * 2 - 3
        for i = 0, 7 do
          local dir = DIRECTIONS[(first + i * rotation) % 8 + 1]
          local square = info.env[dir]
          if square and square.mobile and square.mobile.enemy then return fight(dir) end
        end
        if math.random(8) == 1 then return build(DIRECTIONS[first], 'farm') end
        return toward(info, game.enemy_home.x, game.enemy_home.y) or DIRECTIONS[first]";
    let builder = scenario("(board: Random(width: 12, height: 12, patches: 1), timeout_secs: 3)")
        .rules(&[("step_ms", 200), ("fight_ms", 300), ("farm_ms", 500), ("peon_ms", 1000)])
        .rule("hall_damage", 10)
        .both("player", "train('peon')")
        .both("peon", unit)
        .both("soldier", unit);
    let mut setup = builder.setup();
    let winners = (0..4000).filter_map(|seed| {
        setup.seed = seed;
        block_on(Match::new(&setup).unwrap().into_single_threaded().finish()).winner
    });
    let winners: Vec<_> = winners.collect();
    assert!(winners.len() >= 2000, "only {} were decided", winners.len());
    assert_even(winners.iter().filter(|&&side| side == HUMANS).count(), winners.len());
}

#[test]
fn a_contested_square_goes_to_either_race() {
    let builder = board("P.p").human("peon", "return 'e'").orc("peon", "return 'w'");
    assert_fair_tie_break(&builder, 1, |run| {
        assert!([".Pp", "Pp."].contains(&&*run.format_board()));
        run.format_board() == ".Pp"
    });
}

#[test]
fn a_contested_square_goes_to_either_id() {
    let builder = board("P.Ph").human("peon", "return info.id == 1 and 'e' or 'w'");
    assert_fair_tie_break(&builder, 1, |run| run.format_board() == ".PPh");
}

#[test]
fn a_contested_construction_site_goes_to_either_race() {
    let builder = board("P.p").human("peon", "return build('e', 'farm')");
    assert_fair_tie_break(&builder.orc("peon", "return build('w', 'farm')"), 1, |run| {
        assert_eq!(run.pieces().stocks.iter().sum::<u32>(), 500);
        run.format_board() == "PFp"
    });
}

#[test]
fn the_last_resources_go_to_either_race() {
    let builder = board_with_placements("P$p", "(x: 2, y: 1, letter: '$', amount: 20)")
        .rule("collect_ms", 100);
    let builder = builder.human("peon", "return collect('e')").orc("peon", "return collect('w')");
    assert_fair_tie_break(&builder, 1, |run| {
        assert!([[320, 300], [300, 320]].contains(&run.pieces().stocks));
        run.pieces().stocks[HUMANS] == 320
    });
}

#[test]
fn the_last_of_the_stock_goes_to_either_builder() {
    let builder =
        board("P.P.h").rule("starting_resources", 150).human("peon", "return build('e', 'farm')");
    assert_fair_tie_break(&builder, 1, |run| {
        assert_eq!(run.pieces().stocks[HUMANS], 50);
        run.pieces().units[&Id { side: HUMANS, id: 1 }].result.is_none()
    });
}

#[test]
fn mutual_elimination_is_a_draw() {
    let builder = board("Ss").rule("soldier_health", 20).human("soldier", "return fight('e')");
    for seed in 0..20 {
        let run = builder.clone().orc("soldier", "return fight('w')").seed(seed).finish();
        assert_eq!(run.format_board(), "..");
        assert_eq!(run.outcome(), Some(Outcome { winner: None, reason: Reason::Elimination }));
    }
}

#[test]
fn each_brain_has_an_rng_independent_of_the_rules_and_other_brains() {
    let play_against = |orc| {
        let builder = board("Ss").human("soldier", "print(math.random(1000)) return fight('e')");
        let run = builder.orc("soldier", orc).play(11);
        (run.printed(), run.pieces())
    };
    assert_eq!(play_against(""), play_against("math.random() math.randomseed(5)"));
    let rolls = board("PPpp").both("peon", "print(math.random(0))").play(1).printed();
    assert_eq!(std::collections::BTreeSet::from_iter(rolls).len(), 4);
}
