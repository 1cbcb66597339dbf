//! Resuming from a results file.

use std::process::Stdio;
use std::time::Duration;

use crate::support::assert_contains;
use crate::support::binary::{BINARY, Workspace};
use crate::teams::{IDLE, RANDOM_TRAINER, SHORT_GAME_OPTIONS, TRAINER, get_column};

const RUN: &str = "duel a b --scenario small.ron --games 20 --seed 1";

/// A workspace on which `RUN` has been played into `all.jsonl`.
fn create_finished_run() -> (Workspace, serde_json::Value) {
    let workspace = Workspace::with_small_board();
    workspace.write_team("a", RANDOM_TRAINER).write_team("b", IDLE);
    let whole = workspace.run_json(&format!("{RUN} --results all.jsonl"));
    (workspace, whole)
}

/// Without the CPU times, which differ between runs.
fn sort_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> =
        text.lines().filter_map(|line| line.split("\"cpu_micros\"").next()).collect();
    lines.sort();
    lines
}

#[test]
fn a_killed_run_resumes_with_no_game_lost_or_duplicated() {
    let workspace = Workspace::with_small_board();
    let run = format!("duel rush boom --games 100 {SHORT_GAME_OPTIONS}");
    workspace.write("run.jsonl", "");
    // No seed is given: the file stores the random one.
    let resumed = format!("{run} --results run.jsonl");
    let mut child =
        workspace.command(BINARY).args(resumed.split(' ')).stdout(Stdio::null()).spawn().unwrap();
    while workspace.read_text("run.jsonl").lines().count() < 4
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let before = workspace.read_text("run.jsonl");
    assert!((4..=100).contains(&before.lines().count()), "the run was killed before its end");

    let result = workspace.run_json(&resumed);
    assert_eq!(
        result,
        workspace.run_json(&format!("{run} --seed {} --results whole.jsonl", result["seed"]))
    );
    let after = workspace.read_text("run.jsonl");
    assert_eq!(sort_lines(&after), sort_lines(&workspace.read_text("whole.jsonl")));
    assert!(before.lines().take(3).all(|line| after.contains(line)));
}

#[test]
fn a_file_may_be_truncated_at_any_offset() {
    let (workspace, whole) = create_finished_run();
    let all = workspace.read_text("all.jsonl");
    let first_line = all.find('\n').unwrap();
    for length in
        [0, 1, 3, 40, first_line, first_line + 1, first_line + 9, all.len() / 2, all.len() - 1]
    {
        workspace.write("cut.jsonl", &all[..length]);
        assert_eq!(workspace.run_json(&format!("{RUN} --results cut.jsonl")), whole, "{length}");
        assert_eq!(sort_lines(&workspace.read_text("cut.jsonl")), sort_lines(&all), "{length}");
    }
}

#[test]
fn games_in_the_file_are_not_played_again() {
    let (workspace, _) = create_finished_run();
    let edited = workspace.read_text("all.jsonl").replace("\"ticks\":60", "\"ticks\":61");
    workspace.write("all.jsonl", &edited);
    assert_eq!(
        get_column(&workspace.run_json(&format!("{RUN} --results all.jsonl"))["matches"], "ticks"),
        [61; 20]
    );
    assert_eq!(workspace.read_text("all.jsonl"), edited);
}

#[test]
fn a_sequential_duel_resumes_to_the_same_stop() {
    let (workspace, _) = create_finished_run();
    let run = "duel a b --scenario small.ron --seed 1 --jobs 3 --results test.jsonl";
    let whole = workspace.run_json(run);
    let all = workspace.read_text("test.jsonl");
    let with_gaps = all.split_inclusive('\n').step_by(3);
    workspace.write("test.jsonl", with_gaps.collect::<String>());
    assert_eq!(workspace.run_json(run), whole);
}

