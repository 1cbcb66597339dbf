//! Rewinding, saving and resuming a match.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use bevy_tasks::block_on;
use wozcraft::games::war::War;
use wozcraft::replay::{self, Recording};
use wozcraft::scripting::Source;
use wozcraft::session::{Match, Setup, Trace};

use crate::fixtures::{Crowd, create_rush_vs_boom};
use crate::processes::{ProcessResult, run_wozcraft};
use crate::{measure_cpu_time, median, row};

pub const ONE_HOUR: &str = "one-hour";
const MATCH_COUNT: u64 = 20;

/// Plays as the window does, keeping the recording and the inspector's trace.
fn record_match(setup: Setup<War>, ticks: u32) -> (Recording<War>, Trace<War>) {
    let mut match_loop = Match::new(&setup).unwrap().into_single_threaded().with_side_effects();
    let (mut recording, mut trace) =
        (Recording::new(setup, match_loop.resolved_scenario().clone()), Trace::default());
    while match_loop.outcome().is_none() && match_loop.tick_count() < ticks {
        block_on(match_loop.tick());
        recording.record(&match_loop);
        trace.record(&mut match_loop);
    }
    (recording, trace)
}

fn to_milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub fn run() {
    row!("Measure", "Median", "Worst");
    let (mut sizes, mut resumes) = (Vec::new(), Vec::new());
    for seed in 0..MATCH_COUNT {
        let (recording, _) = record_match(create_rush_vs_boom(32, seed), u32::MAX);
        sizes.push(replay::encode_replay(&recording, true).len() / 1000);
        // Resuming simulates the earlier ticks again, so the last tick is the slowest to resume from.
        let (last, mut teams) = (recording.tick_count() - 1, recording.setup.teams.clone());
        let soldier = &mut teams[0].brains[2].main;
        *soldier = Source::new(&soldier.file, &format!("{}\n-- edited", soldier.text));
        resumes.push(
            measure_cpu_time(|| record_match(recording.setup.branch(last, &teams), last + 1)).1,
        );
    }
    let (typical, worst) = (median(sizes.clone()), sizes.iter().max().unwrap());
    row!("the replay of a default match, with sources", "{typical} KB", "{worst} KB");
    print_times("resuming from the last tick of a default match", &resumes);
    let ProcessResult { output, megabytes, .. } = run_wozcraft(ONE_HOUR, &[]);
    print!("{output}");
    row!("that match's peak memory", "", "{megabytes:.0} MB");
}

/// This runs in a process of its own, for its memory to be measured.
pub fn run_one_hour_match() -> ExitCode {
    let crowd = Crowd { size: 128, unit_count: 500, has_lakes: true, seconds: 3600 };
    let (recording, _trace) = record_match(crowd.setup(), u32::MAX);
    assert_eq!(recording.tick_count(), 36_000);
    let mut cursor = recording.initial_cursor();
    // A stride that shares no factor with the keyframes' lands at every distance from them.
    let seeks = (0..1000).map(|index| {
        measure_cpu_time(|| recording.seek(black_box(&mut cursor), index * 7919 % 36_000)).1
    });
    print_times("a seek in a one-hour match of 500 walking units", &seeks.collect::<Vec<_>>());
    ExitCode::SUCCESS
}

fn print_times(name: &str, times: &[Duration]) {
    let [typical, worst] =
        [median(times.iter().copied()), *times.iter().max().unwrap()].map(to_milliseconds);
    row!("{name}", "{typical:.1} ms", "{worst:.1} ms");
}
