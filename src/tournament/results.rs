//! The results of a run so far.

use std::collections::BTreeMap;

use super::{Duel, Format, Pairs, Schedule, Score, Shard};
use crate::common::Diagnostics;
use crate::engine::{Outcome, Side};

/// The result of a finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// The argument of [`Schedule::get_scheduled_game`].
    pub number: u32,
    pub outcome: Outcome,
    pub ticks: u32,
    /// The match hash, as `wozcraft match` prints it.
    pub hash: u64,
    pub decision_counts: [u32; 2],
    pub fault_counts: [u32; 2],
    /// The first few fault groups of each side.
    pub fault_summaries: Vec<FaultSummary>,
    /// The version of the rules under which it was played.
    pub rules_version: u32,
    /// Each side's CPU time. Files of rules version 1 lack it.
    pub cpu_micros: Option<[u64; 2]>,
}

impl GameResult {
    /// The score of `side` in this game.
    pub fn score(&self, side: Side) -> Score {
        let count_wins = |side| u32::from(self.outcome.winner == Some(side));
        let draws = self.outcome.winner.is_none().into();
        Score { wins: count_wins(side), losses: count_wins(side.other()), draws }
    }
}

/// A group of identical faults in one game, or the cause of a forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultSummary {
    pub side: Side,
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
    pub count: u32,
    /// The innermost call first. Files of rules version 1 lack it.
    pub traceback: Vec<String>,
}

