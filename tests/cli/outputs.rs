//! No output option destroys a file, and a closed stream changes no exit status.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::binary::{BINARY, Workspace};

const MATCH: &str = "match mine starter --seed 1 --timeout 1 --scenario board.ron";
const DUEL: &str = "duel mine starter --seed 1 --timeout 1 --games 2 --scenario board.ron";
/// Each command up to its output path, and an existing output of that kind.
const OUTPUT_OPTIONS: [(&str, &str, &str); 10] = [
    (MATCH, "--replay", "a.wozreplay"),
    (MATCH, "--events", "events.jsonl"),
    ("lesson check 1 solved", "--replay", "a.wozreplay"),
    ("replay gif a.wozreplay --size 64", "--output", "a.gif"),
    (DUEL, "--csv", "marks.csv"),
    (DUEL, "--games-csv", "games.csv"),
    (DUEL, "--results", "copy.jsonl"),
    ("merge run.jsonl", "--csv", "marks.csv"),
    ("merge run.jsonl", "--games-csv", "games.csv"),
    ("merge run.jsonl", "--results", "copy.jsonl"),
];

fn create_workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("board.ron", r#"(board: Drawn(["HP.$..ph", "F......f"]))"#);
    workspace.write("grades.csv", "rank,team,mark\n1,ann,70\n");
    for command in [
        "new mine",
        "lesson start 1 solved --solution",
        &format!("{MATCH} --replay a.wozreplay --events events.jsonl"),
        "replay gif a.wozreplay --size 64",
        &format!("{DUEL} --results run.jsonl --csv marks.csv --games-csv games.csv"),
        "merge run.jsonl --results copy.jsonl",
    ] {
        workspace.run(command).text();
    }
    workspace
}

fn read_tree(directory: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| match path.is_dir() {
            true => read_tree(&path),
            false => [(path.clone(), fs::read(path).ok())].into(),
        })
        .collect()
}

/// Asserts that `command` fails with `message` before it prints a result or changes any file.
#[track_caller]
fn assert_rejected(workspace: &Workspace, command: &str, message: &str) {
    let before = read_tree(&workspace.path(""));
    let output = workspace.run(command);
    assert!(
        matches!(output.status, Some(1 | 2)) && output.stderr.contains(message),
        "{command}: {}",
        output.stderr
    );
    assert_eq!(output.stdout, "", "{command}");
    assert!(before == read_tree(&workspace.path("")), "{command} changed a file");
}

#[test]
fn an_existing_file_is_replaced_only_by_an_output_of_its_kind() {
    let workspace = create_workspace();
    workspace.write(
        "annotated.csv",
        String::from_utf8(workspace.read("marks.csv")).unwrap().replace('\n', ",mark\n"),
    );
    let files = OUTPUT_OPTIONS.map(|(.., file)| file);
    for (command, option, own_file) in OUTPUT_OPTIONS {
        let others = files.into_iter().filter(|file| *file != own_file);
        for file in others.chain(["grades.csv", "annotated.csv", "mine/peon.lua", "board.ron"]) {
            let name = file.rsplit('/').next().unwrap();
            assert_rejected(&workspace, &format!("{command} {option} {file}"), name);
        }
        workspace.write("empty", "");
        for file in [own_file, "empty"] {
            workspace.run(&format!("{command} {option} {file}")).text();
            assert!(!workspace.read(file).is_empty());
        }
    }
    for (option, file) in [("--csv", "marks.csv"), ("--games-csv", "games.csv")] {
        let expected = workspace.read(file);
        workspace.write(file, expected.strip_prefix("\u{feff}".as_bytes()).unwrap());
        workspace.run(&format!("{DUEL} {option} {file}")).text();
        assert_eq!(workspace.read(file), expected);
    }
}

