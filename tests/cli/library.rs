//! The library's public interface gives what the command line gives.

use wozcraft::{FaultKind, Game, Scenario, Team};

use crate::support::binary::Workspace;
use crate::support::{assert_contains, board};

#[test]
fn a_match_has_the_result_the_board_the_replay_and_the_link_of_the_command_line() {
    let workspace = Workspace::from_builder(&board("Ph"));
    for (game, name, rule) in [(Game::War, "war", "width"), (Game::Kanonball, "kanonball", "turns")]
    {
        let scenario = Scenario::open(game, "default").unwrap().with_rules(&[(rule, 20)]).unwrap();
        let team = Team::open(game, "starter").unwrap();
        let finished = scenario.play(3, [&team, &team]).unwrap();

        let options = format!("--game {name} --rule {rule}=20 --seed 3 --link --json");
        let mut expected = workspace.run(&format!("match starter starter {options}")).json();
        let link = expected.as_object_mut().unwrap().remove("link").unwrap();
        assert_eq!(serde_json::to_value(&finished.report).unwrap(), expected);
        assert_eq!(finished.link("").unwrap(), link);
        workspace.write("a.wozreplay", finished.replay(true));
        assert_eq!(workspace.run("replay verify a.wozreplay --json").json(), expected);
        assert_contains(
            &workspace.run("replay show a.wozreplay --at 9").text(),
            &finished.board(9),
        );
    }
}

#[test]
fn a_file_from_memory_prints_and_faults() {
    let starter = Team::open(Game::War, "starter").unwrap();
    let mine =
        starter.with_file("player.lua", "return function() print('hi')\nerror() end").unwrap();
    let finished =
        Scenario::open(Game::War, "default").unwrap().play(1, [&starter, &mine]).unwrap();
    let (line, fault) = (&finished.log[0], &finished.report.faults[0]);
    assert_eq!((line.side, line.unit, line.tick, &*line.text), ("orc", 0, 0, "hi"));
    assert_eq!((fault.side, fault.line, fault.kind), ("orc", Some(2), FaultKind::Error));
}

#[test]
fn bad_input_is_an_error_that_names_its_cause() {
    let scenario = Scenario::open(Game::War, "default").unwrap();
    let team = Team::open(Game::War, "starter").unwrap();
    let broken = team.with_file("peon.lua", "\nif").unwrap();
    let other_game_team = Team::open(Game::Kanonball, "starter").unwrap();
    for (error, expected) in [
        (Team::open(Game::War, "rusj").err(), "did you mean `rush`?"),
        (Scenario::open(Game::War, "none.ron").err(), "neither a file nor a bundled scenario"),
        (scenario.with_rules(&[("widht", 9)]).err(), "did you mean `width`?"),
        (scenario.play(1, [&team, &broken]).err(), "peon.lua:2"),
        (scenario.play(1, [&other_game_team, &team]).err(), "another game than WozCraft"),
    ] {
        assert_contains(&error.unwrap().to_string(), expected);
    }
}
