//! Each brain in `adversarial/` has the result that its first line states.

use std::fs;
use std::time::Duration;

use serde_json::Value;
use wozcraft::scripting::Limits;

use crate::support::binary::{BINARY, CommandOutput, PLAY, Workspace};
use crate::support::{TestMatch, assert_contains, board, scenario};

const DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sandbox/adversarial");

/// On Linux, the process is limited to 2 GiB of address space and 20 s of CPU time.
fn play_with_ulimits(workspace: &Workspace) -> CommandOutput {
    let arguments = format!("{PLAY} --json --log --jobs 2");
    let mut command = workspace.command(if cfg!(target_os = "linux") { "sh" } else { BINARY });
    if cfg!(target_os = "linux") {
        command.args(["-c", "ulimit -v 2097152 && ulimit -t 20 && exec \"$0\" \"$@\"", BINARY]);
    }
    CommandOutput::capture(command.args(arguments.split(' ')))
}

fn assert_result(expected: &str, workspace: &Workspace) {
    if expected.starts_with("load error") {
        return play_with_ulimits(workspace).assert_failure(1, "peon.lua");
    }
    let result = play_with_ulimits(workspace).json();
    let faults = result["faults"].as_array().unwrap();
    let has_only =
        |kind: &str| !faults.is_empty() && faults.iter().all(|fault| fault["kind"] == kind);
    let forfeit = result["sides"][0]["forfeit"].as_str();
    let is_as_expected = match expected {
        _ if expected.starts_with("memory forfeit") => forfeit == Some("memory"),
        _ if forfeit.is_some() => false,
        _ if expected.starts_with("budget or out-of-memory") => {
            has_only("budget") || has_only("memory")
        }
        _ if expected.starts_with("budget fault or no fault") => {
            has_only("budget") || faults.is_empty()
        }
        _ if expected.starts_with("budget fault") => has_only("budget"),
        _ if expected.starts_with("an error (C stack") => {
            has_only("error") && faults[0].to_string().contains("C stack overflow")
        }
        _ if let Some(rest) = expected.strip_prefix("error at line ") => {
            let message = faults[0]["message"].as_str().unwrap();
            if let Some((_, reason)) = rest.split_once(": ") {
                assert_contains(message, reason);
            }
            has_only("error")
                && faults[0]["line"] == rest[..1].parse::<u32>().unwrap()
                && message.len() <= 1024
        }
        _ if expected.starts_with("same hash") => {
            faults.is_empty() && play_with_ulimits(workspace).json()["hash"] == result["hash"]
        }
        _ if expected.starts_with("no fault") => faults.is_empty(),
        _ => panic!("unknown expected result: {expected}"),
    };
    assert!(is_as_expected, "{expected}\n{faults:#?}\nforfeit: {forfeit:?}");
    let log_lines = result["log"].as_array().unwrap().iter().map(|line| &line["text"]);
    assert!(log_lines.filter_map(Value::as_str).map(str::len).sum::<usize>() <= 1 << 20);
}

/// The path, the expected result and the source of each brain.
fn read_brains() -> Vec<(String, String, String)> {
    let paths = fs::read_dir(DIRECTORY).unwrap().map(|entry| entry.unwrap().path());
    let lua_paths =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "lua"));
    let brains: Vec<_> = lua_paths
        .map(|path| {
            let source = fs::read_to_string(&path).unwrap();
            let (_, expected) = source.lines().next().unwrap().split_once("-- ").unwrap();
            (path.display().to_string(), expected.to_owned(), source)
        })
        .collect();
    assert!(brains.len() >= 43);
    brains
}

#[test]
fn each_brain_has_its_expected_result() {
    let workspace = Workspace::from_builder(&board("Ph"));
    workspace.write("board.ron", include_bytes!("adversarial/board.ron"));
    for (path, expected, source) in read_brains() {
        println!("{path}");
        workspace.write("humans/peon.lua", source);
        assert_result(&expected, &workspace);
    }
}

/// Runs the brains in this process too, where a memory checker can observe them.
#[test]
fn each_brain_has_the_same_hash_in_this_process() {
    let timeout = Duration::from_hours(1);
    let limits = Limits { call_time: timeout, base_time_allowance: timeout, ..Limits::default() };
    let plan = scenario(include_str!("adversarial/board.ron")).rule("timeout_secs", 1);
    for (path, expected, source) in read_brains() {
        if !expected.starts_with("load error") {
            let plan = plan.clone().file("peon", source.trim_start_matches('\u{feff}'));
            let hash = TestMatch::new(plan.setup(), limits).advance(u32::MAX).match_loop.hash();
            let report = play_with_ulimits(&Workspace::from_builder(&plan)).json();
            assert_eq!(report["hash"], format!("{hash:016x}"), "{path}");
        }
    }
}
