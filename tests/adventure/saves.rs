//! Undo, save and restore.

use std::fs;

use wozcraft::adventure::{Game, Parsing};

use crate::support::{
    build_command, build_yard, get_bundled_sources, load_world, read_stdout, run_script, start_game,
};

#[test]
fn undo_reverts_one_turn_with_all_its_effects() {
    let mut game =
        start_game(&build_yard(&["open / gate / key, health / vault, plank / It swings."]));
    run_script(&mut game, "undo => nothing to undo\nget key => Taken");
    let before = game.state().clone();
    run_script(&mut game, "open gate then goto vault then look then undo then undo => Undone.");
    assert_eq!(*game.state(), before);
}

#[test]
fn restore_recovers_every_player_and_the_history() {
    let mut game = start_game(&build_yard(&[]));
    run_script(
        &mut game,
        "Ann: get key => Taken\nBob: goto lane => green\nBob: save One => Saved as One",
    );
    let saved = game.state().clone();
    run_script(
        &mut game,
        "Ann: drop key => Dropped\nAnn: restore Two => no save\nAnn: restore One => Restored",
    );
    assert_eq!(*game.state(), saved);
    run_script(&mut game, "Bob: undo => muddy");
}

#[test]
fn a_shared_game_has_no_undo_save_or_restore() {
    let mut game =
        Game::new_shared(load_world(&get_bundled_sources("lost-peon")), Parsing::Lenient);
    run_script(
        &mut game,
        "west => burrow\nundo => shared\nsave => shared\nrestore => shared\nhelp => !undo",
    );
}

#[test]
fn a_save_file_persists_and_matches_only_its_own_adventure() {
    let directory = tempfile::tempdir().unwrap();
    let run = |name, input: &str| {
        read_stdout(build_command(directory.path(), &["play", name]).write_stdin(input))
    };
    assert!(run("lost-peon", "west\ntake axe\nsave\n").contains("Saved as lost-peon.save"));
    assert!(run("lost-peon", "restore\ninv\n").contains("You carry: axe"));
    assert!(run("silent-tower", "restore lost-peon.save\n").contains("another adventure"));

    let save = fs::read_to_string(directory.path().join("lost-peon.save")).unwrap();
    for (from, to, cause) in [
        (r#"save":1"#, r#"save":2"#, "it has format 2"),
        (r#"{"take":0}"#, r#"{"take":9}"#, "move 2 in it breaks the rules"),
        (r#"{"take":0}"#, r#"{"take":99}"#, "move 2 in it breaks the rules"),
        (r#"[0,{"go""#, r#"[7,{"go""#, "move 1 in it breaks the rules"),
        (r#""moves""#, r#""undo_groups":[[1,9]],"moves""#, "not ascending ranges"),
        ("moves", "m", "it is corrupt"),
        ("{", "", "it is not a save"),
    ] {
        fs::write(directory.path().join("Café game"), save.replace(from, to)).unwrap();
        let transcript = run("lost-peon", "south\nrestore Café game\nturns\n");
        assert!(transcript.contains(cause) && transcript.contains("1 turn."), "{transcript}");
    }
}

#[test]
fn save_overwrites_nothing_but_a_save() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("notes.txt"), "mine").unwrap();
    let mut play = build_command(directory.path(), &["play", "lost-peon"]);
    let transcript = read_stdout(play.write_stdin("save notes.txt\nsave a\nsave a\n"));
    assert!(transcript.contains("notes.txt exists, and is not a save"));
    assert_eq!(transcript.matches("Saved as a.").count(), 2);
    assert_eq!(fs::read_to_string(directory.path().join("notes.txt")).unwrap(), "mine");
}

#[test]
fn save_never_replaces_or_shadows_the_adventure() {
    let directory = tempfile::tempdir().unwrap();
    let run = |name, input: &str| {
        read_stdout(build_command(directory.path(), &["play", name]).write_stdin(input))
    };
    let text = r#"{"wozcraft_adventure_save": 1, "start": 0, "rooms": [{"id": 0}]}"#;
    fs::write(directory.path().join("a.json"), text).unwrap();
    assert!(run("a.json", "save a.json\n").contains("is not a save"));
    assert_eq!(fs::read_to_string(directory.path().join("a.json")).unwrap(), text);

    assert!(run("lost-peon", "save lost-peon\n").contains("Saved"));
    assert!(run("lost-peon", "restore lost-peon\n").contains("Restored"));
}

#[cfg(unix)]
#[test]
fn save_keeps_a_dangling_symbolic_link() {
    let directory = tempfile::tempdir().unwrap();
    let link = directory.path().join("link");
    std::os::unix::fs::symlink("missing", &link).unwrap();
    let mut command = build_command(directory.path(), &["play", "lost-peon"]);
    assert!(read_stdout(command.write_stdin("save link\n")).contains("is not a save"));
    assert!(link.is_symlink());
}
