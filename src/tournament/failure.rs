//! A worker's panic, which ends a run.

use thiserror::Error;

use super::Schedule;

/// One unit of a run's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BatchJob {
    Admission { team_index: usize },
    Game { number: u32 },
}

/// Why a run ended early. Its results are incomplete, and must not be used for grading.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(
    "internal error: a worker panicked {job_description}: {panic_message}\n\
     To reproduce it:\n  {command}"
)]
pub struct BatchFailure {
    pub job: BatchJob,
    /// Names the teams and the seed of `job`.
    pub job_description: String,
    /// The command line that reproduces `job`.
    pub command: String,
    pub panic_message: String,
}

impl BatchFailure {
    pub(super) fn new(schedule: &Schedule, job: BatchJob, panic_message: String) -> Self {
        let (job_description, command) = match job {
            BatchJob::Admission { team_index } => (
                format!(
                    "while loading team {} (seed {})",
                    schedule.teams[team_index].name, schedule.seed
                ),
                schedule.format_match_command([team_index; 2], 0, schedule.seed),
            ),
            BatchJob::Game { number } => {
                let game = schedule.get_scheduled_game(number);
                let [first, second] = game.teams.map(|team| &schedule.teams[team].name);
                (
                    format!("in game {number} ({first} against {second}, seed {})", game.seed),
                    schedule.format_game_command(number),
                )
            }
        };
        Self { job, job_description, command, panic_message }
    }
}
