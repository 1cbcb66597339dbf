//! The file names in the downloads of learning management systems (LMS).
//!
//! | System | Name |
//! |---|---|
//! | Moodle | `Ann Able_101_assignsubmission_file/`, with or without a trailing `_` |
//! | Moodle, flat | `Ann Able_101_assignsubmission_file_player.lua` |
//! | Canvas | `ableann_[LATE_]11_500_player.lua`: user id, then file id |

use std::collections::{BTreeMap, BTreeSet};

use super::names::{self, join_path, to_module_name};
use super::tree::{Directory, Entry, Node};
use crate::common::Diagnostic;

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// Distinguishes two students of one name.
    pub id: String,
}

/// The parts of an entry's name.
struct ParsedName<'n> {
    student: Student,
    /// What all of the student's files share.
    key: String,
    /// Canvas numbers the files in the order of their upload.
    file_id: Option<u64>,
    file_name: &'n str,
}

/// One student's files from a flat download.
pub struct Group {
    pub student: Student,
    /// A directory of the files, named `ableann_11` or `Ann Able_101_assignsubmission_file`.
    pub directory: Entry,
    /// Warnings about files that a later upload replaced.
    pub superseded_files: Vec<Diagnostic>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_moodle_name(name: &str) -> Option<ParsedName<'_>> {
    let (prefix, rest) = name.split_once("_assignsubmission_")?;
    let (plugin, file_name) = rest.split_once('_').unwrap_or((rest, ""));
    let numbered = prefix.rsplit_once('_').filter(|(name, id)| !name.is_empty() && is_number(id));
    let (student_name, id) = numbered.unwrap_or((prefix, ""));
    // Online text is listed apart from the student's files, so it needs another name.
    let student_name = match plugin.split('.').next() {
        Some("file") => student_name.to_owned(),
        _ => format!("{student_name} ({plugin})"),
    };
    let student = Student { name: student_name, id: id.to_owned() };
    let key = format!("{prefix}_assignsubmission_{plugin}");
    Some(ParsedName { student, key, file_id: None, file_name })
}

fn parse_canvas_name(name: &str) -> Option<ParsedName<'_>> {
    let is_id = |text: &str| is_number(text) && !text.starts_with('0');
    name.match_indices('_').find_map(|(index, _)| {
        let prefix = &name[..index];
        let (id, rest) = name[index + 1..].split_once('_')?;
        let is_anonymous = ["anon", "LATE_anon"].contains(&prefix);
        if prefix.is_empty() || !is_anonymous && !is_id(id) {
            return None;
        }
        let (file_id, file_name) = match rest.split_once('_') {
            None if ["text.html", "link.html"].contains(&rest) => (None, rest),
            Some((file_id, file_name)) if is_id(file_id) && !file_name.is_empty() => {
                (Some(file_id.parse().ok()?), file_name)
            }
            _ => return None,
        };
        let prefix = names::strip_suffix(prefix, "_late").unwrap_or(prefix);
        let key = format!("{}_{id}", if is_anonymous { "anon" } else { prefix });
        let name = if is_anonymous { key.clone() } else { prefix.to_owned() };
        Some(ParsedName { student: Student { name, id: id.to_owned() }, key, file_id, file_name })
    })
}

/// Parses the name of a file in a flat download.
fn parse_file_name(entry: &Entry) -> Option<ParsedName<'_>> {
    if entry.is_directory() || names::is_hidden(&entry.name) {
        return None;
    }
    let parsed = parse_moodle_name(&entry.name).or_else(|| parse_canvas_name(&entry.name));
    parsed.filter(|parsed| !parsed.file_name.is_empty())
}

/// The student, if `name` is that of a student's directory in a Moodle download.
pub fn parse_directory_name(name: &str) -> Option<Student> {
    parse_moodle_name(name).map(|parsed| parsed.student)
}

pub fn is_download_entry(entry: &Entry) -> bool {
    parse_directory_name(&entry.name).is_some() || parse_file_name(entry).is_some()
}

