//! The standings of a run, its faults by team, and its games in report order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{BatchResults, GameResult, HeadToHead, Rating, Score, compute_ratings};
use crate::engine::{Outcome, Reason, Side};

/// One row of the standings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Teams with one rating share a rank.
    pub rank: usize,
    /// Its index in the schedule.
    #[serde(skip)]
    pub team_index: usize,
    #[serde(rename = "team")]
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
    #[serde(flatten)]
    pub score: Score,
    #[serde(rename = "faults")]
    pub fault_count: u64,
    /// How many of its games it forfeited.
    #[serde(rename = "forfeits")]
    pub forfeit_count: u32,
    /// Its row of the cross table, in the order of the standings.
    pub against: Vec<Score>,
}

/// The faults at one line of a team's Lua, over all its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TeamFault {
    pub team: String,
    pub file: String,
    pub line: Option<u32>,
    /// The message of its first occurrence.
    pub message: String,
    pub count: u64,
    /// The number of the first game in which it occurred.
    pub game: u32,
    /// Of its first occurrence, the innermost call first.
    pub traceback: Vec<String>,
}

impl BatchResults {
    /// The teams that play, by descending rating and then by name. Every report takes its order and
    /// its ranks from here.
    pub fn compute_standings(&self) -> Vec<Standing> {
        let descriptors = &self.schedule().teams;
        let mut scores = vec![vec![Score::default(); descriptors.len()]; descriptors.len()];
        let (mut faults, mut forfeits) = (vec![0; descriptors.len()], vec![0; descriptors.len()]);
        for game in self.games() {
            let teams = self.schedule().get_scheduled_game(game.number).teams;
            for side in Side::BOTH {
                let cell = &mut scores[teams[side]][teams[side.other()]];
                *cell = [*cell, game.score(side)].into_iter().sum();
                faults[teams[side]] += u64::from(game.fault_counts[side]);
                let Outcome { winner, reason } = game.outcome;
                forfeits[teams[side]] +=
                    u32::from(reason == Reason::Forfeit && winner != Some(side));
            }
        }
        let build_row = |team: usize, order: &[usize]| -> Vec<Score> {
            order.iter().map(|&other| scores[team][other]).collect()
        };
        let mut playing_teams: Vec<_> =
            (0..descriptors.len()).filter(|&team| !self.is_left_out(team)).collect();
        // The sort by rating is stable, so this order breaks its ties.
        playing_teams.sort_by_key(|&team| &descriptors[team].name);
        let results = self.tabulate_head_to_head();
        let cross_table: Vec<Vec<_>> = (playing_teams.iter())
            .map(|&team| playing_teams.iter().map(|&other| results[team][other]).collect())
            .collect();
        let mut rated: Vec<_> =
            playing_teams.into_iter().zip(compute_ratings(&cross_table)).collect();
        rated.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
        let order: Vec<_> = rated.iter().map(|&(team, _)| team).collect();
        let build_standing = |&(team, rating): &(usize, Rating)| Standing {
            rank: 1 + rated.partition_point(|(_, other)| other.elo > rating.elo),
            team_index: team,
            name: descriptors[team].name.clone(),
            rating,
            score: scores[team].iter().copied().sum(),
            fault_count: faults[team],
            forfeit_count: forfeits[team],
            against: build_row(team, &order),
        };
        rated.iter().map(build_standing).collect()
    }

    /// Each team's results against each other, by their indices in the schedule.
    fn tabulate_head_to_head(&self) -> Vec<Vec<HeadToHead>> {
        let team_count = self.schedule().teams.len();
        let mut table = vec![vec![HeadToHead::default(); team_count]; team_count];
        let games: Vec<_> = self.games().collect();
        for pair in games.chunk_by(|a, b| a.number / 2 == b.number / 2) {
            let teams = self.schedule().get_scheduled_game(pair[0].number).teams;
            for side in Side::BOTH {
                let cell = &mut table[teams[side]][teams[side.other()]];
                let score = pair[0].score(side);
                match pair.get(1).map(|swapped| swapped.score(side.other())) {
                    Some(second) => {
                        cell.pairs.0[(score.half_points() + second.half_points()) as usize] += 1;
                    }
                    None => cell.unpaired = [cell.unpaired, score].into_iter().sum(),
                }
            }
        }
        table
    }

    /// Lists the faults by team, the most frequent first.
    pub fn list_faults(&self) -> Vec<TeamFault> {
        let mut by_location = BTreeMap::new();
        for game in self.games() {
            for summary in &game.fault_summaries {
                let team = self.schedule().get_scheduled_game(game.number).teams[summary.side];
                // Without a line, only the message distinguishes faults.
                let message = summary.line.is_none().then_some(&summary.message);
                let location = (team, &summary.file, summary.line, message);
                let fault = by_location.entry(location).or_insert_with(|| TeamFault {
                    team: self.schedule().teams[team].name.clone(),
                    file: summary.file.clone(),
                    line: summary.line,
                    message: summary.message.clone(),
                    count: 0,
                    game: game.number,
                    traceback: summary.traceback.clone(),
                });
                fault.count += u64::from(summary.count);
            }
        }
        let mut faults: Vec<_> = by_location.into_iter().collect();
        faults.sort_by_key(|((team, ..), fault)| (*team, Reverse(fault.count)));
        faults.into_iter().map(|(_, fault)| fault).collect()
    }

    /// The games of a team: its losses, then its draws, then its wins.
    pub fn list_team_games(&self, team: usize) -> Vec<&GameResult> {
        let mut games: Vec<_> = self.list_games_with_side(team).collect();
        games.sort_by_key(|(game, side)| game.score(*side).half_points());
        games.into_iter().map(|(game, _)| game).collect()
    }

    /// Every game, the losses first: in a duel the first team's, and in a tournament those of the
    /// team that was most favoured.
    pub fn list_games_losses_first(&self) -> Vec<&GameResult> {
        if self.schedule().format.is_duel() {
            return self.list_team_games(0);
        }
        let elo: BTreeMap<_, _> = self
            .compute_standings()
            .iter()
            .map(|row| (row.team_index, row.rating.elo as i64))
            .collect();
        let mut games: Vec<_> = self.games().collect();
        games.sort_by_cached_key(|game| {
            let teams = self.schedule().get_scheduled_game(game.number).teams;
            game.outcome.winner.map_or(0, |side| elo[&teams[side]] - elo[&teams[side.other()]])
        });
        games
    }
}
