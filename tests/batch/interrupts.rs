//! Ctrl-C during a run.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::assert_contains;
use crate::support::binary::{BINARY, Workspace};
use crate::teams::{IDLE, RANDOM_TRAINER};

/// Never ends during a test.
const RUN: &str = "duel a b --scenario small.ron --games 1000000 --jobs 1";

fn start_run(options: &str) -> (Workspace, Child) {
    let workspace = Workspace::with_small_board();
    workspace.write_team("a", RANDOM_TRAINER).write_team("b", IDLE);
    let mut command = workspace.command(BINARY);
    command.args(RUN.split(' ')).args(options.split_whitespace());
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    (workspace, child)
}

/// Sends SIGINT once `is_ready` holds, and returns the child's standard error.
fn interrupt_when(mut child: Child, is_ready: impl Fn() -> bool) -> String {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(130), Vec::new()));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn with_a_results_file_the_same_command_resumes() {
    let (workspace, child) = start_run("--results run.jsonl --csv marks.csv");
    let count_lines = || {
        std::fs::read_to_string(workspace.path("run.jsonl")).map_or(0, |text| text.lines().count())
    };
    let errors = interrupt_when(child, || count_lines() > 3);
    assert_contains(&errors, &format!("\n  wozcraft {RUN} --results run.jsonl --csv marks.csv\n"));
    assert_contains(&errors, &format!("interrupted after {} of 1000000 games", count_lines() - 1));
    assert!(!workspace.path("marks.csv").exists());

    let stored = workspace.run("merge run.jsonl --json").assert_status(1).stdout;
    let stored: serde_json::Value = serde_json::from_str(&stored).unwrap();
    assert_eq!(stored["games"], count_lines() - 1);
    assert_contains(&errors, &format!("the seed {}", stored["seed"]));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_results_file_the_games_are_reported_as_lost() {
    let (_workspace, child) = start_run("");
    // The worker thread starts after the handler is installed.
    let threads = format!("/proc/{}/task", child.id());
    let has_worker = || {
        std::fs::read_dir(&threads).unwrap().flatten().any(|thread| {
            std::fs::read(thread.path().join("comm")).is_ok_and(|name| name.starts_with(b"brains"))
        })
    };
    let errors = interrupt_when(child, has_worker);
    assert_contains(&errors, "They are lost");
    assert_contains(&errors, &format!("\n  wozcraft {RUN} --seed "));
    assert_contains(&errors, " --results results.jsonl\n");
}
