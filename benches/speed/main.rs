//! The figures in `docs/benchmarks.md`: `cargo bench --no-default-features --bench speed`.
//! Names after `--` select benchmarks.

mod fixtures;
mod host;
mod library;
mod matches;
mod processes;
mod workshop;

use std::process::ExitCode;
use std::time::Duration;

/// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BENCHMARKS: [(&str, fn()); 8] = [
    ("host", host::run),
    ("matches", matches::bundled_teams),
    ("crowds", matches::measure_crowds),
    ("threads", processes::measure_threads),
    ("duel", processes::measure_duel),
    ("memory", processes::measure_memory),
    ("library", library::run),
    ("workshop", workshop::run),
];

fn main() -> ExitCode {
    if let Some(status) = processes::run_as_child_process() {
        return status;
    }
    let selected: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in BENCHMARKS {
        if selected.is_empty() || selected.iter().any(|it| it == name) {
            println!("\n## {name}");
            run();
        }
    }
    ExitCode::SUCCESS
}

/// The result of `job`, and the CPU time that it took on this thread, which other load on the
/// machine hardly changes.
fn measure_cpu_time<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let start = cpu_time::ThreadTime::now();
    (job(), start.elapsed())
}

fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort();
    values[values.len() / 2]
}

/// Prints a row of a Markdown table.
macro_rules! row {
    ($($cell:literal),+) => {
        println!("| {} |", [$(format!($cell)),+].join(" | "))
    };
}
use row;
