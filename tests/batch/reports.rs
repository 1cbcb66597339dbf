//! Admission, ranks, CPU times, and what each report shows of them.

use serde_json::{Value, json};
use wozcraft::common::{Diagnostic, shell};
use wozcraft::engine::pool;
use wozcraft::games::war::War;
use wozcraft::team::{bundled, validation};
use wozcraft::tournament::{BatchResults, Entrant, Format, NamedScenario, Plan, SkippedEntry};

use crate::support::assert_contains;
use crate::support::binary::Workspace;
use crate::teams::{IDLE, TRAINER, get_column};

const OPTIONS: &str = "--scenario small.ron --games 2 --seed 1";
/// Stays within its instruction budget, and takes over 10 ms in a game on any machine.
const BUSY: &str = "return function() local n = 0 for i = 1, 200000 do n = n + i end end";

fn find_standing<'a>(result: &'a Value, team: &str) -> &'a Value {
    result["standings"].as_array().unwrap().iter().find(|row| row["team"] == team).unwrap()
}

#[test]
fn a_load_error_in_either_side_forfeits_the_games_in_that_side() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("idle", IDLE);
    for race in ["human", "orc"] {
        workspace.write_team("ann", &format!("assert(game.race == '{race}') {TRAINER}"));
        let tournament = workspace.run_json(&format!("tournament ann idle {OPTIONS}"));
        assert_eq!(tournament["left_out"], json!([]));
        assert_eq!(find_standing(&tournament, "ann")["forfeits"], 1);
        let duel = workspace.run_json(&format!("duel ann idle {OPTIONS}"));
        assert_eq!([&duel["wins"], &duel["losses"]], [1, 1]);
    }
}

#[test]
fn admission_does_not_depend_on_the_order_of_the_scenarios() {
    let workspace = Workspace::with_small_board();
    workspace
        .write_team("idle", IDLE)
        .write_team("ann", &format!("assert(game.rules.sight == 2) {IDLE}"));
    workspace.write(
        "other.ron",
        workspace.read_text("small.ron").replacen("(", "(rules: (sight: 2), ", 1),
    );
    for scenarios in ["small.ron --scenario other.ron", "other.ron --scenario small.ron"] {
        let result =
            workspace.run_json(&format!("tournament ann idle --games 4 --scenario {scenarios}"));
        assert_eq!(find_standing(&result, "ann")["forfeits"], 2);
    }
}

#[test]
fn tied_teams_share_a_rank_in_every_report_and_for_any_argument_order() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("zoë", TRAINER).write_team("ann", IDLE).write_team("bo", IDLE);
    let mut reports = Vec::new();
    for teams in ["ann bo zoë", "zoë bo ann", "bo zoë ann"] {
        let run = format!("tournament {teams} {OPTIONS} --list 0 --csv marks.csv");
        let standings = workspace.run_json(&run)["standings"].take();
        reports.push((standings, workspace.run(&run).text(), workspace.read_text("marks.csv")));
    }
    reports.dedup();
    let [(standings, text, csv)] = &reports[..] else { panic!("{reports:#?}") };
    assert_eq!(get_column(standings, "team"), ["zoë", "ann", "bo"]);
    assert_eq!(get_column(standings, "rank"), [1, 2, 2]);
    let rows = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    assert_eq!(rows.clone().filter(|row| row.starts_with(&["2", "bo"])).count(), 2);
    assert_eq!(rows.filter(|row| *row == ["1", "2", "2"]).count(), 1);
    assert!(csv.starts_with("\u{feff}\"rank\""));
    assert_contains(csv, "\n1,\"zoë\",");
    assert_contains(csv, "\n2,\"bo\",");
}

#[test]
fn the_team_option_hides_what_concerns_other_teams() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("ann", "return function() error('from ann') end").write_team("idle", IDLE);
    workspace.write_team("bo", "return function() error('from bo') end");
    workspace.write_team("cy", "error('from cy')").write_team("di", "error('from di')");
    for (team, game_count) in [("ann", 4), ("cy", 0)] {
        let run = format!("tournament ann bo cy di idle {OPTIONS} --team {team}");
        let result = workspace.run_json(&run);
        assert_eq!(result["matches"].as_array().unwrap().len(), game_count);
        for report in [workspace.run(&run).text(), result.to_string()] {
            assert_contains(&report, &format!("from {team}"));
            assert_eq!(report.matches("from ").count(), 1, "{report}");
        }
    }
}

#[test]
fn the_team_option_hides_other_teams_errors_if_too_few_teams_load() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("class/ann", IDLE);
    workspace.write("class/bo/player.lua", IDLE);
    workspace.write("class/cy/peon.lua", IDLE);
    for (option, expected) in
        [("", [true, true]), ("--team bo", [true, false]), ("--team ann", [false, false])]
    {
        let errors = workspace.run(&format!("tournament class {option}")).assert_status(1).stderr;
        assert_eq!(
            ["class/bo/", "class/cy/"].map(|path| errors.contains(path)),
            expected,
            "{errors}"
        );
        assert_contains(&errors, "no game was played: 1 team can play");
    }
}

