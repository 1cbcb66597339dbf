use serde_json::Value;

use crate::support::assert_contains;
use crate::support::binary::{BINARY, CommandOutput, Workspace};
use crate::teams::{IDLE, RANDOM_TRAINER, TRAINER};

const DUEL: &str = "duel class/a class/b --games 14 --seed 9 --scenario small.ron";
const TOURNAMENT: &str = "tournament class --games 4 --seed 9 --scenario small.ron";

fn create_workspace() -> Workspace {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("class/a", RANDOM_TRAINER)
        .write_team("class/b", IDLE)
        .write_team("class/c", TRAINER);
    workspace
        .write_team("class/broken", "return (")
        .write_team("class/faulty", "return function() oops() end");
    workspace
}

fn play_shards(workspace: &Workspace, run: &str, shards: &[u32]) {
    for shard in shards {
        workspace.run(&format!("{run} --shard {shard}/3 --results {shard}.jsonl")).text();
    }
}

#[test]
fn merged_shards_equal_the_whole_run() {
    for run in [DUEL, TOURNAMENT] {
        let workspace = create_workspace();
        play_shards(&workspace, run, &[1, 2, 3]);
        assert_eq!(
            workspace.run_json("merge 3.jsonl 1.jsonl 2.jsonl 1.jsonl"),
            workspace.run_json(run)
        );
        workspace.write(
            "all.jsonl",
            ["1.jsonl", "2.jsonl", "3.jsonl"].map(|file| workspace.read_text(file)).concat(),
        );
        assert_eq!(workspace.run("merge all.jsonl").text(), workspace.run(run).text());
    }
}

#[test]
fn a_missing_shard_is_reported_and_the_merged_file_resumes() {
    let workspace = create_workspace();
    play_shards(&workspace, DUEL, &[1, 3]);
    let error_text =
        workspace.run("merge 1.jsonl 3.jsonl --results all.jsonl").assert_status(1).stderr;
    assert_contains(
        &error_text,
        "only 10 of the run's 14 games; missing or unfinished shards: 2/3",
    );
    assert_eq!(
        workspace.run_json(&format!("{DUEL} --results all.jsonl")),
        workspace.run_json(DUEL)
    );
    assert_eq!(workspace.read_text("all.jsonl").lines().count(), 15);
}

#[test]
fn shards_of_different_runs_do_not_merge() {
    let workspace = create_workspace();
    play_shards(&workspace, DUEL, &[1]);
    play_shards(&workspace, &DUEL.replace("seed 9", "seed 8"), &[2]);
    workspace
        .run("merge 1.jsonl 2.jsonl")
        .assert_failure(1, "2.jsonl: not the same run as 1.jsonl: its seed is 8");
}

#[test]
fn incomplete_results_are_marked_and_a_merge_of_them_writes_no_csv() {
    let workspace = create_workspace();
    let shard =
        workspace.run_json(&format!("{DUEL} --shard 1/3 --results 1.jsonl --csv shard.csv"));
    assert_eq!(shard["incomplete"], "shard 1/3 only");
    assert_contains(&workspace.read_text("shard.csv"), "shard 1/3 only");

    let merged =
        workspace.run("merge 1.jsonl --csv marks.csv --games-csv games.csv").assert_status(1);
    assert_contains(&merged.stdout, "Incomplete results: only 6 of 14 games");
    assert_contains(&merged.stderr, "marks.csv: not written");
    assert!(!workspace.path("marks.csv").exists() && !workspace.path("games.csv").exists());
    assert_contains(
        &workspace.run("merge 1.jsonl --json").assert_status(1).stdout,
        r#"{"incomplete":"only 6"#,
    );
}

#[test]
fn merge_expands_wildcards_itself() {
    let workspace = create_workspace();
    play_shards(&workspace, DUEL, &[1, 2, 3]);
    let expected = workspace.run_json(DUEL);
    assert_eq!(workspace.run_json("merge *.jsonl"), expected);
    for shard in 1..=3 {
        workspace
            .write(&format!("run [a]/{shard}.jsonl"), workspace.read(&format!("{shard}.jsonl")));
    }
    assert_eq!(workspace.run_json("merge 'run [a]/?.jsonl'"), expected);
    let native_pattern = format!("run [a]{}*.jsonl", std::path::MAIN_SEPARATOR);
    assert_eq!(workspace.run_json(&format!("merge '{native_pattern}'")), expected);
    workspace.run("merge part-*.jsonl").assert_failure(1, "part-*.jsonl: no file matches");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_distributes_a_run() {
    let workspace = create_workspace();
    let mut parallel = workspace.command("parallel");
    parallel.env("PARALLEL_HOME", workspace.path(".")).arg(BINARY);
    parallel.args(TOURNAMENT.split(' '));
    parallel.args("--jobs 1 --shard {}/4 --results part-{}.jsonl ::: 1 2 3 4".split(' '));
    CommandOutput::capture(&mut parallel).assert_status(0);
    let merged: Value =
        workspace.run_json("merge part-1.jsonl part-2.jsonl part-3.jsonl part-4.jsonl");
    assert_eq!(merged, workspace.run_json(TOURNAMENT));
}