/// One line of a results file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Run(Box<Schedule>),
    LeftOut { team_index: usize, diagnostics: Diagnostics },
    Game(GameResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub played_count: u32,
    /// Decreases when a team is left out, and when a sequential test stops.
    pub planned_count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchResults {
    schedule: Schedule,
    left_out: BTreeMap<usize, Diagnostics>,
    games: BTreeMap<u32, GameResult>,
    /// The exclusive upper bound on the numbers of the games that count.
    end_number: u32,
    planned: u32,
    /// The contiguous prefix of finished pairs, which is the sample of a sequential test.
    tested_pairs: Pairs,
}

impl BatchResults {
    pub fn new(schedule: Schedule) -> Self {
        let (left_out, games, tested_pairs) = Default::default();
        let mut results = Self {
            end_number: schedule.game_count(),
            schedule,
            left_out,
            games,
            planned: 0,
            tested_pairs,
        };
        results.discard_uncounted_games();
        results
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Returns whether the entry was new. Of two results of a game, that of the newer rules counts.
    pub fn add_entry(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::LeftOut { team_index, diagnostics }
                if team_index < self.schedule.teams.len() && !self.is_left_out(team_index) =>
            {
                self.left_out.insert(team_index, diagnostics);
                self.discard_uncounted_games();
            }
            Entry::Game(game) if self.needs_game(game.number) => {
                self.games.insert(game.number, game);
                self.run_sequential_test();
            }
            Entry::Game(game)
                if (self.games.get(&game.number))
                    .is_some_and(|stored| stored.rules_version < game.rules_version) =>
            {
                self.games.insert(game.number, game);
                if let Format::Sequential { .. } = self.schedule.format {
                    (self.tested_pairs, self.end_number) =
                        (Pairs::default(), self.schedule.game_count());
                    self.discard_uncounted_games();
                    self.run_sequential_test();
                }
            }
            _ => return false,
        }
        true
    }

    fn run_sequential_test(&mut self) {
        let Format::Sequential { margin, .. } = self.schedule.format else { return };
        while let Some(half_points) = self.get_pair_half_points(self.tested_pairs.count()) {
            self.tested_pairs.0[half_points] += 1;
            if self.tested_pairs.run_sequential_test(margin).is_some() {
                self.end_number = 2 * self.tested_pairs.count();
                return self.discard_uncounted_games();
            }
        }
    }

    /// The half points of a duel's first team in `pair`, if both its games have finished.
    fn get_pair_half_points(&self, pair: u32) -> Option<usize> {
        let get_half_points =
            |side| Some(self.games.get(&(2 * pair + side as u32))?.score(side).half_points());
        Some((get_half_points(Side::First)? + get_half_points(Side::Second)?) as usize)
    }

    fn discard_uncounted_games(&mut self) {
        let mut games = std::mem::take(&mut self.games);
        games.retain(|&number, _| self.is_counted(number));
        self.games = games;
        self.planned =
            (0..self.end_number).filter(|&number| self.is_counted(number)).count() as u32;
    }

    fn is_counted(&self, game: u32) -> bool {
        game < self.end_number
            && self.schedule.shard.contains_game(game)
            && self
                .schedule
                .get_scheduled_game(game)
                .teams
                .iter()
                .all(|&team| !self.is_left_out(team))
    }

    /// Whether a game has yet to be played.
    pub fn needs_game(&self, game: u32) -> bool {
        !self.games.contains_key(&game) && self.is_counted(game)
    }

    pub fn progress(&self) -> Progress {
        Progress { played_count: self.games.len() as u32, planned_count: self.planned }
    }

    /// Describes the part of the run that the results cover, unless they are complete.
    pub fn describe_incompleteness(&self) -> Option<String> {
        let Progress { played_count, planned_count: planned } = self.progress();
        match self.schedule.shard {
            Shard::WHOLE => {
                (played_count < planned).then(|| format!("only {played_count} of {planned} games"))
            }
            shard => Some(format!("shard {shard} only")),
        }
    }

    /// The diagnostics of each team that does not play, by its index in the schedule.
    pub fn left_out(&self) -> &BTreeMap<usize, Diagnostics> {
        &self.left_out
    }

    pub fn is_left_out(&self, team_index: usize) -> bool {
        self.left_out.contains_key(&team_index)
    }

    /// The name and reasons of everything that is left out: teams first, then skipped entries.
    pub fn list_left_out(&self) -> impl Iterator<Item = (&str, &Diagnostics)> {
        let Schedule { teams, skipped_entries, .. } = &self.schedule;
        let teams =
            self.left_out.iter().map(|(&team, diagnostics)| (&*teams[team].name, diagnostics));
        teams.chain(skipped_entries.iter().map(|entry| (&*entry.name, &entry.diagnostics)))
    }

    /// In the order of their numbers.
    pub fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.games.values()
    }

    /// Each game of `team`, and its side in it.
    pub(super) fn list_games_with_side(
        &self,
        team: usize,
    ) -> impl Iterator<Item = (&GameResult, Side)> {
        self.games().filter_map(move |game| {
            let teams = self.schedule.get_scheduled_game(game.number).teams;
            Some((game, Side::BOTH.into_iter().find(|&side| teams[side] == team)?))
        })
    }

    /// `None` for a tournament.
    pub fn summarize_duel(&self) -> Option<Duel> {
        let format = Some(self.schedule.format).filter(|format| format.is_duel())?;
        let mut pairs = Pairs::default();
        for pair in self.games.keys().filter(|game| game.is_multiple_of(2)).map(|game| game / 2) {
            self.get_pair_half_points(pair).inspect(|&half_points| pairs.0[half_points] += 1);
        }
        let score: Score = self.list_games_with_side(0).map(|(game, side)| game.score(side)).sum();
        let decisions = self.games().flat_map(|game| game.decision_counts).map(u64::from).sum();
        let (elo_difference, verdict) =
            (pairs.estimate_elo_difference(), pairs.compute_verdict(format));
        Some(Duel { games: score.game_count(), score, elo_difference, verdict, decisions, pairs })
    }

    /// The entries from which [`Self::parse`] restores these results.
    pub fn list_entries(&self) -> impl Iterator<Item = Entry> {
        let left_out = self.left_out.clone().into_iter();
        std::iter::once(Entry::Run(self.schedule.clone().into()))
            .chain(
                left_out
                    .map(|(team_index, diagnostics)| Entry::LeftOut { team_index, diagnostics }),
            )
            .chain(self.games().cloned().map(Entry::Game))
    }
}
