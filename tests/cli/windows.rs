//! Path syntax and devices that only Windows has.

use crate::support::binary::{BINARY, CommandOutput, Workspace};
use crate::support::{assert_has, board};

const DUEL: &str = "duel humans orcs --scenario board.ron --seed 1 --games 2";

fn create_workspace() -> Workspace {
    Workspace::of(&board("Ph").rule("timeout_secs", 1).human("peon", "error('failed')"))
}

#[test]
fn every_path_syntax_gives_the_same_replay() {
    let workspace = create_workspace();
    workspace.play("--replay expected.wozreplay").text();
    let absolute = workspace.path("").display().to_string();
    let verbatim = format!(r"{}\", workspace.path("").canonicalize().unwrap().display());
    for (prefix, suffix) in [(r".\", r"\"), (&absolute, ""), (&verbatim, "")] {
        let mut command = workspace.command(BINARY);
        command.arg("match").args(["humans", "orcs"].map(|team| format!("{prefix}{team}{suffix}")));
        command.args(["--seed", "1", "--scenario", &format!("{prefix}board.ron")]);
        CommandOutput::of(command.args(["--replay", &format!("{prefix}actual.wozreplay")])).text();
        assert!(
            workspace.read("actual.wozreplay") == workspace.read("expected.wozreplay"),
            "{prefix}"
        );
    }
}

#[test]
fn a_message_has_one_kind_of_separator_and_no_verbatim_prefix() {
    let workspace = create_workspace();
    workspace.write("class/ann/peon.lua", "return (");
    let report = workspace.run(r"check 'class\ann\'").with_status(1).out;
    assert_has(&report, "class/ann/peon.lua:1");
    assert!(!report.contains(r"\\?\"), "{report}");
    workspace.play(r"--replay 'missing\out'").fails(1, r"error: missing\out: cannot be written");
}

#[test]
fn names_that_differ_in_letter_case_are_one_file() {
    let workspace = create_workspace();
    workspace.run(&format!("{DUEL} --results out --csv OUT")).fails(2, "are the same file");
    workspace.play(r"--replay 'HUMANS\Peon.LUA'").fails(2, "overwrite the input");
}

#[test]
fn the_null_device_is_written_to() {
    let workspace = create_workspace();
    workspace.run(&format!("{DUEL} --csv NUL --games-csv nul")).text();
    workspace.run(&format!("{DUEL} --results NUL")).fails(1, "not a regular file");
}