#[test]
fn a_file_saved_by_an_editor_still_resumes() {
    let (workspace, whole) = create_finished_run();
    let start = workspace.read_text("all.jsonl").lines().take(5).collect::<Vec<_>>().join("\r\n")
        + "\r\n\r\n";
    let with_bom = format!("\u{feff}{start}");
    let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let truncated_utf16 =
        format!("{with_bom}{{\"ga").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [start.into_bytes(), with_bom.into_bytes(), utf16, truncated_utf16] {
        workspace.write("edited.jsonl", bytes);
        assert_eq!(workspace.run_json(&format!("{RUN} --results edited.jsonl")), whole);
        assert_eq!(workspace.run_json("merge edited.jsonl"), whole);
    }
}

#[test]
fn another_run_is_rejected_and_the_file_is_kept() {
    let (workspace, _) = create_finished_run();
    let before = workspace.read_text("all.jsonl");
    let error_text =
        |run: &str| workspace.run(&format!("{run} --results all.jsonl")).assert_status(1).stderr;
    assert_contains(&error_text(&RUN.replace("seed 1", "seed 2")), "its seed is 1, not 2");
    assert_contains(&error_text(&RUN.replace("20", "30")), "a duel of 20 games, not a duel of 30");
    assert_contains(&error_text(&RUN.replace("a b", "b a")), r#"it has team "a" instead of "b""#);
    assert_contains(
        &error_text(&format!("{RUN} --rule peon_price=1")),
        r#"scenario "small.ron" has changed"#,
    );
    assert_contains(&error_text(&format!("{RUN} --shard 1/2")), "shard 1/1, not 1/2");
    workspace.write_team("b", TRAINER);
    assert_contains(&error_text(RUN), r#"team "b" has changed"#);
    assert_eq!(workspace.read_text("all.jsonl"), before);
}

#[test]
fn an_unrelated_file_is_never_modified() {
    let (workspace, _) = create_finished_run();
    let corrupt_text = workspace.read_text("all.jsonl").replacen("{\"game\":{", "{\"gme\":{", 1);
    for (text, location) in
        [("my notes", "other:1"), ("{\"run\": 5}", "other:1"), (&corrupt_text, "other:2")]
    {
        workspace.write("other", text);
        workspace.run(&format!("{RUN} --results other")).assert_failure(1, location);
        assert_eq!(workspace.read_text("other"), text);
    }
}

#[test]
fn a_file_in_use_can_be_merged_but_not_shared_with_another_run() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("a", RANDOM_TRAINER).write_team("b", IDLE);
    workspace.write("run.jsonl", "");
    let run = "duel a b --scenario small.ron --games 1000000 --jobs 1 --results run.jsonl";
    let mut child =
        workspace.command(BINARY).args(run.split(' ')).stdout(Stdio::null()).spawn().unwrap();
    while workspace.read_text("run.jsonl").lines().count() < 4
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(10));
    }
    let second_run = workspace.run(&format!("{RUN} --results run.jsonl"));
    let merge = workspace.run("merge run.jsonl --json");
    child.kill().unwrap();
    child.wait().unwrap();
    second_run.assert_failure(1, "in use by another run");
    assert_contains(&merge.assert_status(1).stdout, r#"{"incomplete":"only "#);
}

/// A file that is replaced has a new identity, and so loses its lock.
#[test]
fn a_truncated_file_is_repaired_in_place() {
    let (workspace, expected) = create_finished_run();
    let all = workspace.read_text("all.jsonl");
    workspace.write("all.jsonl", &all[..all.len() - 9]);
    std::fs::hard_link(workspace.path("all.jsonl"), workspace.path("link.jsonl")).unwrap();
    assert_eq!(workspace.run_json(&format!("{RUN} --results all.jsonl")), expected);
    assert_eq!(sort_lines(&workspace.read_text("link.jsonl")), sort_lines(&all));
}

#[test]
fn a_left_out_team_may_be_fixed_before_a_resume() {
    let (workspace, _) = create_finished_run();
    let run = "tournament a b c --scenario small.ron --games 2 --seed 1";
    workspace.write_team("c", "return (");
    assert_eq!(workspace.run_json(&format!("{run} --results class.jsonl"))["games"], 2);
    workspace.write_team("c", TRAINER);
    let expected = workspace.run_json(run);
    assert_eq!(workspace.run_json(&format!("{run} --results class.jsonl")), expected);
    assert_eq!(workspace.run_json("merge class.jsonl"), expected);
}