/// Splits the `entries` of `parent` into groups by student, and all other entries.
pub fn group_files(parent: &Entry, entries: &[Entry]) -> (Vec<Group>, Vec<Entry>) {
    let mut files_by_key = BTreeMap::<_, Vec<_>>::new();
    let mut other_entries = Vec::new();
    let false_positives = find_canvas_false_positives(entries);
    for entry in entries {
        match parse_file_name(entry).filter(|_| !false_positives.contains(entry.name.as_str())) {
            Some(name) => files_by_key.entry(name.key.clone()).or_default().push((name, entry)),
            None => other_entries.push(entry.clone()),
        }
    }
    let groups = files_by_key.into_values().map(|mut files| {
        files.sort_by_key(|(name, _)| std::cmp::Reverse(name.file_id));
        build_group(parent, &files)
    });
    (groups.collect(), other_entries)
}

/// The names of archives that only look like Canvas's, as `hw_1_2027_ann.zip` does. In a real
/// download the file ids are unique, and the students do not all have one name.
fn find_canvas_false_positives(entries: &[Entry]) -> BTreeSet<&str> {
    let files: Vec<_> = (entries.iter())
        .filter_map(|entry| {
            Some((parse_file_name(entry).filter(|it| it.file_id.is_some())?, entry))
        })
        .collect();
    let archives = Vec::from_iter(files.iter().filter(|(_, entry)| entry.is_archive()));
    let file_ids = BTreeSet::from_iter(archives.iter().map(|(name, _)| name.file_id));
    let students = BTreeSet::from_iter(files.iter().map(|(name, _)| &name.student.name));
    let file_names = BTreeSet::from_iter(files.iter().map(|(name, _)| {
        remove_version_suffix(name.file_name).unwrap_or_else(|| name.file_name.to_owned())
    }));
    let has_common_prefix =
        students.len() == 1 && archives.len() == files.len() && file_names.len() > 1;
    let is_false_positive = file_ids.len() < archives.len() || has_common_prefix;
    archives.iter().filter(|_| is_false_positive).map(|(_, entry)| entry.name.as_str()).collect()
}

/// `files` is not empty, and has the latest upload first.
fn build_group(parent: &Entry, files: &[(ParsedName, &Entry)]) -> Group {
    let mut entries = Vec::<Entry>::new();
    let mut taken_names = BTreeSet::new();
    let mut superseded_files = Vec::new();
    for &(ref parsed, file) in files {
        let uploaded_name = parsed.file_name;
        let original_name = parsed.file_id.and_then(|_| remove_version_suffix(uploaded_name));
        let file_names = match original_name {
            // `level-1.lua` may be a module's own name, so the file is listed under both.
            Some(name) if to_module_name(&name).is_some() => vec![name, uploaded_name.into()],
            Some(name) => vec![name],
            None => vec![uploaded_name.into()],
        };
        for (index, mut name) in file_names.into_iter().enumerate() {
            if !taken_names.insert(name.to_lowercase()) {
                if to_module_name(&name).is_some() {
                    let message = format!("is not used as {name}: a later upload has that name");
                    superseded_files
                        .extend((index == 0).then(|| file.to_diagnostic(message).into_warning()));
                    continue;
                }
                // Each version of an archive is searched for teams.
                name = format!("{}_{name}", entries.len());
            }
            entries.push(Entry { name, ..file.clone() });
        }
    }
    let ParsedName { student, key, .. } = &files[0].0;
    let directory = Entry {
        name: key.clone(),
        path: join_path(&parent.path, key),
        archive_depth: parent.archive_depth,
        node: Node::Directory(Directory::Group(entries)),
    };
    Group { student: student.clone(), directory, superseded_files }
}

/// Canvas names the second upload of `player.lua` `player-1.lua`, and that of `team.tar.gz`
/// `team.tar-1.gz`. Returns the original name.
fn remove_version_suffix(file_name: &str) -> Option<String> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    let mut original_stem = stem;
    while let Some((rest, _)) = original_stem.rsplit_once('-').filter(|(_, it)| is_number(it)) {
        original_stem = rest;
    }
    (original_stem != stem).then(|| format!("{original_stem}.{extension}"))
}
