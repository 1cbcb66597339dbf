//! Replays and links.

use bevy_tasks::block_on;
use wozcraft::games::kanonball::Kanonball;
use wozcraft::games::war::War;
use wozcraft::replay::Recordable;
use wozcraft::replay::link::Link;
use wozcraft::replay::{Recording, Replay, Runner};
use wozcraft::scripting::Limit;
use wozcraft::scripting::controller::ViolationKind;

use crate::support::assert_contains;
use crate::support::binary::{CommandOutput, Workspace};
use crate::{assert_includes_golden, read_golden};

fn open_replay<G: Recordable>(name: &str) -> Recording<G> {
    Replay::decode(name, &read_golden(&format!("{name}.wozreplay")))
        .unwrap()
        .into_recording()
        .unwrap()
}

fn open_link(name: &str) -> Link {
    Link::decode(str::from_utf8(&read_golden(&format!("{name}.link"))).unwrap()).unwrap()
}

fn run_replay_command(command: &str, name: &str) -> CommandOutput {
    let workspace = Workspace::new();
    workspace.write("a.wozreplay", read_golden(&format!("{name}.wozreplay")));
    workspace.run(&format!("replay {command} a.wozreplay"))
}

/// Why the window can only watch the replay, once it has compared it with the current rules.
fn check_rules<G: Recordable>(recording: Recording<G>) -> Option<String> {
    let runner = Runner::from_recording(recording);
    while runner.lock_output().recording.needs_rules_check() {
        std::thread::yield_now();
    }
    runner.lock_output().recording.describe_watch_only_reason()
}

#[test]
fn a_war_replay_has_its_history_verifies_and_resumes() {
    let recording = open_replay::<War>("war");
    let history = &recording.setup.history;
    assert_eq!(
        (history.edits[0].tick, history.edits[0].role, history.limit_checked_ticks),
        (30, 1, 202)
    );
    assert_contains(&history.edits[0].brain.modules["util"].text, "list[1]");
    assert_eq!(history.inputs.iter().next().unwrap().1.id, 1);
    let violations: Vec<_> = history.violations.iter().map(|it| (it.tick, it.kind)).collect();
    let expected = [
        (81, ViolationKind::OutOfMemory { agent: 3 }),
        (82, ViolationKind::OutOfMemory { agent: 2 }),
        (201, ViolationKind::Forfeit(Limit::Memory)),
    ];
    assert_eq!(violations, expected);
    assert_eq!(recording.summary.fault_occurrences.len(), 14);
    let group = &recording.summary.faults[1][0];
    assert_eq!(group.module.as_deref(), Some("util"));
    assert_contains(group.diagnostic.source_line().unwrap(), "list[1]");

    assert_includes_golden(
        &run_replay_command("verify --json", "war").json(),
        "war.report.json",
        &[],
    );
    assert_includes_golden(&run_replay_command("show --json", "war").json(), "war.board.json", &[]);
    let setup = recording.setup.branch(recording.tick_count(), &recording.setup.teams_at(u32::MAX));
    assert_eq!(
        block_on(Recording::play(setup)).unwrap().0.summary.hashes,
        recording.summary.hashes
    );
    assert_eq!(check_rules(recording), None);
}

#[test]
fn a_kanonball_replay_has_its_history_and_verifies() {
    let recording = open_replay::<Kanonball>("kanonball");
    let history = &recording.setup.history;
    assert_eq!(history.edits[0].tick, 10);
    assert_eq!(
        history.inputs.iter().map(|(.., action)| action.encode()).collect::<Vec<_>>(),
        [0, 3, 41]
    );
    assert_eq!(history.violations.len(), 5);
    assert_eq!(history.violations[4].kind, ViolationKind::Forfeit(Limit::Time));

    for (command, expected) in
        [("verify", "kanonball.report.json"), ("show", "kanonball.board.json")]
    {
        let actual = run_replay_command(&format!("{command} --json"), "kanonball").json();
        assert_includes_golden(&actual, expected, &[]);
    }
    assert_eq!(check_rules(recording), None);
}

#[test]
fn verify_lists_the_trusted_inputs() {
    let output = run_replay_command("verify", "kanonball").text();
    for expected in [
        "verified only in part",
        "starter (blue): a forfeit on the time limit at turn 25",
        "starter (blue): 4 out-of-memory faults, from turn 12",
        "starter (blue): 1 edited brain, from turn 10",
        "tactician (red): 3 manual actions, from turn 1",
    ] {
        assert_contains(&output, expected);
    }
    let json = run_replay_command("verify --json", "kanonball").json();
    assert_eq!(json["taken_on_trust"].as_array().unwrap().len(), 4);
}

#[test]
fn a_replay_without_sources_can_be_watched_to_its_end() {
    let name = "war-no-sources";
    let report = serde_json::to_value(open_replay::<War>(name).report()).unwrap();
    assert_includes_golden(&report, "war.report.json", &[]);
    assert_includes_golden(&run_replay_command("show --json", name).json(), "war.board.json", &[]);
    run_replay_command("verify", name).assert_failure(1, "without the brains' sources");
}

/// Its player sends `4` and then `4.0`, which version 1 of the rules took for another order.
#[test]
fn a_replay_that_the_current_rules_play_differently_is_watched_and_names_the_tick() {
    let name = "war-equal-orders";
    let board = run_replay_command("show --json", name).json();
    assert_includes_golden(&board, "war-equal-orders.board.json", &[]);
    let difference = "version 1 of the rules, and differs under version 2: the events of tick 10 ";
    run_replay_command("verify", name).assert_failure(1, difference);
    assert_contains(&check_rules(open_replay::<War>(name)).unwrap(), difference);

    let link = open_link(name);
    assert_contains(&link.describe_rules_change::<War>().unwrap(), "The rules have changed");
    assert_eq!(link.into_setup::<War>().unwrap().teams, open_replay::<War>(name).setup.teams);
}

#[test]
fn a_link_plays_the_match_of_its_replay() {
    let (setup, recording) =
        (open_link("war").into_setup::<War>().unwrap(), open_replay::<War>("war"));
    assert_eq!((setup.seed, &setup.history), (7, &recording.setup.history));
    assert_eq!(
        block_on(Recording::play(setup)).unwrap().0.summary.hashes,
        recording.summary.hashes
    );
}
