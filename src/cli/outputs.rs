//! Validates a command's output paths before it does any work, so that none destroys a file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use strum::EnumMessage;
use thiserror::Error;

use super::create_usage_error;
use crate::common::{Diagnostic, files};
use crate::replay;
use crate::session::Team;
use crate::tournament;

/// Enough for the header of the widest CSV file.
const MAX_PREFIX_BYTES: u64 = 1 << 20;
/// An output with such a name would later be loaded as a brain, a scenario or a submission.
const SOURCE_SUFFIXES: [&str; 6] = [".lua", ".ron", ".zip", ".tar", ".tar.gz", ".tgz"];

/// `Display` gives the option that writes it, and `get_message` a description of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, EnumMessage)]
pub enum OutputKind {
    #[strum(to_string = "--replay", message = "a replay")]
    Replay,
    #[strum(to_string = "--events", message = "an event log")]
    Events,
    #[strum(to_string = "--csv", message = "a standings CSV file")]
    StandingsCsv,
    #[strum(to_string = "--games-csv", message = "a games CSV file")]
    GamesCsv,
    #[strum(to_string = "--results", message = "a results file")]
    Results,
    #[strum(to_string = "--output", message = "a GIF")]
    Gif,
}

impl OutputKind {
    /// Whether a file that starts with `prefix` is of this kind.
    fn matches_content(self, prefix: &[u8]) -> bool {
        match self {
            Self::Replay => prefix.starts_with(replay::SIGNATURE),
            Self::Events => {
                let mut values = serde_json::Deserializer::from_slice(prefix).into_iter();
                values.next().and_then(Result::ok).is_some_and(|first: serde_json::Value| {
                    first["tick"].is_u64() && first["event"].is_string()
                })
            }
            Self::StandingsCsv => tournament::is_standings_csv(prefix),
            Self::GamesCsv => tournament::is_games_csv(prefix),
            // Never replaced: `ResultsFile::open` parses every line before it appends any.
            Self::Results => true,
            Self::Gif => prefix.starts_with(b"GIF89a"),
        }
    }
}

/// An output path that conflicts with another argument. A label is an option with its path.
#[derive(Debug, Error)]
enum OutputConflict {
    #[error("{label} would overwrite the input {}", .input.display())]
    OverwritesInput { label: String, input: PathBuf },
    #[error("{other_label} and {label} are the same file")]
    DuplicateOutput { label: String, other_label: String },
    #[error("{label} is the file that standard output or error is redirected to")]
    RedirectionTarget { label: String },
    #[error("{label}: an output cannot be a {suffix} file, which is an input format")]
    InputSuffix { label: String, suffix: &'static str },
}

/// An output option, and its path if it was given.
pub type OutputOption<'a> = (OutputKind, Option<&'a Path>);

/// The Lua files of `team`.
pub fn list_source_paths(team: &Team) -> impl Iterator<Item = PathBuf> {
    team.brains.iter().flat_map(|brain| brain.sources()).map(|source| PathBuf::from(&source.file))
}

/// Rejects an output that is one of `inputs`, another output, a file of another kind, or not
/// writable. It creates and changes nothing.
pub fn validate_outputs<'a>(
    outputs: impl IntoIterator<Item = OutputOption<'a>>,
    inputs: impl IntoIterator<Item = PathBuf>,
) -> anyhow::Result<()> {
    // Comparing identities opens both files, which would block on a named pipe.
    let inputs: Vec<_> = inputs.into_iter().filter(|input| input.is_file()).collect();
    let mut validated = Vec::<(String, PathBuf)>::new();
    for (kind, path) in outputs.into_iter().filter_map(|(kind, path)| Some((kind, path?))) {
        if files::is_stream(path) {
            if kind == OutputKind::Results {
                let message = "not a regular file, so a run cannot resume from it";
                return Err(Diagnostic::new(path.display(), message).into());
            }
            continue;
        }
        let label = format!("{kind} {}", path.display());
        let target = files::resolve_output_path(path)?;
        if let Some(input) = inputs.iter().find(|input| is_same_target(&target, input)) {
            return Err(create_usage_error(OutputConflict::OverwritesInput {
                label,
                input: input.clone(),
            }));
        }
        if let Some((other, _)) = validated.iter().find(|(_, other)| is_same_target(&target, other))
        {
            return Err(create_usage_error(OutputConflict::DuplicateOutput {
                label,
                other_label: other.clone(),
            }));
        }
        if is_redirection_target(&target) {
            return Err(create_usage_error(OutputConflict::RedirectionTarget { label }));
        }
        if let Some(suffix) = find_source_suffix(path).or_else(|| find_source_suffix(&target)) {
            return Err(create_usage_error(OutputConflict::InputSuffix { label, suffix }));
        }
        check_existing_content(kind, path)?;
        // A results file is appended to. Any other is replaced by a new file in its directory.
        files::check_writable(path, kind != OutputKind::Results)?;
        validated.push((label, target));
    }
    Ok(())
}

/// `target` is a resolved path. Neither file need exist.
fn is_same_target(target: &Path, other: &Path) -> bool {
    const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));
    let to_lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
    is_same_file(target, other).unwrap_or_else(|_| {
        target == other || IGNORES_CASE && to_lowercase(target) == to_lowercase(other)
    })
}

fn is_redirection_target(target: &Path) -> bool {
    Handle::from_path(target).is_ok_and(|file| {
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| stream == file)
    })
}

fn find_source_suffix(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    SOURCE_SUFFIXES.into_iter().find(|suffix| name.ends_with(suffix))
}

/// An empty file may be replaced, since scripts create one with `mktemp`.
fn check_existing_content(kind: OutputKind, path: &Path) -> Result<(), Diagnostic> {
    if !fs::exists(path).unwrap_or(false) {
        return Ok(());
    }
    let mut prefix = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_PREFIX_BYTES).read_to_end(&mut prefix))
        .map_err(|error| files::build_io_error(path, "cannot be read", &error))?;
    if prefix.is_empty() || kind.matches_content(&prefix) {
        return Ok(());
    }
    let message = format!(
        "exists and is not {}, so {kind} does not overwrite it",
        kind.get_message().unwrap_or_default()
    );
    Err(Diagnostic::new(path.display(), message)
        .with_hint("choose another path, or delete the file first".to_owned()))
}
