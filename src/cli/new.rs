//! `wozcraft new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::stdio::Stdout;
use crate::common::{Diagnostic, files, text};
use crate::engine::Game;
use crate::games::{GameKind, with_game};
use crate::locate;
use crate::team::{TeamDirectory, bundled, scaffold};

/// Create a team from a template, with type stubs for your editor
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wozcraft new mine\n  wozcraft new mine --from champion")]
pub struct Args {
    /// The output directory. No file is ever overwritten
    directory: PathBuf,
    /// The team to copy: a directory, an archive, or the name of a bundled one [default: the
    /// weakest bundled one]
    #[arg(long, value_name = "TEAM")]
    from: Option<PathBuf>,
    /// The game that the team is for
    #[arg(long, value_enum, default_value_t)]
    game: GameKind,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.game, G => {
        let from = match &args.from {
            Some(team) => locate::open_directory::<G>(team)?,
            None => bundled::list_teams::<G>().remove(0).directory,
        };
        write_team::<G>(&args.directory, &from)?;
    });
    Ok(ExitCode::SUCCESS)
}

/// Writes a copy of the team `from`, or nothing if one of its top-level names exists already.
pub fn write_team<G: Game>(directory: &Path, from: &TeamDirectory) -> anyhow::Result<()> {
    let scaffold =
        scaffold::generate_files::<G>(from).map_err(|it| locate::add_game_hint::<G>(from, it))?;
    let build_write_error =
        |path: &Path, error| files::build_io_error(path, "cannot be written", &error);
    let existing = fs::create_dir_all(directory).and_then(|()| fs::read_dir(directory));
    for entry in existing.map_err(|error| build_write_error(directory, error))?.flatten() {
        // Team file names are case-insensitive, as are some file systems.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if scaffold.keys().any(|path| path.split('/').next() == Some(&name)) {
            let diagnostic =
                Diagnostic::new(entry.path().display(), "exists, so nothing was written");
            return Err(diagnostic.with_hint("specify a new directory".to_owned()).into());
        }
    }
    for (relative_path, text) in &scaffold {
        let path = directory.join(relative_path);
        fs::create_dir_all(path.parent().unwrap_or(directory))
            .and_then(|()| File::create_new(&path))
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| build_write_error(&path, error))?;
    }
    for diagnostic in from.read_files().filter_map(|(_, source)| source.err()) {
        eprintln!("{}\n", diagnostic.into_warning().with_note("it was not copied".into()));
    }
    let names = Vec::from_iter(scaffold.into_keys()).join(", ");
    let summary = format!("Wrote {}: {names}", directory.display());
    Ok(writeln!(Stdout, "{}", text::escape_controls(&summary))?)
}
