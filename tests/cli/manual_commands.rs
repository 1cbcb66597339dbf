//! The commands in the README and the manual work. They are written for a POSIX shell.

use std::fs;
use std::os::unix::fs::symlink;

use crate::manual::{list_blocks, list_fenced_blocks, read_pages};
use crate::support::binary::{BINARY, CommandOutput, Workspace};

/// With the program in `bin`, and the one directory of the source tree that commands read.
fn create_reader_workspace() -> Workspace {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("bin")).unwrap();
    symlink(BINARY, workspace.path("bin/wozcraft")).unwrap();
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests"), workspace.path("tests")).unwrap();
    workspace
}

fn run_shell(workspace: &Workspace, script: &str) -> CommandOutput {
    let script = format!("PATH=\"$PWD/bin:$PATH\"\n{script}");
    CommandOutput::capture(
        workspace.command("sh").args(["-ec", &script]).env("HOME", workspace.path("")),
    )
}

/// Whether it would open the window, serve, or join a server.
fn is_interactive(command: &str) -> bool {
    let words: Vec<_> = command.split_whitespace().take_while(|word| *word != "#").collect();
    matches!(words[1..], [] | ["watch", ..] | ["adventure", "serve" | "connect", ..])
}

/// Runs the commands of a `sh` block, and counts them.
fn run_commands(workspace: &Workspace, name: &str, block: &str) -> usize {
    let mut count = 0;
    for command in block.lines().map(str::trim) {
        if matches!(command.split(' ').next(), Some("wozcraft" | "cp")) && !is_interactive(command)
        {
            // A long tournament is shortened.
            let output = run_shell(workspace, &command.replace("--games 100 ", "--games 2 "));
            assert_eq!(
                output.status,
                Some(0),
                "{name}: {command}\n{}{}",
                output.stdout,
                output.stderr
            );
            count += 1;
        }
    }
    count
}

/// A `console` block is one command and what it prints, in which `...` stands for any text.
fn compare_output(workspace: &Workspace, name: &str, block: &str) {
    let (command, expected_output) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    let CommandOutput { stdout, stderr, .. } = run_shell(workspace, command);
    let mut rest = stdout.as_str();
    for segment in expected_output.split("...").map(str::trim) {
        let parsed = rest.split_once(segment);
        rest = parsed.unwrap_or_else(|| panic!("{name}: {command}\n{stdout}{stderr}")).1;
    }
}

#[test]
fn every_command_succeeds_or_prints_what_is_shown() {
    let mut count = 0;
    for (name, page) in read_pages() {
        let (workspace, page) = (create_reader_workspace(), page.replace("\\\n", ""));
        // The adventures' own tests run those of their page, with a server.
        let has_own_test = name.ends_with("adventures.md");
        for (language, block) in list_fenced_blocks(&page) {
            match language {
                "sh" => count += run_commands(&workspace, &name, block),
                "console" if !has_own_test => compare_output(&workspace, &name, block),
                _ => {}
            }
        }
    }
    assert!(count > 10);
}

/// Runs a job at once, and prints its id as `sbatch --parsable` does in a multi-cluster setup.
const MOCK_SBATCH: &str = r#"
sbatch() {
  if [ "$1" = --parsable ]; then
    for index in $(seq 16); do SLURM_ARRAY_TASK_ID=$index SLURM_CPUS_PER_TASK=1 sh "$2" >/dev/null; done
    echo "$PARSABLE_OUTPUT"
  else
    [ "$1" = --dependency=afterok:42 ] && [ "$2" = --wrap ] && sh -c "$3"
  fi
}"#;

/// Runs `script` of `long-runs.md` on a small class, with short games, and returns its CSV file.
fn run_cluster_script(script: &str) -> Vec<u8> {
    let workspace = create_reader_workspace();
    workspace.run("new submissions/ann --from boom").text();
    workspace.run("new submissions/bob --from rush").text();
    let shorten = |script: &str| script.replace("--games 100", "--games 32 --timeout 20");
    workspace.write("shards.sh", shorten(get_cluster_script(1)));
    run_shell(&workspace, &shorten(script)).text();
    workspace.read("marks.csv")
}

fn get_cluster_script(index: usize) -> &'static str {
    list_blocks(include_str!("../../docs/long-runs.md"), "bash").nth(index).unwrap()
}

const UNSHARDED_RUN: &str = "wozcraft tournament submissions --seed 1 --games 100 --csv marks.csv";

#[test]
fn the_slurm_recipe_gives_the_marks_of_an_unsharded_run() {
    let expected = run_cluster_script(UNSHARDED_RUN);
    for parsable_output in ["42", "42;cluster"] {
        let script =
            format!("PARSABLE_OUTPUT='{parsable_output}'{MOCK_SBATCH}\n{}", get_cluster_script(2));
        assert_eq!(run_cluster_script(&script), expected);
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_gnu_parallel_recipe_gives_the_marks_of_an_unsharded_run() {
    assert_eq!(run_cluster_script(get_cluster_script(0)), run_cluster_script(UNSHARDED_RUN));
}
