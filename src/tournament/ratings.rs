//! Elo ratings from a cross table: a Bradley-Terry fit, independent of the order of the games.

use std::f64::consts::LN_10;
use std::iter::Sum;

use serde::Serialize;

use super::Pairs;

/// The half-width of a 95% interval, in standard deviations.
pub(super) const Z_95: f64 = 1.959_964;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MEAN_ELO: f64 = 1500.0;
/// No duel can distinguish a larger difference from an infinite one.
const MAX_ELO_DIFFERENCE: f64 = 1200.0;
/// The dispersion of pairs whose two games always have the same winner.
const MAX_DISPERSION: f64 = 2.0;
/// The weight of the prior of [`MAX_DISPERSION`]: the variance of two pairs between equal teams.
const DISPERSION_PRIOR_WEIGHT: f64 = 1.0;

pub(super) fn elo_to_score(elo_offset: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo_offset / ELO_PER_LOGIT))
}

pub(super) fn score_to_elo(score: f64) -> f64 {
    (ELO_PER_LOGIT * libm::log(score / (1.0 - score)))
        .clamp(-MAX_ELO_DIFFERENCE, MAX_ELO_DIFFERENCE)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Score {
    pub fn game_count(self) -> u32 {
        self.wins + self.losses + self.draws
    }

    pub fn half_points(self) -> u32 {
        2 * self.wins + self.draws
    }

    pub fn points(self) -> f64 {
        f64::from(self.half_points()) / 2.0
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self {
            wins: sum.wins + score.wins,
            losses: sum.losses + score.losses,
            draws: sum.draws + score.draws,
        })
    }
}

/// An estimate and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
}

impl Rating {
    pub(super) fn from_unrounded(values: [f64; 3]) -> Self {
        // Adding zero turns -0 into 0.
        let [elo, elo_low, elo_high] = values.map(|value| (value * 10.0).round() / 10.0 + 0.0);
        Self { elo, elo_low, elo_high }
    }
}

/// One team's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeadToHead {
    /// The two games of a seed are one sample, since they are not independent.
    pub pairs: Pairs,
    /// Games whose seed has not been played from the other side.
    pub unpaired: Score,
}

impl HeadToHead {
    /// The game count, the points and the frequency of each kind of sample.
    fn list_samples(self) -> impl Iterator<Item = (f64, f64, f64)> {
        let Score { wins, losses, draws } = self.unpaired;
        let pairs = self.pairs.0.into_iter().zip([0.0, 0.5, 1.0, 1.5, 2.0]);
        let unpaired = [(losses, 0.0), (draws, 0.5), (wins, 1.0)];
        (pairs.map(|(frequency, points)| (2.0, points, frequency.into())))
            .chain(unpaired.map(|(frequency, points)| (1.0, points, frequency.into())))
    }
}

type Matrix = Vec<Vec<f64>>;

