//! `match`, `list`, and what every subcommand shares.

use serde_json::{Value, json};

use crate::support::binary::Workspace;
use crate::support::{assert_contains, board};

fn create_skirmish() -> Workspace {
    let soldier = "print('turn', turn) return ({'w', fight('w')})[turn] or fight('e')";
    Workspace::from_builder(&board("SfP").human("soldier", soldier).human("peon", "\nerror('oh')"))
}

#[test]
fn the_json_has_the_documented_keys() {
    let mut result = create_skirmish().play("--json").json();
    assert_eq!(result["hash"].take().as_str().unwrap().len(), 16);
    let waste = |blocked, missed, idle| json!({"blocked_steps": blocked, "missed_blows": missed, "interrupted_work": 0, "failed_work": 0, "refused_training": 0, "idle_ms": idle});
    let expected = json!({
        "winner": "human", "reason": "elimination", "seed": 1, "ticks": 14, "hash": null,
        "sides": [
            {"side": "human", "team": "humans", "units": 2, "buildings": 0, "resources": 300, "collected": 0,
             "waste": waste(1, 1, 1400), "decisions": 9, "faults": 2},
            {"side": "orc", "team": "orcs", "units": 0, "buildings": 0, "resources": 300, "collected": 0,
             "waste": waste(0, 0, 0), "decisions": 3, "faults": 0},
        ],
        "faults": [{"side": "human", "file": "humans/peon.lua", "line": 2,
                    "unit": 2, "tick": 0, "count": 2, "kind": "error", "message": "oh", "hint": null,
                    "traceback": ["humans/peon.lua:2: in the function at line 1"]}],
    });
    assert_eq!(result, expected);

    let manual = include_str!("../../docs/command-line.md");
    let side = &result["sides"][0];
    for object in [&result, side, &side["waste"], &result["faults"][0]] {
        for key in object.as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{key}`")), "docs/command-line.md lacks `{key}`");
        }
    }
}

#[test]
fn an_order_that_changes_every_turn_shows_as_waste() {
    let plan = board("P$h").rule("timeout_secs", 5).human("peon", "return collect('e')");
    let workspace = Workspace::from_builder(&plan.human("player", "send(1, {turn}) train('peon')"));
    let result = workspace.play("--json").json();
    let humans = &result["sides"][0];
    assert_eq!(
        [
            &humans["collected"],
            &humans["waste"]["interrupted_work"],
            &humans["waste"]["refused_training"]
        ],
        [0, 10, 10]
    );
    assert_eq!([&result["winner"], &result["reason"]], [&Value::Null, &json!("timeout")]);
    assert_contains(&workspace.play("").text(), "interrupted work");
}

#[test]
fn the_result_and_the_log_go_to_standard_output_and_faults_to_standard_error() {
    let output = create_skirmish().play("--log").assert_status(0);
    assert_contains(&output.stdout, "[tick 3] human soldier 1: turn\t2\n");
    assert_contains(&output.stdout, "Humans win (humans) at 0:01. Elimination");
    assert_contains(&output.stderr, "human peon 2 at tick 0, and 1 more time after that");
    let line = json!({"side": "human", "unit": 1, "tick": 3, "text": "turn\t2"});
    assert_eq!(create_skirmish().play("--log --json").json()["log"][1], line);
}

#[test]
fn control_characters_from_a_brain_are_escaped() {
    let peon = "print('\\27[2J\\r') error('\\27]0;title\\7') -- \x1b[31m";
    let output = Workspace::from_builder(&board("Ph").rule("timeout_secs", 1).human("peon", peon))
        .play("--log")
        .assert_status(0);
    assert_contains(&output.stdout, r"\u{1b}[2J\r");
    assert!(!(output.stdout + &output.stderr).contains(['\x1b', '\x07', '\r']));
}

#[test]
fn events_are_written_as_json_lines() {
    let workspace = create_skirmish();
    workspace.play("--events events.jsonl").assert_status(0);
    let text = String::from_utf8(workspace.read("events.jsonl")).unwrap();
    let events: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let step = json!({"tick": 0, "event": "step", "unit": {"side": "human", "id": 1}, "direction": "w", "to": null});
    assert!(events.contains(&step));
    assert_eq!(
        events.last(),
        Some(&json!({"tick": 13, "event": "fell", "building": {"side": "orc", "id": 1}}))
    );
}

#[test]
fn rules_and_the_timeout_override_the_scenario() {
    let result = create_skirmish()
        .play("--json --timeout 1 --rule starting_resources=7 --rule Farm_Health=999")
        .json();
    assert_eq!([&result["ticks"], &result["sides"][1]["resources"]], [10, 7]);
}

#[test]
fn a_random_seed_is_printed_and_reproduces_the_match() {
    let (workspace, play) = (Workspace::new(), "match starter starter --timeout 9 --json");
    let first = workspace.run(play).json();
    assert_eq!(workspace.run(&format!("{play} --seed {}", first["seed"])).json(), first);
}

#[test]
fn a_usage_error_has_status_2() {
    for (options, expected_error) in [
        ("--rule step=1", "there is no rule `step`"),
        ("--rule step_ms", "KEY=VALUE"),
        ("--rule step_ms=0", "from 1 to"),
        ("--rule peon_vs_peon_min=99", "exceeds peon_vs_peon_max"),
        ("--rule width=20", "this one is drawn"),
        ("--timeout 0", "from 1 to 14400"),
        ("--jobs 0", "--jobs"),
        ("--no-sources", "--replay"),
    ] {
        create_skirmish().play(options).assert_failure(2, expected_error);
    }
    Workspace::new().run("match starter").assert_failure(2, "<ORCS>");
}

#[test]
fn invalid_input_has_status_1() {
    let workspace = create_skirmish();
    workspace.run("match startr starter").assert_failure(1, "did you mean `starter`?");
    workspace
        .run("match starter starter --scenario nowhere.ron")
        .assert_failure(1, "nowhere.ron: is neither a file");
    workspace.write("orcs/peon.lua", "return {");
    workspace.play("").assert_failure(1, "peon.lua:1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_error_does_not_suppress_the_result() {
    let output = create_skirmish().play("--replay /dev/full");
    assert_contains(&output.stdout, "Humans win");
    output.assert_failure(1, "cannot be written");
}

#[test]
fn every_listed_team_and_scenario_plays() {
    let workspace = Workspace::new();
    let (lists, text) = (workspace.run("list --json").json(), workspace.run("list").text());
    for (list, play) in
        [("teams", "match starter"), ("scenarios", "match starter starter --scenario")]
    {
        assert!(lists[list].as_array().unwrap().len() >= 2);
        for item in lists[list].as_array().unwrap() {
            assert_contains(&text, item["about"].as_str().unwrap());
            workspace.run(&format!("{play} {} --timeout 1", item["name"])).assert_status(0);
        }
    }
}

#[test]
fn there_is_a_version_and_a_completion_script() {
    assert_contains(&Workspace::new().run("--version").text(), env!("CARGO_PKG_VERSION"));
    assert_contains(&Workspace::new().run("completions bash").text(), "--no-sources");
}
