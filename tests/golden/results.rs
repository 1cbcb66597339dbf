//! Results files.

use crate::support::assert_contains;
use crate::support::binary::Workspace;
use crate::{assert_includes_golden, golden_path, read_golden};

const RUNS: [(&str, &str); 2] = [
    ("duel", "duel class/ann rush --games 6 --timeout 20"),
    ("tournament", "tournament class starter --games 4 --timeout 20"),
];
/// These are computed from the stored games, and are not themselves stored.
const DERIVED_KEYS: [&str; 2] = ["elo_low", "elo_high"];

#[test]
fn stored_results_give_the_same_report() {
    for (name, _) in RUNS {
        let workspace = Workspace::new();
        workspace.write("results.jsonl", read_golden(&format!("{name}.jsonl")));
        let actual = workspace.run("merge results.jsonl --json").json();
        assert_includes_golden(&actual, &format!("{name}.json"), &DERIVED_KEYS);
    }
}

#[test]
fn an_unfinished_run_resumes_to_the_same_results() {
    for (name, command) in RUNS {
        let workspace = Workspace::new();
        for team in ["ann", "bo", "cy"] {
            for entry in golden_path("class").join(team).read_dir().unwrap() {
                let path = format!("class/{team}/{}", entry.unwrap().file_name().display());
                workspace.write(&path, read_golden(&path));
            }
        }
        workspace.write("class/notes.txt", read_golden("class/notes.txt"));
        let stored = String::from_utf8(read_golden(&format!("{name}.jsonl"))).unwrap();
        let first_lines: String = stored.split_inclusive('\n').take(5).collect();
        workspace.write("results.jsonl", first_lines);
        let resumed = workspace.run(&format!("{command} --results results.jsonl --json"));
        assert_contains(&resumed.stderr, "resuming after");
        // The loose file is now listed too, and on Windows a path has other separators.
        let ignored_keys = [&DERIVED_KEYS[..], &["left_out", "faults"]].concat();
        assert_includes_golden(&resumed.json(), &format!("{name}.json"), &ignored_keys);
    }
}
