//! Each team's CPU time over a run. Unlike every other result, it depends on the machine.

use std::cmp::Reverse;
use std::time::Duration;

use super::BatchResults;
use crate::engine::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CpuUsage {
    pub team: String,
    /// The games that have a recorded CPU time.
    pub game_count: u32,
    pub total: Duration,
    pub max_per_game: Duration,
}

impl BatchResults {
    /// The teams that have a recorded CPU time, the slowest first.
    pub fn compute_cpu_usage(&self) -> Vec<CpuUsage> {
        let teams = self.schedule().teams.iter();
        let mut usages: Vec<_> = teams
            .map(|team| CpuUsage {
                team: team.name.clone(),
                game_count: 0,
                total: Duration::ZERO,
                max_per_game: Duration::ZERO,
            })
            .collect();
        for game in self.games() {
            let Some(cpu_micros) = game.cpu_micros else { continue };
            let teams = self.schedule().get_scheduled_game(game.number).teams;
            for side in Side::BOTH {
                let cpu_time = Duration::from_micros(cpu_micros[side]);
                let usage = &mut usages[teams[side]];
                usage.game_count += 1;
                usage.total = usage.total.saturating_add(cpu_time);
                usage.max_per_game = usage.max_per_game.max(cpu_time);
            }
        }
        usages.retain(|usage| usage.game_count > 0);
        usages.sort_by_key(|usage| Reverse(usage.total));
        usages
    }
}
