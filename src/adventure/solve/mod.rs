//! The solver, which finds a walkthrough.
//!
//! Most moves cannot lower the achievable score: a reversible walk, picking something up, dropping
//! a treasure that is not a key. The solver applies those *safe moves* greedily, and searches only
//! over the remaining *branching moves*. It prunes a branch as soon as [`Reachability`] shows that
//! it cannot score enough.

mod area;
mod plan;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;

use self::search::Search;
use super::reachability::Reachability;
use super::rules::Move;
use super::state::{PlayerId, State};
use super::world::{Format, World};
use super::{Game, Parsing, SOLO_PLAYER, command};

/// Work is counted in rooms, exits, things and actions visited, so results are deterministic.
const WORK_PER_EFFORT: u64 = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The walkthrough reaches the winning score.
    Won,
    /// In STAG: the walkthrough has the highest score that the solver can reach, below the winning
    /// one.
    Highest,
    /// In JSON: no play reaches the winning score.
    Impossible,
    /// The walkthrough is the best that was found before the search stopped.
    GaveUp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    pub verdict: Verdict,
    /// What the walkthrough scored when it was played.
    pub score: i64,
    pub winning_score: i64,
    /// Commands that work in a strict game.
    pub walkthrough: Vec<String>,
    /// Why the score is no higher.
    pub reasons: Vec<String>,
}

/// Searches for a walkthrough, then verifies it by playing it. `effort` scales the work budget.
pub fn solve(world: &Arc<World>, effort: u32) -> Solution {
    let mut solution = solve_with_budget(world, u64::from(effort) * WORK_PER_EFFORT);
    let mut game = Game::new_shared(Arc::clone(world), Parsing::Strict);
    let is_accepted =
        solution.walkthrough.iter().all(|line| !game.execute_line(SOLO_PLAYER, line).is_rejected);
    if !is_accepted || game.state().score != solution.score {
        solution.verdict = Verdict::GaveUp;
        solution.reasons = vec!["the walkthrough failed when it was played".into()];
        (solution.walkthrough, solution.score) = (Vec::new(), State::new(world).score);
    }
    solution
}

pub(super) fn solve_with_budget(world: &World, work_budget: u64) -> Solution {
    let start = State::new_solo(world);
    let view = start.view(world, PlayerId::FIRST);
    let reachability = Reachability::from_initial_state(view);
    let is_unwinnable = reachability.compute_upper_bound(view) < world.winning_score;
    let search_result = Search::run(world, work_budget);
    let (walkthrough, score) = format_walkthrough(world, &search_result.moves);
    let verdict = match world.format {
        _ if score >= world.winning_score => Verdict::Won,
        Format::Json if is_unwinnable || search_result.incomplete_reason.is_none() => {
            Verdict::Impossible
        }
        Format::Stag
            if search_result.incomplete_reason.is_none()
                || score == reachability.compute_upper_bound(view) =>
        {
            Verdict::Highest
        }
        _ => Verdict::GaveUp,
    };
    let mut reasons = Vec::new();
    if verdict != Verdict::Won {
        reasons = reachability.describe_unreachable_points(world);
        if verdict == Verdict::GaveUp {
            reasons.extend(search_result.incomplete_reason.map(String::from));
        } else if !is_unwinnable
            || (verdict == Verdict::Highest && score < reachability.compute_upper_bound(view))
        {
            reasons.push(
                match world.format {
                    Format::Json => {
                        "no order of moves scores every point: an exit is one-way, \
                                 a treasure is still needed as a key, or a room costs too much"
                    }
                    Format::Stag => {
                        "no order of moves scores every point: a path is one-way, \
                         or one action consumes what another requires"
                    }
                }
                .into(),
            );
        }
    }
    Solution { verdict, score, winning_score: world.winning_score, walkthrough, reasons }
}

/// Returns the commands for `moves`, and the final score.
fn format_walkthrough(world: &World, moves: &[Move]) -> (Vec<String>, i64) {
    let mut state = State::new_solo(world);
    let lines = moves.iter().map_while(|&player_move| {
        let line = command::format_move(state.view(world, PlayerId::FIRST), player_move)?;
        state.apply_move(world, PlayerId::FIRST, player_move);
        Some(line)
    });
    (lines.collect(), state.score)
}
