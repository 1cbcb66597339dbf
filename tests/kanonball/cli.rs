//! Kanonball on the command line.

use serde_json::json;

use crate::support::assert_contains;
use crate::support::binary::Workspace;

#[test]
fn the_planner_reproduces_the_original_plan_for_the_example() {
    let plan = Workspace::new().run("kanonball plan example --json").json();
    assert_eq!(
        plan["actions"],
        json!([
            {"player": "blue_striker", "team": "blue", "action": "attack", "target": "red_goalie", "from": "c",
             "path": ["c", "s"], "direction": null, "speed": null, "cost": 20},
            {"player": "red_goalie", "team": "red", "action": "attack", "target": "blue_striker", "from": "s",
             "path": ["s", "c"], "direction": null, "speed": null, "cost": 20},
            {"player": "red_striker", "team": "red", "action": "pass", "target": "red_goalie", "from": "g",
             "path": null, "direction": "e", "speed": 2, "cost": 20},
        ])
    );
}

#[test]
fn the_example_is_neither_listed_nor_playable() {
    let workspace = Workspace::new();
    let list = workspace.run("list --game kanonball --json").json();
    let names = |key: &str| {
        Vec::from_iter(list[key].as_array().unwrap().iter().map(|entry| entry["name"].clone()))
    };
    assert_eq!(names("scenarios"), ["default", "catwalks", "cloister"]);
    assert_eq!(names("teams"), ["starter", "planner", "tactician"]);
    workspace
        .run("match planner planner --game kanonball --scenario example")
        .assert_failure(1, "example");
}

#[test]
fn a_new_team_plays_a_match_whose_replay_verifies() {
    let workspace = Workspace::new();
    workspace.run("new mine --game kanonball --from tactician").text();
    assert_contains(&workspace.run("check mine catwalks --game kanonball").text(), "mine: ok");
    let result = workspace
        .run("match mine starter --game kanonball --seed 1 --rule turns=40 --replay r --json")
        .json();
    assert_eq!((&result["winner"], &result["ticks"]), (&json!("red"), &json!(40)));
    assert_eq!(result["sides"][1]["side"], "blue");
    assert!(result["sides"][0]["goals"].as_u64() > result["sides"][1]["goals"].as_u64());
    assert_eq!(workspace.run("replay verify r --json").json()["hash"], result["hash"]);
    assert_contains(&workspace.run("replay show r --at 0").text(), "=.U..M..*..m..u.=");
}

#[test]
fn a_duel_finds_the_stronger_team() {
    let duel = Workspace::new()
        .run("duel tactician starter --game kanonball --games 4 --seed 1 --json")
        .json();
    assert_eq!(duel["wins"], 4);
}

#[test]
fn a_timeout_is_rejected_with_a_hint() {
    Workspace::new()
        .run("match planner planner --game kanonball --timeout 5")
        .assert_failure(2, "--rule turns=N");
}