#[test]
fn an_unwritable_path_or_a_source_name_is_rejected_before_any_game() {
    let workspace = create_workspace();
    workspace.write("locked", "");
    let mut permissions = fs::metadata(workspace.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(workspace.path("locked"), permissions).unwrap();
    for (command, option, _) in OUTPUT_OPTIONS {
        for path in ["missing/out", "mine", "new/", "board.ron/out", "locked"] {
            assert_rejected(&workspace, &format!("{command} {option} {path}"), "cannot be written");
        }
        for path in ["mine/new.lua", "NEW.RON", "ann.zip"] {
            assert_rejected(
                &workspace,
                &format!("{command} {option} {path}"),
                "is an input format",
            );
        }
    }
    assert_rejected(
        &workspace,
        &format!("{DUEL} --results new.jsonl --csv missing/out"),
        "missing/out",
    );
    assert_rejected(
        &workspace,
        &format!("{DUEL} --results new.jsonl --team nobody"),
        "unknown team",
    );
    assert_rejected(
        &workspace,
        "merge run.jsonl --results new.jsonl --team nobody",
        "unknown team",
    );
}

#[test]
fn an_input_or_another_output_is_rejected_under_any_name() {
    let workspace = create_workspace();
    fs::hard_link(workspace.path("run.jsonl"), workspace.path("hard-link")).unwrap();
    for path in ["run.jsonl", "./run.jsonl", "mine/../run.jsonl", "hard-link"] {
        for option in ["--csv", "--results"] {
            assert_rejected(
                &workspace,
                &format!("merge {option} {path} run.jsonl"),
                "overwrite the input run.jsonl",
            );
        }
    }
    assert_rejected(&workspace, "merge --csv run.jsonl copy.jsonl", "is not a standings CSV file");
    assert_rejected(&workspace, &format!("{MATCH} --replay mine/peon.lua"), "overwrite the input");
    for options in [
        "--results c --csv c",
        "--csv c --games-csv mine/../c",
        "--results run.jsonl --csv hard-link",
    ] {
        assert_rejected(&workspace, &format!("{DUEL} {options}"), "are the same file");
    }
    assert_rejected(&workspace, &format!("{MATCH} --replay c --events ./c"), "are the same file");
}

#[test]
fn a_link_cannot_omit_the_sources() {
    let command = "match rush boom --replay a.wozreplay --no-sources --link";
    assert_rejected(&Workspace::new(), command, "cannot be used with");
}

#[cfg(unix)]
#[test]
fn symlinks_are_resolved_even_if_they_dangle() {
    let workspace = create_workspace();
    for (target, link) in
        [("mine/peon.lua", "brain"), ("c", "dangling"), ("mine/x.lua", "x"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, workspace.path(link)).unwrap();
    }
    assert_rejected(&workspace, &format!("{MATCH} --replay brain"), "overwrite the input");
    assert_rejected(&workspace, &format!("{MATCH} --replay x"), "is an input format");
    assert_rejected(&workspace, &format!("{MATCH} --replay loop"), "cannot be written");
    assert_rejected(&workspace, &format!("{DUEL} --results c --csv dangling"), "are the same file");
    workspace.run(&format!("{DUEL} --csv dangling")).text();
    assert_eq!(workspace.read("c"), workspace.read("marks.csv"));
}

#[cfg(unix)]
#[test]
fn devices_and_pipes_are_written_to() {
    use crate::support::binary::CommandOutput;

    let workspace = create_workspace();
    let run_shell = |script: &str| {
        CommandOutput::capture(workspace.command("sh").args(["-ec", script, BINARY]))
    };
    let expected = String::from_utf8(workspace.read("marks.csv")).unwrap();
    workspace.run(&format!("{DUEL} --csv /dev/null --games-csv /dev/null")).text();
    assert!(workspace.run(&format!("{DUEL} --csv /dev/stdout")).text().starts_with(&expected));
    let through_fifo = format!("mkfifo fifo; cat fifo & \"$0\" {DUEL} --csv fifo >/dev/null; wait");
    assert_eq!(run_shell(&through_fifo).text(), expected);
    let appended = format!("echo kept >log; \"$0\" {DUEL} --csv /dev/stdout >>log; cat log");
    assert!(run_shell(&appended).text().starts_with(&format!("kept\n{expected}")));
}

#[test]
fn the_target_of_a_redirection_is_rejected() {
    let command = "wozcraft duel rush boom --games 2 --csv out >out";
    Workspace::new().run_in_shell(command).assert_failure(2, "is redirected to");
}

#[test]
fn closed_streams_do_not_change_the_exit_status() {
    let workspace = create_workspace();
    workspace.run("lesson start 1 unsolved").text();
    workspace.write("broken/peon.lua", "return (");
    workspace
        .run(&format!("{} --shard 1/2 --results part.jsonl", DUEL.replace("games 2", "games 4")))
        .text();
    for (command, expected_status) in [
        ("list", 0),
        (&format!("{MATCH} --replay closed.wozreplay"), 0),
        (DUEL, 0),
        ("adventure solve lost-peon", 0),
        ("adventure map lost-peon", 0),
        ("merge part.jsonl", 1),
        ("merge part.jsonl --json", 1),
        ("check broken", 1),
        ("check broken --json", 1),
        ("lesson check 1 unsolved --replay lesson.wozreplay", 1),
        ("match nobody starter", 1),
        ("duel mine starter --team nobody", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut process = workspace.command(BINARY);
        process.args(command.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(process.status().unwrap().code(), Some(expected_status), "{command}");
    }
    assert!(
        workspace.path("closed.wozreplay").exists() && workspace.path("lesson.wozreplay").exists()
    );
}
