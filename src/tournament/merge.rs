//! Combines results that belong to one run: those of its shards, or of its earlier invocations.

use super::error::InputKind;
use super::{BatchResults, Entry, InputDescriptor, RunMismatch, Schedule, Shard};

impl BatchResults {
    /// Returns these results and those of `other`, as the results of the unsharded run. The error
    /// says how the run of `other` differs.
    pub fn merge(self, other: &Self) -> Result<Self, RunMismatch> {
        check_same_run(other.schedule(), self.schedule(), |team| self.is_left_out(team))?;
        let mut schedule = Schedule { shard: Shard::WHOLE, ..other.schedule().clone() };
        schedule.skipped_entries.clone_from(&self.schedule().skipped_entries);
        for entry in &other.schedule().skipped_entries {
            if schedule.skipped_entries.iter().all(|listed| listed.name != entry.name) {
                schedule.skipped_entries.push(entry.clone());
            }
        }
        let mut merged = self.migrate_to(schedule)?;
        other.list_entries().for_each(|entry| _ = merged.add_entry(entry));
        Ok(merged)
    }

    /// Returns the same results under a later `schedule` of the same run. A left-out team has no
    /// games, so it may have changed, and is then no longer left out.
    pub fn migrate_to(self, mut schedule: Schedule) -> Result<Self, RunMismatch> {
        let previous = self.schedule();
        check_same_run(previous, &schedule, |team| self.is_left_out(team))?;
        schedule.rules_version = schedule.rules_version.max(previous.rules_version);
        if schedule == *previous {
            return Ok(self);
        }
        let mut results = Self::new(schedule);
        for entry in self.list_entries() {
            let is_obsolete = matches!(entry, Entry::LeftOut { team_index, .. }
                if previous.teams[team_index].hash != results.schedule().teams[team_index].hash);
            if !is_obsolete {
                results.add_entry(entry);
            }
        }
        Ok(results)
    }
}

/// Compares what determines the games of two runs. Names, paths, shards, limits and rules versions
/// are ignored, and so are the contents of each team whose index satisfies `is_left_out`.
fn check_same_run(
    actual: &Schedule,
    expected: &Schedule,
    is_left_out: impl Fn(usize) -> bool,
) -> Result<(), RunMismatch> {
    if actual.game != expected.game {
        let (actual, expected) = (actual.game.clone(), expected.game.clone());
        return Err(RunMismatch::Game { actual, expected });
    }
    if actual.seed != expected.seed {
        return Err(RunMismatch::Seed { actual: actual.seed, expected: expected.seed });
    }
    if actual.teams.len() != expected.teams.len() {
        let has_team = |run: &Schedule, name: &str| run.teams.iter().any(|team| team.name == name);
        let unmatched_names = (actual.teams.iter().chain(&expected.teams))
            .map(|team| team.name.clone())
            .filter(|name| !has_team(actual, name) || !has_team(expected, name))
            .collect();
        let (actual, expected) = (actual.teams.len(), expected.teams.len());
        return Err(RunMismatch::TeamCount { actual, expected, unmatched_names });
    }
    for index in (0..actual.teams.len()).filter(|&index| !is_left_out(index)) {
        check_same_input(InputKind::Team, &actual.teams[index], &expected.teams[index])?;
    }
    if actual.scenarios.len() != expected.scenarios.len() {
        let (actual, expected) = (actual.scenarios.len(), expected.scenarios.len());
        return Err(RunMismatch::ScenarioCount { actual, expected });
    }
    for (actual, expected) in actual.scenarios.iter().zip(&expected.scenarios) {
        check_same_input(InputKind::Scenario, actual, expected)?;
    }
    if actual.format != expected.format {
        return Err(RunMismatch::Format { actual: actual.format, expected: expected.format });
    }
    Ok(())
}

fn check_same_input(
    kind: InputKind,
    actual: &InputDescriptor,
    expected: &InputDescriptor,
) -> Result<(), RunMismatch> {
    if actual.hash == expected.hash {
        return Ok(());
    }
    let (actual, expected) = (actual.name.clone(), expected.name.clone());
    Err(match actual == expected {
        true => RunMismatch::ChangedInput { kind, name: actual },
        false => RunMismatch::ReplacedInput { kind, actual, expected },
    })
}