#[test]
fn a_stored_fault_keeps_its_traceback() {
    let workspace = Workspace::with_small_board();
    let player = "local function fail() error('x') end\nreturn function()\n  fail()\nend";
    workspace.write_team("ann", player).write_team("idle", IDLE);
    workspace.run(&format!("duel ann idle {OPTIONS} --results run.jsonl")).text();
    assert_contains(&workspace.run("merge run.jsonl").text(), "player.lua:3");
    assert_contains(
        &workspace.run_json("merge run.jsonl")["faults"][0]["traceback"].to_string(),
        "player.lua:3",
    );
}

#[test]
fn cpu_time_is_on_standard_error_and_in_exports_only_on_request() {
    let workspace = Workspace::with_small_board();
    workspace.write_team("idle", IDLE).write_team("busy", BUSY);
    let outputs = "--json --csv marks.csv --games-csv games.csv";
    let output =
        workspace.run(&format!("tournament idle busy {OPTIONS} {outputs} --results run.jsonl"));
    assert_contains(&output.stderr, "the limit is 60 s for each side in each game\n  busy ");
    for export in
        [output.text(), workspace.read_text("marks.csv"), workspace.read_text("games.csv")]
    {
        assert!(!export.contains("cpu"), "{export}");
    }

    let merged = workspace.run(&format!("merge run.jsonl {outputs} --cpu-time")).json();
    assert_eq!(get_column(&merged["cpu_time"], "team"), ["busy", "idle"]);
    assert_eq!(get_column(&merged["cpu_time"], "games"), [2, 2]);
    assert!(merged["matches"][0]["orc_cpu_secs"].as_f64().unwrap() > 0.0);
    assert_contains(&workspace.read_text("marks.csv"), "\"cpu_secs\",\"max_game_cpu_secs\"\n");
    assert_contains(&workspace.read_text("games.csv"), "\"human_cpu_secs\",\"orc_cpu_secs\"\n");
}

#[test]
fn a_side_over_the_cpu_limit_forfeits_and_is_not_left_out() {
    let workspace = Workspace::with_small_board();
    // Without the limit, `busy` would take far longer than 0.3 s, and `idle` takes far less.
    workspace
        .write_team("idle", IDLE)
        .write_team("busy", &BUSY.replace("n = n + i", "n = n + i % 7"));
    let run = format!("tournament idle busy {OPTIONS} --timeout 600 --cpu-limit 0.3");
    let result = workspace.run_json(&run);
    assert_eq!(result["left_out"], json!([]));
    assert_eq!(find_standing(&result, "busy")["forfeits"], 2);
    workspace.run("duel idle busy --cpu-limit 0").assert_failure(2, "number of seconds");
}

#[test]
fn skipped_entries_are_stored_and_never_block_a_resume() {
    let build_schedule = |skipped_name: &str| {
        let team = bundled::find_team::<War>("starter").unwrap().load_team::<War>().unwrap();
        let scenario = NamedScenario::from_scenario(validation::load_default_scenario::<War>());
        let diagnostics = Diagnostic::new(skipped_name, "not a submission").into();
        Plan::<War>::new(
            vec![Entrant::from(team); 2],
            vec![scenario],
            Format::Tournament { games: 2 },
            1,
        )
        .unwrap()
        .with_skipped_entries(vec![SkippedEntry { name: skipped_name.into(), diagnostics }])
        .schedule()
        .clone()
    };
    let text: String = BatchResults::new(build_schedule("notes.txt"))
        .list_entries()
        .map(|it| it.to_line())
        .collect();
    let stored = BatchResults::parse("run.jsonl", &text).unwrap().unwrap();
    assert_contains(&stored.to_json(), r#""left_out":[{"team":"notes.txt""#);
    assert_contains(&stored.to_standings_csv(), "notes.txt: not a submission");

    let resumed = stored.clone().migrate_to(build_schedule("marks.txt")).unwrap();
    let list_names =
        |results: &BatchResults| Vec::from_iter(results.list_left_out().map(|it| it.0.to_owned()));
    assert_eq!(list_names(&resumed), ["marks.txt"]);
    assert_eq!(list_names(&stored.merge(&resumed).unwrap()), ["notes.txt", "marks.txt"]);
}

#[test]
fn a_panic_of_a_nested_task_reaches_the_caller_and_the_pool_survives() {
    let outer_task = async { pool::spawn(async { panic!("inner task") }).await };
    let payload = std::panic::catch_unwind(|| pool::spawn_and_wait::<()>(outer_task)).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"inner task"));
    assert_eq!(pool::spawn_and_wait(async { 7 }), 7);
}

#[test]
fn windows_quoting_suits_both_cmd_and_powershell() {
    for (argument, expected) in [
        (r"C:\class\zoë", r"C:\class\zoë"),
        ("step_ms=200", "step_ms=200"),
        (r"class\O'Neil & co", r#""class\O'Neil & co""#),
        ("Doe,Jane", r#""Doe,Jane""#),
        (r"my team\", r#""my team/""#),
        (r"class\$ann 1", r#"class/"$"ann" "1"#),
        ("%PATH%", r#"./"%"PATH"%""#),
    ] {
        assert_eq!(shell::quote_for_windows(argument), expected);
    }
}
