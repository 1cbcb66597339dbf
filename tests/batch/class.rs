//! Tournaments over a class's submissions.

use std::collections::BTreeSet;

use serde_json::json;
use wozcraft::engine::{Game, Reason, pool};
use wozcraft::games::war::War;
use wozcraft::scenario::ScenarioFormat;
use wozcraft::scripting::Limits;
use wozcraft::session::Match;
use wozcraft::team::{Class, TeamDirectory};
use wozcraft::tournament::{Batch, BatchResults, Entrant, Format, NamedScenario, Plan};

use crate::support::assert_contains;
use crate::support::binary::Workspace;
use crate::teams::{IDLE, RANDOM_TRAINER, TRAINER, get_column};

const RUN: &str = "tournament class --scenario small.ron --games 2 --seed 1";

fn build_plan(workspace: &Workspace, games: u32) -> Plan<War> {
    let class = Class::open(&workspace.path("class"), War::ROLES).unwrap().unwrap();
    let (entrants, _) = Entrant::list_class::<War>(class, "class", TeamDirectory::load_team::<War>);
    let scenario = War::read_scenario("small.ron", &workspace.read_text("small.ron")).unwrap();
    Plan::new(
        entrants,
        vec![NamedScenario::from_scenario(scenario)],
        Format::Tournament { games },
        1,
    )
    .unwrap()
}

#[test]
fn broken_teams_are_listed_and_the_others_play() {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("class/ada", TRAINER)
        .write_team("class/bob/unzipped", IDLE)
        .write_team("class/.git", IDLE);
    workspace.write_team("class/syntax", "return (").write_team("class/stuck", "while true do end");
    workspace.write_team("class/loops", "return function()\n while true do end\nend");
    workspace.write("class/empty/notes.txt", "");
    workspace.write("class/late.zip", "");
    workspace.write("class/marks.txt", "");

    let result = workspace.run_json(RUN);
    assert_eq!(
        get_column(&result["left_out"], "team"),
        ["empty", "late.zip", "stuck", "syntax", "marks.txt"]
    );
    let standings = &result["standings"];
    assert_eq!(get_column(standings, "team"), ["ada", "bob", "loops"]);
    assert_eq!(get_column(standings, "rank"), [1, 2, 2]);
    assert_eq!(get_column(standings, "wins"), [4, 0, 0]);
    assert_eq!(get_column(&standings[1]["against"], "draws"), [0, 0, 2]);
    let fault = &result["faults"][0];
    assert_eq!([&fault["team"], &fault["line"]], [&json!("loops"), &json!(2)]);
    assert_eq!(fault["count"], standings[2]["faults"]);

    let text = workspace.run(RUN).text();
    assert_contains(
        &text,
        "stuck: class/stuck/player.lua:1: the top level of the file ran past its budget",
    );
    assert_contains(&text, "class/loops/player.lua:2: ran past its budget");
}

#[test]
fn tournament_and_check_report_each_submissions_error() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("class/ada", TRAINER).write_team("class/deep/week 3/team", IDLE);
    workspace.write_team("class/twice/first", IDLE).write_team("class/twice/final", IDLE);
    workspace.write("class/packed/team.zip", "");
    workspace.write("class/notepad/player.lua.txt", "");
    let run = workspace.run(&format!("{RUN} --csv marks.csv")).text();
    let check = workspace.run("check class").assert_status(1).stdout;
    for report in [&run, &workspace.read_text("marks.csv"), &check] {
        for hint in [
            "contains 2 teams",
            "team.zip: cannot be read as an archive",
            "rename that to player.lua",
        ] {
            assert_contains(report, hint);
        }
    }
    assert_contains(&check, "deep: ok");
    assert_eq!(get_column(&workspace.run_json(RUN)["standings"], "team"), ["ada", "deep"]);
}

#[test]
fn a_team_that_loads_in_one_side_only_forfeits_the_other() {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("class/human_only", &format!("assert(game.race == 'human') {TRAINER}"))
        .write_team("class/plain", IDLE);
    let result = workspace.run_json(RUN);
    let games: Vec<_> = get_column(&result["matches"], "winner")
        .into_iter()
        .zip(get_column(&result["matches"], "reason"))
        .collect();
    assert_eq!(json!(games), json!([["human_only", "timeout"], ["plain", "forfeit"]]));
    assert_eq!(get_column(&result["faults"], "team"), ["human_only"]);
    let human_only =
        result["standings"].as_array().unwrap().iter().find(|row| row["team"] == "human_only");
    assert_eq!(human_only.unwrap()["forfeits"], 1);
}

