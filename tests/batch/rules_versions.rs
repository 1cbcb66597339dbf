//! Results files of other versions of the rules and of the format.

use serde_json::Value;

use crate::support::assert_contains;
use crate::support::binary::Workspace;
use crate::teams::{IDLE, RANDOM_TRAINER, get_column};

const RUN: &str = "duel a b --scenario small.ron --games 8 --seed 1 --jobs 1";
const OLD_VERSION: u32 = 1;
/// No real game of `RUN` lasts this long, so it identifies a stored game.
const STORED_TICKS: u32 = 61;

fn create_workspace() -> Workspace {
    let workspace = Workspace::with_small_board();
    workspace.write_team("a", RANDOM_TRAINER).write_team("b", IDLE);
    workspace
}

/// Plays `RUN` into `file`, and keeps `game_count` games with only the keys of rules version 1.
fn write_old_results(workspace: &Workspace, options: &str, file: &str, game_count: usize) {
    workspace.run(&format!("{RUN} {options} --results {file}")).text();
    let downgrade_line = |line: &str| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        if let Some(Value::Object(run)) = line.get_mut("run") {
            run.remove("cpu_limit_ms").unwrap();
            run["rules_version"] = OLD_VERSION.into();
        } else if let Some(Value::Object(game)) = line.get_mut("game") {
            game.remove("cpu_micros").unwrap();
            game.remove("rules_version").unwrap();
            game["ticks"] = STORED_TICKS.into();
        }
        format!("{line}\n")
    };
    let text = workspace.read_text(file);
    workspace
        .write(file, text.lines().take(1 + game_count).map(downgrade_line).collect::<String>());
}

#[track_caller]
fn assert_old_game_count(workspace: &Workspace, command: &str, expected: usize) {
    let output = workspace.run(&format!("{command} --json"));
    assert_contains(
        &output.stderr,
        &format!("{expected} of 8 games were played under older rules"),
    );
    let result = output.json();
    let ticks = get_column(&result["matches"], "ticks");
    assert_eq!(ticks.iter().filter(|ticks| ***ticks == STORED_TICKS).count(), expected);
    assert_eq!(ticks.len(), 8);
}

#[test]
fn a_run_of_older_rules_resumes_with_a_warning_every_time() {
    let workspace = create_workspace();
    write_old_results(&workspace, "", "old.jsonl", 3);
    assert_old_game_count(&workspace, &format!("{RUN} --results old.jsonl"), 3);
    let resumed = workspace.read_text("old.jsonl");
    assert_old_game_count(&workspace, &format!("{RUN} --results old.jsonl"), 3);
    assert_old_game_count(&workspace, "merge old.jsonl", 3);
    assert_eq!(workspace.read_text("old.jsonl"), resumed);
}

#[test]
fn shards_of_different_rules_merge_in_any_order() {
    let workspace = create_workspace();
    write_old_results(&workspace, "--shard 1/2", "old.jsonl", 4);
    workspace.run(&format!("{RUN} --shard 2/2 --results new.jsonl")).text();
    workspace
        .write("both.jsonl", workspace.read_text("new.jsonl") + &workspace.read_text("old.jsonl"));
    for files in ["old.jsonl new.jsonl", "new.jsonl old.jsonl", "both.jsonl"] {
        assert_old_game_count(&workspace, &format!("merge {files}"), 4);
    }
}

#[test]
fn of_two_results_of_a_game_that_of_the_newer_rules_counts() {
    let workspace = create_workspace();
    write_old_results(&workspace, "", "old.jsonl", 8);
    workspace.run(&format!("{RUN} --shard 2/2 --results new.jsonl")).text();
    assert_old_game_count(&workspace, "merge new.jsonl old.jsonl", 4);
}

#[test]
fn newer_rules_and_a_newer_format_are_rejected() {
    let workspace = create_workspace();
    workspace.run(&format!("{RUN} --results run.jsonl")).text();
    let newer_rules =
        workspace.read_text("run.jsonl").replace("rules_version\":", "rules_version\":90");
    let newer_format = r#"{"run":{"version":7,"other_layout":true}}"#.to_owned();
    for (text, message) in
        [(newer_rules, "has rules version 90"), (newer_format, "has results format 7")]
    {
        workspace.write("new.jsonl", &text);
        workspace.run("merge new.jsonl").assert_failure(1, message);
        workspace.run(&format!("{RUN} --results new.jsonl")).assert_failure(1, message);
        assert_eq!(workspace.read_text("new.jsonl"), text);
    }
}
