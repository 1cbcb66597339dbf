//! Builds teams, archives and classes, and reads a tournament's results.

use std::io::{Cursor, Write};

use serde_json::Value;
use wozcraft::engine::Game;
use wozcraft::games::war::War;
use wozcraft::team::Class;
use zip::write::SimpleFileOptions;

use crate::support::assert_contains;
use crate::support::binary::Workspace;

pub const IDLE: &str = "return function() end";
pub const OPTIONS: &str = "--seed 1 --timeout 1";

/// Each file's relative path and contents.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn build_file(path: &str, contents: impl Into<Vec<u8>>) -> Files {
    vec![(path.to_owned(), contents.into())]
}

/// An idle team whose file names start with `prefix`, such as `ann/`.
pub fn build_team(prefix: &str) -> Files {
    War::ROLES.iter().map(|role| (format!("{prefix}{role}.lua"), IDLE.into())).collect()
}

/// As [`build_team`], with a player that requires `module_name`.
pub fn build_requiring_team(prefix: &str, module_name: &str) -> Files {
    let mut files = build_team(prefix);
    files[0].1 = format!("require('{module_name}') {IDLE}").into();
    files
}

pub fn build_zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A tar archive of `files`, and of `special_entries` as (type, path, link target).
pub fn build_tar(
    files: &[(String, Vec<u8>)],
    special_entries: &[(tar::EntryType, &str, &str)],
) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        builder.append_data(&mut header, path, &contents[..]).unwrap();
    }
    for &(entry_type, path, target) in special_entries {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(entry_type);
        header.set_size(0);
        builder.append_link(&mut header, path, target).unwrap();
    }
    builder.into_inner().unwrap()
}

pub fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Replaces each occurrence of `old` in `bytes` with `new`, which has the same length.
pub fn replace_bytes(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for index in Vec::from_iter(memchr::memmem::find_iter(&bytes, old)) {
        bytes[index..index + old.len()].copy_from_slice(new);
    }
    bytes
}

/// Writes `parts` below `prefix` in a new temporary directory.
pub fn write_files(prefix: &str, parts: &[Files]) -> Workspace {
    let workspace = Workspace::new();
    for (path, contents) in parts.concat() {
        workspace.write(&format!("{prefix}{path}"), contents);
    }
    workspace
}

/// The error of the archive `name`, uploaded alone. `None` if its team loads.
pub fn find_archive_error(name: &str, bytes: Vec<u8>) -> Option<String> {
    let mut class = Class::from_files("upload", build_file(name, bytes), War::ROLES);
    assert_eq!(class.submissions.len(), 1);
    let team = class.submissions.remove(0).directory.and_then(|it| it.load_team::<War>());
    team.err().map(|diagnostics| diagnostics.to_string())
}

/// The JSON output of a tournament.
pub struct Results(Value);

impl Results {
    #[track_caller]
    pub fn run_tournament(workspace: &Workspace, arguments: &str) -> Self {
        Self(workspace.run(&format!("tournament {arguments} --games 2 {OPTIONS} --json")).json())
    }

    /// The sorted team names in the list `key`.
    fn list_names(&self, key: &str) -> Vec<&str> {
        let rows = self.0[key].as_array().unwrap();
        let mut names = Vec::from_iter(rows.iter().map(|row| row["team"].as_str().unwrap()));
        names.sort();
        names.dedup();
        names
    }

    #[track_caller]
    pub fn assert_playing_teams(&self, expected: &[&str]) -> &Self {
        assert_eq!(self.list_names("standings"), expected, "{:#}", self.0["left_out"]);
        self
    }

    /// `expected` has every name that is left out, sorted, with a part of its reason.
    #[track_caller]
    pub fn assert_left_out(&self, expected: &[(&str, &str)]) -> &Self {
        assert_eq!(self.list_names("left_out"), Vec::from_iter(expected.iter().map(|it| it.0)));
        for (name, reason) in expected {
            let rows = self.0["left_out"].as_array().unwrap().iter();
            let rows = rows.filter(|row| row["team"] == *name);
            assert_contains(&String::from_iter(rows.map(Value::to_string)), reason);
        }
        self
    }

    /// Runs each printed command, which must reproduce its game.
    #[track_caller]
    pub fn assert_commands_reproduce_games(&self, workspace: &Workspace) {
        for game in self.0["matches"].as_array().unwrap().iter().step_by(2) {
            let command = game["command"].as_str().unwrap();
            let reproduced = workspace.run_in_shell(&format!("{command} --json")).json();
            assert_eq!(reproduced["hash"], game["hash"]);
        }
    }
}
