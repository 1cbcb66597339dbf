//! The statistics of a duel. The sample is pairs of games, since two games on one seed are not
//! independent: a board may favor a side, or a team.

use serde::Serialize;

use super::ratings::{Rating, Z_95, elo_to_score, score_to_elo};
use super::{Format, Score};

/// The probability that equal teams are reported as different, in either direction.
const FALSE_POSITIVE_RATE: f64 = 0.05;
/// The probability that a difference equal to the margin is missed.
const FALSE_NEGATIVE_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Stronger,
    Weaker,
    #[serde(rename = "no clear difference")]
    #[strum(to_string = "no clear difference")]
    Unclear,
}

/// How many pairs of games gave the first team 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    /// Each score of a pair that occurred, from 0 to 1, and how often.
    fn list_scores(self) -> impl Iterator<Item = (f64, f64)> {
        let all = self.0.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]);
        all.filter(|&(count, _)| count > 0).map(|(count, score)| (score, count.into()))
    }

    /// The log-likelihood ratio of the unconstrained maximum-likelihood distribution to the one
    /// with the given `mean`. Unlike a normal approximation it needs no variance, so it is valid
    /// for all wins, all draws and a single pair.
    fn compute_log_likelihood_ratio(self, mean: f64) -> f64 {
        let compute_derivative = |multiplier: f64| -> f64 {
            let term =
                |(score, count)| count * (score - mean) / (1.0 + multiplier * (score - mean));
            self.list_scores().map(|pair: (f64, f64)| term(pair)).sum()
        };
        let multiplier = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |multiplier| {
            compute_derivative(multiplier) > 0.0
        });
        self.list_scores()
            .map(|(score, count)| count * libm::log(1.0 + multiplier * (score - mean)))
            .sum()
    }

    /// Runs two sequential probability ratio tests of "equal": against "`margin` Elo stronger", and
    /// against "`margin` Elo weaker". Returns `None` if another pair is needed.
    pub fn run_sequential_test(self, margin: u32) -> Option<Verdict> {
        let upper_threshold = libm::log((1.0 - FALSE_NEGATIVE_RATE) / (FALSE_POSITIVE_RATE / 2.0));
        let lower_threshold = libm::log(FALSE_NEGATIVE_RATE / (1.0 - FALSE_POSITIVE_RATE / 2.0));
        let equal_ratio = self.compute_log_likelihood_ratio(0.5);
        let [stronger, weaker] = [1.0, -1.0].map(|sign| {
            equal_ratio - self.compute_log_likelihood_ratio(elo_to_score(sign * f64::from(margin)))
        });
        match () {
            () if stronger >= upper_threshold => Some(Verdict::Stronger),
            () if weaker >= upper_threshold => Some(Verdict::Weaker),
            () => (stronger.max(weaker) <= lower_threshold).then_some(Verdict::Unclear),
        }
    }

    /// The first team's Elo difference, with a 95% likelihood-ratio interval.
    pub fn estimate_elo_difference(self) -> Rating {
        let pairs = f64::from(self.count().max(1));
        let mean =
            self.list_scores().map(|(score, count)| (score - 0.5) * count).sum::<f64>() / pairs;
        // Winning every game would give an infinite difference, so it counts as a quarter of a
        // point less.
        let mean = (mean + 0.5).clamp(0.125 / pairs, 1.0 - 0.125 / pairs);
        let is_in_interval = |score| 2.0 * self.compute_log_likelihood_ratio(score) <= Z_95 * Z_95;
        let scores = [mean, bisect(mean, 0.0, is_in_interval), bisect(mean, 1.0, is_in_interval)];
        Rating::from_unrounded(scores.map(score_to_elo))
    }

    /// The verdict of a duel that ends with these pairs.
    pub fn compute_verdict(self, format: Format) -> Verdict {
        match (format, self.estimate_elo_difference()) {
            (Format::Sequential { margin, .. }, _) => {
                self.run_sequential_test(margin).unwrap_or(Verdict::Unclear)
            }
            (_, lead) if lead.elo_low > 0.0 => Verdict::Stronger,
            (_, lead) if lead.elo_high < 0.0 => Verdict::Weaker,
            _ => Verdict::Unclear,
        }
    }
}

/// Returns the point between `from` and `to` at which `predicate` becomes false. It is never
/// evaluated at either end.
fn bisect(mut from: f64, mut to: f64, predicate: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..32 {
        let middle = from.midpoint(to);
        *if predicate(middle) { &mut from } else { &mut to } = middle;
    }
    from.midpoint(to)
}

/// The statistics of a duel, from the perspective of the first team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Duel {
    pub games: u32,
    #[serde(flatten)]
    pub score: Score,
    #[serde(flatten)]
    pub elo_difference: Rating,
    pub verdict: Verdict,
    /// The number of brain calls of both teams.
    pub decisions: u64,
    pub pairs: Pairs,
}
