//! Files that a released version stored still open without loss. The files under `v1/` were written by
//! commit d353eee and are never regenerated. `tests/adventure` opens the saves among them, and
//! `tests/screens` the settings, the drafts and the page's storage.

mod replays;
mod results;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

fn golden_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/v1").join(name)
}

fn read_golden(name: &str) -> Vec<u8> {
    std::fs::read(golden_path(name)).unwrap()
}

/// Asserts that `actual` has every value of the JSON file `name`. It may have more keys.
#[track_caller]
fn assert_includes_golden(actual: &serde_json::Value, name: &str, ignored_keys: &[&str]) {
    fn compare(
        actual: &serde_json::Value,
        expected: &serde_json::Value,
        path: &str,
        ignored: &[&str],
    ) {
        use serde_json::Value::{Array, Object, String};
        match (actual, expected) {
            (Object(actual), Object(expected)) => {
                for (key, value) in
                    expected.iter().filter(|(key, _)| !ignored.contains(&key.as_str()))
                {
                    compare(&actual[key], value, &format!("{path}.{key}"), ignored);
                }
            }
            (Array(actual), Array(expected)) => {
                assert_eq!(actual.len(), expected.len(), "{path}");
                for (index, pair) in actual.iter().zip(expected).enumerate() {
                    compare(pair.0, pair.1, &format!("{path}[{index}]"), ignored);
                }
            }
            (String(actual), String(expected)) => {
                assert_eq!(actual.replace('\\', "/"), expected.replace('\\', "/"), "{path}");
            }
            _ => assert_eq!(actual, expected, "{path}"),
        }
    }
    compare(actual, &serde_json::from_slice(&read_golden(name)).unwrap(), name, ignored_keys);
}
