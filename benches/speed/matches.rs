//! Whole matches on one core, from making the board to freeing the Lua states.

use wozcraft::games::war::War;
use wozcraft::session::{Match, Setup};

use crate::fixtures::{Crowd, create_rush_vs_boom};
use crate::{measure_cpu_time, row};

/// Decisions a second, and the percentage of them that did nothing.
fn measure(setups: &[Setup<War>]) -> (f64, f64) {
    let (mut decisions, mut waits) = (0.0, 0.0);
    let ((), time) = measure_cpu_time(|| {
        for setup in setups {
            let mut match_loop = Match::new(setup).unwrap().into_single_threaded();
            bevy_tasks::block_on(match_loop.finish());
            decisions += match_loop.decision_counts().iter().sum::<u64>() as f64;
            waits += match_loop.idle_decision_count() as f64;
        }
    });
    (decisions / time.as_secs_f64(), 100.0 * waits / decisions)
}

pub fn bundled_teams() {
    row!("Board", "Decisions a second", "Waits");
    for (side, games) in [(16, 200), (32, 100), (64, 50)] {
        let setups: Vec<_> = (0..games).map(|seed| create_rush_vs_boom(side, seed)).collect();
        let (rate, waits) = measure(&setups);
        row!("{side} by {side}", "{rate:.0}", "{waits:.0}%");
    }
}

pub fn measure_crowds() {
    row!("Board", "Units", "Nanoseconds a decision", "Against 32 by 32", "Waits");
    for (has_lakes, ground) in [(false, "open"), (true, "lakes")] {
        let mut baseline_cost = None;
        for (side, units, seconds) in [(32, 32, 7200), (256, 2000, 120)] {
            let (rate, waits) =
                measure(&[Crowd { size: side, unit_count: units, has_lakes, seconds }.setup()]);
            let cost = 1e9 / rate;
            let ratio = cost / *baseline_cost.get_or_insert(cost);
            row!("{side} by {side}, {ground}", "{units}", "{cost:.0}", "{ratio:.2}", "{waits:.1}%");
        }
    }
}
