//! The test's error rates and the intervals' coverage, on simulated games.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use wozcraft::tournament::{Format, HeadToHead, Pairs, Rating, Score, Verdict, compute_ratings};

const SEQUENTIAL: Format =
    Format::Sequential { max_games: Format::MAX_SEQUENTIAL_GAMES, margin: Format::DEFAULT_MARGIN };

const RUN_COUNT: u32 = 400;

fn compute_expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

/// Ways for the two games of a pair to depend on each other.
#[derive(Clone, Copy, Debug)]
enum Model {
    Independent,
    /// Half of all games are drawn.
    HalfDrawn,
    /// The board decides: one team wins from both sides.
    BoardFavorsTeam,
    /// On half of the boards, one side wins whichever team plays it.
    BoardFavorsSide,
}

impl Model {
    const ALL: [Self; 4] =
        [Self::Independent, Self::HalfDrawn, Self::BoardFavorsTeam, Self::BoardFavorsSide];

    /// The half points of a pair, for a team whose expected score is that of
    /// `estimate_elo_difference`.
    fn simulate_pair(self, lead: f64, rng: &mut Xoshiro256PlusPlus) -> usize {
        let (score, undecided_score) =
            (compute_expected_score(lead), 2.0 * compute_expected_score(lead) - 0.5);
        let coin_flips: [bool; 2] = rng.random();
        let mut game = |score| 2 * usize::from(rng.random_bool(score));
        match self {
            Self::Independent => game(score) + game(score),
            Self::HalfDrawn => {
                coin_flips.map(|drawn| if drawn { 1 } else { game(undecided_score) }).iter().sum()
            }
            Self::BoardFavorsTeam => 2 * game(score),
            Self::BoardFavorsSide if coin_flips[0] => 2,
            Self::BoardFavorsSide => game(undecided_score) + game(undecided_score),
        }
    }
}

/// The share of sequential duels that end in `compute_verdict`, and their mean length in games.
fn simulate_duels(model: Model, lead: f64, verdict: Verdict) -> (f64, u32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut matching, mut games) = (0, 0);
    for _ in 0..RUN_COUNT {
        let mut pairs = Pairs::default();
        while 2 * pairs.count() < Format::MAX_SEQUENTIAL_GAMES
            && pairs.run_sequential_test(Format::DEFAULT_MARGIN).is_none()
        {
            pairs.0[model.simulate_pair(lead, &mut rng)] += 1;
        }
        matching += u32::from(pairs.compute_verdict(SEQUENTIAL) == verdict);
        games += 2 * pairs.count();
    }
    let (fraction, games) = (f64::from(matching) / f64::from(RUN_COUNT), games / RUN_COUNT);
    println!("{model:?}, {lead:+} Elo: {verdict} in {:.1}%, after {games} games", 100.0 * fraction);
    (fraction, games)
}

/// 95%, less two standard errors of a simulation of this size.
const MIN_CORRECT_FRACTION: f64 = 0.928;

#[test]
fn the_false_positive_rate_is_bounded() {
    for model in Model::ALL {
        assert!(
            simulate_duels(model, 0.0, Verdict::Unclear).0 >= MIN_CORRECT_FRACTION,
            "{model:?}"
        );
    }
}

#[test]
fn the_false_negative_rate_at_the_margin_is_bounded() {
    let margin = f64::from(Format::DEFAULT_MARGIN);
    let leads = [(margin, Verdict::Stronger), (-margin, Verdict::Weaker)];
    for (model, (lead, verdict)) in Model::ALL.into_iter().zip(leads.repeat(2)) {
        assert!(simulate_duels(model, lead, verdict).0 >= MIN_CORRECT_FRACTION, "{model:?}");
    }
}

#[test]
fn a_large_lead_is_found_early() {
    let (fraction, games) = simulate_duels(Model::Independent, 200.0, Verdict::Stronger);
    assert!(fraction == 1.0 && games < 100);
}

#[test]
fn a_duels_interval_covers_the_true_lead() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for model in Model::ALL {
        let covers = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..100).for_each(|_| pairs.0[model.simulate_pair(80.0, &mut rng)] += 1);
            (pairs.estimate_elo_difference().elo_low..=pairs.estimate_elo_difference().elo_high)
                .contains(&80.0)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((925..=975).contains(&covered), "{model:?}: {covered}");
    }
}

#[test]
fn extreme_results_have_finite_intervals_around_the_estimate() {
    for half_points in 0..5 {
        for count in [0, 1, 2, 50, 500_000] {
            let mut pairs = Pairs::default();
            pairs.0[half_points] = count;
            let lead = pairs.estimate_elo_difference();
            let ordered = [-1200.0, lead.elo_low, lead.elo, lead.elo_high, 1200.0];
            assert!(ordered.is_sorted(), "{pairs:?}: {lead:?}");
            if count <= 2 {
                assert_eq!(
                    pairs.compute_verdict(Format::Duel { games: 2 * count }),
                    Verdict::Unclear
                );
            }
        }
    }
}

