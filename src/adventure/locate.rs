//! Resolves a path or a bundled name to the files of an adventure.

use std::fs;
use std::path::{Path, PathBuf};

use crate::adventure::{self, MAX_FILE_BYTES, Source, bundled, is_save};
use crate::common::{Diagnostic, files, text};

#[derive(Clone, Copy, PartialEq)]
enum FileRole {
    JsonAdventure,
    Entities,
    Actions,
}

fn get_lowercase_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn detect_role(path: &Path) -> Option<FileRole> {
    match path.extension()?.to_string_lossy().to_lowercase().as_str() {
        "dot" | "gv" => Some(FileRole::Entities),
        "xml" => Some(FileRole::Actions),
        "json" if get_lowercase_stem(path).ends_with("actions") => Some(FileRole::Actions),
        "json" => Some(FileRole::JsonAdventure),
        _ => None,
    }
}

/// Returns the files in `directory` that have `expected_role`, sorted by name.
fn list_files(directory: &Path, expected_role: FileRole) -> Vec<PathBuf> {
    // Joined to a dot, the empty parent of a bare file name is the current directory.
    let entries = fs::read_dir(Path::new(".").join(directory)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| directory.join(entry.file_name()));
    let mut paths: Vec<PathBuf> =
        paths.filter(|path| detect_role(path) == Some(expected_role)).collect();
    paths.sort();
    paths
}

/// A file of that name takes precedence over a bundled adventure, unless it is a saved game.
fn find_bundled(path: &Path) -> Option<&'static bundled::BundledAdventure> {
    let is_save_file = || {
        path.is_file() && files::read_text(path, MAX_FILE_BYTES).is_ok_and(|text| is_save(&text))
    };
    bundled::find_adventure(path.to_str()?).filter(|_| !path.exists() || is_save_file())
}

/// Whether `path` is a bundled name, a file with an adventure's extension, or a STAG directory.
pub fn is_adventure(path: &Path) -> bool {
    if path.is_dir() {
        return !list_files(path, FileRole::Entities).is_empty();
    }
    detect_role(path).is_some() || find_bundled(path).is_some()
}

/// Returns the diagnostics that `wozcraft check` reports for an adventure.
pub fn check_files(path: &Path, actions: Option<&Path>) -> Vec<Diagnostic> {
    read_sources(path, actions)
        .map_or_else(|diagnostic| vec![diagnostic], |it| adventure::check(&it))
}

/// Reads an adventure. For one file of a STAG pair, the other is found in the same directory.
pub fn read_sources(path: &Path, actions: Option<&Path>) -> Result<Vec<Source>, Diagnostic> {
    if let Some(bundled) = find_bundled(path).filter(|_| actions.is_none()) {
        return Ok(bundled.sources());
    }
    let first = match path.is_dir() {
        true => select_single(list_files(path, FileRole::Entities), path)?
            .ok_or_else(|| Diagnostic::new(path.display(), "contains no DOT file of entities"))?,
        false => path.to_owned(),
    };
    let mut sources = vec![read_source(&first)?];
    let second = match actions {
        Some(actions) => Some(actions.to_owned()),
        None => find_paired_file(&first)?,
    };
    sources.extend(second.as_deref().map(read_source).transpose()?);
    Ok(sources)
}

fn read_source(path: &Path) -> Result<Source, Diagnostic> {
    let list_names = || bundled::ADVENTURES.iter().map(|bundled| bundled.name);
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|diagnostic| {
        let suggestion = text::find_nearest_word(&path.to_string_lossy(), list_names());
        diagnostic.with_hint(suggestion.map(|name| format!("did you mean the bundled `{name}`?")))
    })?;
    Ok(Source::from_bytes(&path.display().to_string(), &bytes))
}

/// The other file of a pair: the one whose name matches, or else the only one there is.
fn find_paired_file(path: &Path) -> Result<Option<PathBuf>, Diagnostic> {
    let expected_role = match detect_role(path) {
        Some(FileRole::Entities) => FileRole::Actions,
        Some(FileRole::Actions) => FileRole::Entities,
        _ => return Ok(None),
    };
    let get_title = |path: &Path| {
        let title = get_lowercase_stem(path).replace("entities", "").replace("actions", "");
        title.trim_matches(['-', '_', '.', ' ']).to_owned()
    };
    let siblings = list_files(path.parent().unwrap_or(path), expected_role);
    let (matching, others): (Vec<_>, _) =
        siblings.into_iter().partition(|it| get_title(it) == get_title(path));
    select_single(if matching.is_empty() { others } else { matching }, path)
}

fn select_single(
    mut candidates: Vec<PathBuf>,
    requested_path: &Path,
) -> Result<Option<PathBuf>, Diagnostic> {
    if let [one, other, ..] = &candidates[..] {
        let message =
            format!("has several possible paired files: {} or {}", one.display(), other.display());
        let hint = "specify both files: the entities, then the actions".to_owned();
        return Err(Diagnostic::new(requested_path.display(), message).with_hint(hint));
    }
    Ok(candidates.pop())
}