fn dot_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Ratings that average 1500, from each team's results against each other. Every team is also given
/// one draw against an average team, which keeps the rating of an unbeaten one finite.
pub fn compute_ratings(cross_table: &[Vec<HeadToHead>]) -> Vec<Rating> {
    let team_count = cross_table.len();
    let mut elo_offsets = vec![0.0; team_count];
    let (mut information, mut covariance) = (Matrix::new(), Matrix::new());
    for _ in 0..100 {
        let gradient;
        (gradient, information) = differentiate_likelihood(cross_table, &elo_offsets);
        covariance = invert_matrix(information.clone());
        let steps: Vec<_> = covariance.iter().map(|row| dot_product(row, &gradient)).collect();
        let max_step = steps.iter().fold(0.0, |max_step, step| step.abs().max(max_step));
        // Newton's method can overshoot where the curve is flat, so a step is at most one logit.
        for (elo_offset, step) in elo_offsets.iter_mut().zip(steps) {
            *elo_offset += ELO_PER_LOGIT * step / max_step.max(1.0);
        }
        if max_step < 1e-6 {
            break;
        }
    }
    let compute_mean = |values: &[f64]| values.iter().sum::<f64>() / team_count as f64;
    let row_means: Vec<_> = covariance.iter().map(|row| compute_mean(row)).collect();
    let scales: Vec<_> = (0..team_count)
        .map(|team| estimate_dispersion(team, &cross_table[team], &elo_offsets, &covariance).sqrt())
        .collect();
    let compute_rating = |team: usize| {
        // The sandwich estimator: `influence` is the effect of each team's points on this rating.
        let influence: Vec<_> = (0..team_count)
            .map(|other| (covariance[team][other] - row_means[other]) * scales[other])
            .collect();
        let weighted: Vec<_> = information.iter().map(|row| dot_product(row, &influence)).collect();
        let half_width = Z_95 * ELO_PER_LOGIT * dot_product(&weighted, &influence).max(0.0).sqrt();
        let elo = MEAN_ELO + elo_offsets[team] - compute_mean(&elo_offsets);
        Rating::from_unrounded([elo, elo - half_width, elo + half_width])
    };
    (0..team_count).map(compute_rating).collect()
}

/// The variance of a team's points, relative to that of independent games without draws. Boards
/// that favor a team raise it; draws and boards that favor a side lower it. The prior keeps it from
/// collapsing for few games, an unbeaten team, or pairs that are all split.
fn estimate_dispersion(
    team: usize,
    results: &[HeadToHead],
    elo_offsets: &[f64],
    covariance: &Matrix,
) -> f64 {
    let mut observed = MAX_DISPERSION * DISPERSION_PRIOR_WEIGHT;
    let mut expected = DISPERSION_PRIOR_WEIGHT;
    for (other, head_to_head) in results.iter().enumerate() {
        let expected_score = elo_to_score(elo_offsets[team] - elo_offsets[other]);
        let difference_variance =
            covariance[team][team] + covariance[other][other] - 2.0 * covariance[team][other];
        for (game_count, points, frequency) in head_to_head.list_samples() {
            let variance = game_count * expected_score * (1.0 - expected_score);
            let residual = points - game_count * expected_score;
            // The fit absorbs this fraction of a sample's variance.
            let leverage = variance * difference_variance;
            observed += frequency * residual * residual;
            expected += frequency * variance * (1.0 - leverage);
        }
    }
    (observed / expected).min(MAX_DISPERSION)
}

/// The gradient of the log-likelihood, which is each team's points beyond those expected, and its
/// Fisher information.
fn differentiate_likelihood(
    cross_table: &[Vec<HeadToHead>],
    elo_offsets: &[f64],
) -> (Vec<f64>, Matrix) {
    let differentiate = |(team, results): (usize, &Vec<HeadToHead>)| {
        let against_average = elo_to_score(elo_offsets[team]);
        let mut gradient = 0.5 - against_average;
        let mut row = vec![0.0; cross_table.len()];
        row[team] = against_average * (1.0 - against_average);
        for (other, head_to_head) in results.iter().enumerate() {
            let expected_score = elo_to_score(elo_offsets[team] - elo_offsets[other]);
            let mut variance = 0.0;
            for (game_count, points, frequency) in head_to_head.list_samples() {
                gradient += frequency * (points - game_count * expected_score);
                variance += frequency * game_count * expected_score * (1.0 - expected_score);
            }
            row[team] += variance;
            row[other] -= variance;
        }
        (gradient, row)
    };
    cross_table.iter().enumerate().map(differentiate).unzip()
}

/// Gauss-Jordan in place. A positive definite matrix needs no pivoting.
fn invert_matrix(mut matrix: Matrix) -> Matrix {
    for pivot_index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot_index]);
        let pivot = std::mem::replace(&mut pivot_row[pivot_index], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot_index]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(value, pivot_value)| *value -= factor * pivot_value);
        }
        matrix[pivot_index] = pivot_row;
    }
    matrix
}