#[test]
fn three_points_in_four_is_a_lead_of_191() {
    assert_eq!(Pairs([0, 0, 50, 0, 50]).estimate_elo_difference().elo, 190.8);
    assert_eq!(Pairs([50, 0, 50, 0, 0]).estimate_elo_difference().elo, -190.8);
}

/// `play_pair(a, b)` returns the half points of team `a` in a pair of games against team `b`.
fn rate_round_robin(
    team_count: usize,
    pair_count: u32,
    mut play_pair: impl FnMut(usize, usize) -> usize,
) -> Vec<Rating> {
    let mut cross_table = vec![vec![HeadToHead::default(); team_count]; team_count];
    for (a, b) in (0..team_count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for _ in 0..pair_count {
            let half_points = play_pair(a, b);
            cross_table[a][b].pairs.0[half_points] += 1;
            cross_table[b][a].pairs.0[4 - half_points] += 1;
        }
    }
    compute_ratings(&cross_table)
}

/// The fraction of intervals that cover the true rating, for ratings spaced evenly over `spread`.
fn measure_coverage(model: Model, team_count: usize, game_count: u32, spread: f64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let true_ratings: Vec<_> = (0..team_count)
        .map(|team| 1500.0 + spread * (team as f64 / (team_count - 1) as f64 - 0.5))
        .collect();
    let run_count = 4000 / team_count;
    let mut covered_count = 0;
    for _ in 0..run_count {
        let play_pair =
            |a: usize, b: usize| model.simulate_pair(true_ratings[a] - true_ratings[b], &mut rng);
        let ratings = rate_round_robin(team_count, game_count / 2, play_pair);
        covered_count += (ratings.iter().zip(&true_ratings))
            .filter(|(rating, truth)| (rating.elo_low..=rating.elo_high).contains(truth))
            .count();
    }
    let coverage = covered_count as f64 / (run_count * team_count) as f64;
    println!(
        "{model:?}, {team_count} teams, {game_count} games, spread {spread}: {:.1}%",
        100.0 * coverage
    );
    coverage
}

#[test]
fn rating_intervals_cover_the_true_ratings() {
    for model in Model::ALL {
        for (team_count, game_count) in [(2, 40), (2, 400), (6, 20), (30, 4), (100, 2)] {
            let coverage = measure_coverage(model, team_count, game_count, 150.0);
            assert!(
                (0.93..=0.985).contains(&coverage),
                "{model:?}, {team_count} teams: {coverage}"
            );
        }
    }
}

#[test]
fn rating_intervals_are_not_too_narrow_for_few_games_or_unequal_teams() {
    for model in Model::ALL {
        for (team_count, game_count) in [(2, 2), (2, 6), (2, 12), (3, 2), (4, 4), (8, 2)] {
            assert!(measure_coverage(model, team_count, game_count, 100.0) >= 0.93);
        }
    }
    for model in [Model::Independent, Model::BoardFavorsTeam] {
        for (team_count, game_count) in [(2, 40), (6, 20), (30, 4)] {
            assert!(measure_coverage(model, team_count, game_count, 600.0) >= 0.92);
        }
    }
}

#[test]
fn split_pairs_give_an_interval_that_contains_that_of_a_duel() {
    for pair_count in [1, 2, 20, 500] {
        let rating = rate_round_robin(2, pair_count, |_, _| 2)[0];
        let duel = Pairs([0, 0, pair_count, 0, 0]).estimate_elo_difference();
        assert_eq!(rating.elo, 1500.0);
        // Each rating is half of the lead away from the average.
        let ratio = 2.0 * (rating.elo_high - rating.elo) / duel.elo_high;
        assert!((1.0..2.0).contains(&ratio), "{pair_count} pairs: {rating:?}, {duel:?}");
    }
}

#[test]
fn an_unbeaten_team_has_a_wide_interval_and_unpaired_games_count() {
    let ratings = rate_round_robin(4, 10, |a, _| if a == 3 { 4 } else { 2 });
    assert!(ratings[3].elo_high - ratings[3].elo_low > 500.0, "{ratings:?}");

    let unpaired = |wins, losses| HeadToHead {
        unpaired: Score { wins, losses, draws: 0 },
        ..Default::default()
    };
    let ratings = compute_ratings(&[
        vec![unpaired(0, 0), unpaired(1, 0)],
        vec![unpaired(0, 1), unpaired(0, 0)],
    ]);
    assert!(ratings[0].elo > 1500.0 && ratings[0].elo_low < 1500.0, "{ratings:?}");
}

#[test]
fn teams_that_beat_all_weaker_ones_are_rated_in_order() {
    for (team_count, pair_count) in [(30, 500), (256, 1)] {
        let ratings = rate_round_robin(team_count, pair_count, |_, _| 4);
        assert!(ratings.is_sorted_by(|a, b| a.elo < b.elo), "{ratings:?}");
        assert!(
            ratings.iter().all(|rating| rating.elo_low < rating.elo && rating.elo_high.is_finite())
        );
    }
}
