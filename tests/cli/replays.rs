//! `replay verify`, `show` and `gif`.

use crate::support::binary::Workspace;
use crate::support::{assert_contains, board};

fn create_replay_workspace(options: &str) -> Workspace {
    let workspace =
        Workspace::from_builder(&board("P..h").rule("timeout_secs", 2).human("peon", "return 'e'"));
    workspace.play(&format!("--replay a.wozreplay {options}")).assert_status(0);
    workspace
}

#[test]
fn a_saved_match_verifies_to_the_same_result() {
    let workspace = create_replay_workspace("");
    assert_contains(
        &workspace.run("replay verify a.wozreplay").text(),
        "all 20 ticks match the simulation",
    );
    assert_eq!(
        workspace.run("replay verify a.wozreplay --json").json(),
        workspace.play("--json").json()
    );
    assert_contains(&workspace.play("--replay b").stderr, "contains both teams' Lua");
}

#[test]
fn without_sources_it_is_shown_but_not_verified() {
    let workspace = create_replay_workspace("--no-sources");
    workspace.run("replay verify a.wozreplay").assert_failure(1, "without the brains' sources");
    assert_contains(
        &workspace.run("replay show a.wozreplay --at 4").text(),
        "tick 4 of 20\n..Ph\n",
    );
    assert_eq!(workspace.run("replay show a.wozreplay --at 0 --json").json()["board"][0], "P..h");
    workspace.run("replay show a.wozreplay --at 21").assert_failure(2, "this replay ends at 20");
}

#[test]
fn a_truncated_or_invalid_replay_is_reported() {
    let workspace = create_replay_workspace("");
    workspace.write("cut", &workspace.read("a.wozreplay")[..99]);
    workspace.run("replay show cut").assert_failure(1, "cut: is truncated");
    workspace
        .run("replay verify board.ron")
        .assert_failure(1, "board.ron: is not a WozCraft replay");
    workspace.run("replay gif gone").assert_failure(1, "gone: cannot be read");
}

#[test]
fn a_gif_is_written_beside_the_replay_or_where_asked() {
    let workspace = create_replay_workspace("");
    let read_width_and_frame_count = |name| {
        let bytes = workspace.read(name);
        let decoder = gif::Decoder::new(&bytes[..]).unwrap();
        (decoder.width(), decoder.into_iter().count())
    };
    workspace.run("replay gif a.wozreplay").assert_status(0);
    assert_eq!(read_width_and_frame_count("a.gif"), (678, 26));
    workspace
        .run("replay gif a.wozreplay -o b.gif --from 4 --to 12 --speed 0.5 --size 120")
        .assert_status(0);
    assert_eq!(read_width_and_frame_count("b.gif"), (120, 21));
}

#[test]
fn invalid_gif_options_are_rejected() {
    let workspace = create_replay_workspace("");
    for (options, expected_error) in [
        ("--from 9 --to 9", "--from must be less than 9"),
        ("--to 21", "ends at 20"),
        ("--speed nan", "expected a number"),
        ("-o ./a.wozreplay", "would overwrite the input a.wozreplay"),
    ] {
        workspace
            .run(&format!("replay gif a.wozreplay {options}"))
            .assert_failure(2, expected_error);
    }
}

#[test]
fn a_link_is_printed_after_the_address_given() {
    let result = create_replay_workspace("").play("--json --link=https://example.org/").json();
    assert!(result["link"].as_str().unwrap().starts_with("https://example.org/#match="));
}
