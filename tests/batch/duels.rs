use serde_json::{Value, json};

use crate::support::assert_contains;
use crate::support::binary::Workspace;
use crate::teams::{IDLE, RANDOM_TRAINER, SHORT_GAME_OPTIONS, TRAINER, get_column};

fn get_counts(duel: &Value) -> Value {
    json!([duel["games"], duel["wins"], duel["losses"], duel["draws"], duel["verdict"]])
}

#[test]
fn a_duel_ends_on_all_wins_all_losses_all_draws_and_one_pair() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("busy", TRAINER).write_team("idle", IDLE);
    let duel = |arguments| {
        get_counts(&workspace.run_json(&format!("duel {arguments} --scenario small.ron")))
    };
    assert_eq!(duel("busy idle"), json!([68, 68, 0, 0, "stronger"]));
    assert_eq!(duel("idle busy"), json!([68, 0, 68, 0, "weaker"]));
    assert_eq!(duel("idle idle"), json!([50, 0, 0, 50, "no clear difference"]));
    assert_eq!(duel("busy idle --games 2"), json!([2, 2, 0, 0, "no clear difference"]));
    assert_eq!(duel("busy idle --games 9"), json!([10, 10, 0, 0, "stronger"]));
    assert_eq!(duel("busy idle --max-games 10"), json!([10, 10, 0, 0, "no clear difference"]));
}

#[test]
fn any_number_of_jobs_gives_the_same_result() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("fickle", RANDOM_TRAINER).write_team("idle", IDLE);
    for run in [
        "duel fickle idle --scenario small.ron".to_owned(),
        format!("duel rush boom --games 6 {SHORT_GAME_OPTIONS}"),
        format!("tournament rush boom fickle --games 2 {SHORT_GAME_OPTIONS}"),
    ] {
        let [one, two, many] =
            [1, 2, 7].map(|jobs| workspace.run_json(&format!("{run} --seed 5 --jobs {jobs}")));
        assert_eq!(one, two, "{run}");
        assert_eq!(one, many, "{run}");
    }
}

#[test]
fn each_seed_is_played_from_both_sides_and_the_scenarios_alternate() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("a", IDLE).write_team("b", IDLE);
    let duel = workspace
        .run_json("duel a b --games 8 --timeout 1 --scenario small.ron --scenario default");
    let [seeds, humans, scenarios] =
        ["seed", "human", "scenario"].map(|key| get_column(&duel["matches"], key));
    assert_eq!(humans, ["a", "b"].repeat(4));
    assert_eq!(scenarios, ["small.ron", "small.ron", "default", "default"].repeat(2));
    assert_eq!(seeds.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [2; 4]);
}

#[test]
fn the_losses_come_first() {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("a", RANDOM_TRAINER)
        .write_team("b", RANDOM_TRAINER.replace("== 1", "== 2").as_str());
    let duel = workspace.run_json("duel a b --games 20 --seed 1 --scenario small.ron");
    let mut winners = get_column(&duel["matches"], "winner");
    winners.dedup();
    assert_eq!(winners, [&json!("b"), &Value::Null, &json!("a")]);
}

#[test]
fn a_shell_replays_the_printed_command_whatever_the_teams_are_called() {
    let workspace = Workspace::with_small_board();
    for name in ["-it's $(touch made) é", "a b & mkdir made ^(1);", "%PATH% 100%"] {
        workspace.write_team(name, RANDOM_TRAINER);
        let run = format!("duel \"./{name}\" rush --games 2 --seed 3 {SHORT_GAME_OPTIONS}");
        let (duel, text) = (workspace.run_json(&run), workspace.run(&run).text());
        for game in duel["matches"].as_array().unwrap() {
            let command = game["command"].as_str().unwrap();
            assert_contains(&text, command);
            let replayed = workspace.run_in_shell(&format!("{command} --json")).json();
            assert_eq!(replayed["hash"], game["hash"], "{command}");
        }
    }
    assert!(!workspace.path("made").exists());
}

#[test]
fn a_team_that_does_not_load_is_an_error() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("broken", "\nreturn function(");
    workspace.run("duel rush broken").assert_failure(1, "player.lua:2");
    workspace.run("duel rush bom").assert_failure(1, "did you mean `boom`");
}

#[test]
fn invalid_schedules_are_usage_errors() {
    let workspace = Workspace::with_small_board();
    for (line, reason) in [
        ("duel rush boom --games 0", "at least 2"),
        ("duel rush boom --games 4000000000", "the limit is 1000000"),
        ("duel rush boom --margin 0", "from 1 to 400"),
        ("duel rush boom --shard 1/2 --games 4", "--seed"),
        ("duel rush boom --shard 1/2 --seed 4", "--games"),
        ("duel rush boom --shard 0/2 --seed 4 --games 4", "I from 1 to N"),
        ("duel rush boom --team nobody", "unknown team \"nobody\""),
        ("tournament rush", "2 to 256 teams"),
        ("tournament rush boom --games 2 --scenario default --scenario classic", "at least 4"),
    ] {
        workspace.run(line).assert_failure(2, reason);
    }
}