#[test]
fn a_team_that_exceeds_the_memory_limit_forfeits() {
    let workspace = Workspace::with_small_board();
    let leaking_brain =
        "local kept = {} return function() kept[#kept + 1] = ('x'):rep(1 << 19) end";
    workspace.write_team("class/hoarder", leaking_brain).write_team("class/plain", IDLE);
    let limits = Limits { memory: 4 << 20, ..Limits::default() };
    let plan = build_plan(&workspace, 2);
    let results = BatchResults::new(plan.schedule().clone());
    let results = pool::spawn_and_wait(Batch::resume(plan, results, 2, limits).0.finish());
    assert!(results.left_out().is_empty());
    let reasons: Vec<_> = results.games().map(|game| game.outcome.reason).collect();
    assert_eq!(reasons, [Reason::Forfeit; 2]);
    assert_eq!(results.compute_standings()[0].name, "plain");
    assert_contains(&results.list_faults()[0].message, "exceeded the memory limit");
}

#[test]
fn every_two_teams_meet_equally_often_in_each_side() {
    let workspace = Workspace::with_small_board();
    (0..30).for_each(|team| _ = workspace.write_team(&format!("class/{team}"), IDLE));
    let plan = build_plan(&workspace, 4);
    let mut meetings = [[0; 30]; 30];
    for game in 0..plan.schedule().game_count() {
        let [first, second] = plan.schedule().get_scheduled_game(game).teams;
        meetings[first][second] += 1;
    }
    let seeds =
        (0..plan.schedule().game_count()).map(|game| plan.schedule().get_scheduled_game(game).seed);
    assert_eq!(seeds.collect::<BTreeSet<_>>().len() as u32, plan.schedule().game_count() / 2);
    assert_eq!(
        meetings,
        std::array::from_fn(|a| std::array::from_fn(|b| if a == b { 0 } else { 2 }))
    );
}

#[test]
fn a_games_setup_reproduces_it() {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("class/a", RANDOM_TRAINER)
        .write_team("class/b", RANDOM_TRAINER)
        .write_team("class/c", TRAINER);
    let results = pool::spawn_and_wait(Batch::start(build_plan(&workspace, 4), 2).finish());
    assert_eq!(results.games().count(), 12);
    for game in results.games() {
        let mut replayed =
            Match::new(&build_plan(&workspace, 4).build_setup(game.number).unwrap()).unwrap();
        let (outcome, hash) =
            pool::spawn_and_wait(async move { (replayed.finish().await, replayed.hash()) });
        assert_eq!((outcome, hash), (game.outcome, game.hash));
    }
}

#[test]
fn dropping_a_batch_stops_its_workers() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("class/a", IDLE).write_team("class/b", IDLE);
    let plan = build_plan(&workspace, 1_000_000);
    let results = BatchResults::new(plan.schedule().clone());
    let (batch, entries) = Batch::resume(plan, results, 2, Limits::default());
    entries.recv_blocking().unwrap();
    assert!(!batch.has_ended());
    drop(batch);
    // The channel closes only when every worker has exited.
    assert!(std::iter::from_fn(|| entries.recv_blocking().ok()).take(100_000).count() < 100_000);
}

#[test]
fn teams_with_the_same_name_stay_distinct() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("ada/team", TRAINER).write_team("bob/team", IDLE);
    let result =
        workspace.run_json("tournament ada/team bob/team bob/team --scenario small.ron --games 2");
    assert_eq!(get_column(&result["standings"], "team"), ["ada/team", "bob/team", "bob/team (2)"]);
}

#[test]
fn names_are_escaped_in_csv_and_on_a_terminal() {
    // Windows allows neither a quote nor a C0 control character in a file name.
    let (name, escaped_name) = match cfg!(windows) {
        true => ("a;=2,\u{9b}", "a;=2,\\u{9b}"),
        false => ("a;=2,\"\u{1b}[2J\u{9b}", "a;=2,\"\\u{1b}[2J\\u{9b}"),
    };
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("class/=1+1", TRAINER)
        .write_team(&format!("class/{name}"), IDLE)
        .write_team("class/@x", "(");
    assert!(
        !workspace
            .run(&format!("{RUN} --csv teams.csv --games-csv games.csv"))
            .text()
            .contains(['\u{1b}', '\u{9b}'])
    );
    assert_eq!(workspace.run_json(RUN)["standings"][1]["team"], name);
    let rows = |file| {
        let text = workspace.read_text(file);
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect::<Vec<_>>()
    };
    let (teams, games) = (rows("teams.csv"), rows("games.csv"));
    let names: Vec<_> = teams.iter().map(|row| &row[1]).collect();
    assert_eq!(names, ["'=1+1", escaped_name, "'@x"]);
    assert_eq!([&teams[0][6], &teams[0][13], &teams[0][14]], ["2.0", "", "2.0"]);
    assert_eq!(games.len(), 2);
    assert!(
        teams.iter().chain(&games).flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@']))
    );
}
