//! The program as a user runs it: wall time and memory.

use std::process::{Command, ExitCode};
use std::time::Instant;

use serde_json::Value;
use wozcraft::engine::Game;
use wozcraft::games::war::War;
use wozcraft::scenario::ScenarioFormat;

use crate::fixtures::Crowd;
use crate::{median, row, workshop};

const CHILD_VARIABLE: &str = "WOZCRAFT_BENCH_CHILD";

/// In a child of the benchmark, runs the command line or the one-hour match, and then reports its own peak memory. The
/// figure that the system gives a parent would include the parent's memory.
pub fn run_as_child_process() -> Option<ExitCode> {
    std::env::var_os(CHILD_VARIABLE)?;
    let status = match std::env::args().nth(1)?.as_str() {
        workshop::ONE_HOUR => workshop::run_one_hour_match(),
        _ => wozcraft::run(),
    };
    eprintln!("\n{}", read_peak_megabytes());
    Some(status)
}

/// The peak resident memory of this process. Only Linux has this file.
fn read_peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kib.map_or(f64::NAN, |kib| kib.trim().parse::<f64>().unwrap() * 1024.0 / 1e6)
}

pub struct ProcessResult {
    pub output: String,
    pub seconds: f64,
    pub megabytes: f64,
}

/// Runs `wozcraft` with `arguments`, which are split at spaces, and then `paths`.
pub fn run_wozcraft(arguments: &str, paths: &[&std::path::Path]) -> ProcessResult {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let start = Instant::now();
    let process_output =
        command.env(CHILD_VARIABLE, "1").args(arguments.split(' ')).args(paths).output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let [output, errors] = [process_output.stdout, process_output.stderr]
        .map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(process_output.status.success(), "{arguments}: {errors}");
    ProcessResult { output, seconds, megabytes: errors.lines().last().unwrap().parse().unwrap() }
}

/// A directory that is a crowd's team, and holds its board as `board.ron`.
fn write_team_directory(crowd: &Crowd) -> tempfile::TempDir {
    let (setup, directory) = (crowd.setup(), tempfile::tempdir().unwrap());
    let write = |name: &str, text: &str| std::fs::write(directory.path().join(name), text).unwrap();
    write("board.ron", &War::write_scenario(&setup.scenario));
    for (role, brain) in War::ROLES.iter().zip(&setup.teams[0].brains) {
        write(&format!("{role}.lua"), &brain.main.text);
    }
    directory
}

/// The effect of giving each side a thread, for a small match and for larger ones.
pub fn measure_threads() {
    let compare = |name: &str, arguments: &str, paths: &[&std::path::Path]| {
        let [one, two] = [1, 2].map(|jobs| {
            let run = |_| run_wozcraft(&format!("match --seed 1 --jobs {jobs} {arguments}"), paths);
            median((0..5).map(run).map(|run| (run.seconds * 1000.0) as u32))
        });
        row!("{name}", "{one}", "{two}");
    };
    row!("`wozcraft match`", "One thread, ms", "Two threads, ms");
    compare("`rush boom`", "rush boom", &[]);
    for (units, seconds) in [(100, 600), (400, 150), (2000, 30)] {
        let team = write_team_directory(&Crowd {
            size: 128,
            unit_count: units,
            has_lakes: false,
            seconds,
        });
        let (team, board) = (team.path(), team.path().join("board.ron"));
        compare(&format!("{units} walkers for {seconds} s"), "--scenario", &[&board, team, team]);
    }
}

pub fn measure_duel() {
    row!("Jobs", "Seconds", "Speed-up", "Decisions a second");
    let mut single_job_seconds = None;
    for jobs in [1, 2] {
        let ProcessResult { output, seconds, .. } = run_wozcraft(
            &format!("duel rush boom --seed 1 --games 1000 --json --jobs {jobs}"),
            &[],
        );
        let decisions =
            serde_json::from_str::<Value>(&output).unwrap()["decisions"].as_f64().unwrap();
        let (speed_up, rate) =
            (*single_job_seconds.get_or_insert(seconds) / seconds, decisions / seconds);
        row!("{jobs}", "{seconds:.1}", "{speed_up:.2}", "{rate:.0}");
    }
}

pub fn measure_memory() {
    row!("Command", "Peak memory, MB");
    for arguments in
        ["match rush boom", "duel rush boom --games 1000", "duel rush boom --games 10000"]
    {
        let megabytes = run_wozcraft(&format!("{arguments} --seed 1 --jobs 2"), &[]).megabytes;
        row!("`{arguments}`", "{megabytes:.1}");
    }
}
