//! `wozcraft check`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::print_json;
use super::stdio::Stdout;
use crate::adventure;
use crate::common::{Diagnostic, Diagnostics, text};
use crate::engine::pool;
use crate::games::{GameKind, with_game};
use crate::locate;
use crate::render::Presentation;
use crate::team::{self, Class, TeamDirectory, bundled, validation};

/// Validate teams, scenarios and adventures, and report all errors and warnings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wozcraft check mine ford.ron")]
pub struct Args {
    /// Teams or classes (directories or archives), Lua, scenario and adventure files, or the names
    /// of bundled ones
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The game that the teams and scenarios are for
    #[arg(long, value_enum, default_value_t)]
    game: GameKind,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

/// A checked path, and its errors and warnings.
type PathReport = (String, Vec<Diagnostic>);

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let check = |path: &PathBuf| with_game!(args.game, G => check_path::<G>(path));
    let reports: Vec<_> = args.paths.iter().flat_map(check).collect();
    if args.json { print_as_json(&reports) } else { print_as_text(&reports) }?;
    let has_errors =
        reports.iter().flat_map(|(_, diagnostics)| diagnostics).any(Diagnostic::is_error);
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn print_as_json(reports: &[PathReport]) -> anyhow::Result<()> {
    let diagnostics = reports.iter().flat_map(|(_, diagnostics)| diagnostics).map(|diagnostic| {
        json!({"severity": diagnostic.severity, "file": diagnostic.file, "line": diagnostic.line, "message": diagnostic.message, "note": diagnostic.note, "hint": diagnostic.hint, "traceback": diagnostic.format_traceback()})
    });
    print_json(&json!({"problems": diagnostics.collect::<Vec<_>>()}))
}

fn print_as_text(reports: &[PathReport]) -> anyhow::Result<()> {
    let mut stdout = Stdout;
    for (path, diagnostics) in reports {
        diagnostics.iter().try_for_each(|diagnostic| writeln!(stdout, "{diagnostic}\n"))?;
        let error_count = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let counts = format!(
            "{}, {}",
            text::pluralize(error_count, "error"),
            text::pluralize(diagnostics.len() - error_count, "warning")
        );
        let summary = if diagnostics.is_empty() { "ok" } else { &counts };
        writeln!(stdout, "{}: {summary}", text::escape_controls(path))?;
    }
    Ok(())
}

fn check_path<G: Presentation>(path: &Path) -> Vec<PathReport> {
    let name = path.display().to_string();
    let has_extension =
        |it| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(it));
    let is_scenario = match locate::path_exists(path) {
        true => path.is_file() && !team::is_archive_name(&name),
        false => has_extension("ron") || bundled::find_scenario::<G>(&name).is_some(),
    };
    let diagnostics = if has_extension("lua") && !path.is_dir() {
        check_lua_file::<G>(path).unwrap_or_else(Diagnostics::from).0
    } else if !path.is_dir() && adventure::locate::is_adventure(path) {
        adventure::locate::check_files(path, None)
    } else if is_scenario {
        locate::load_scenario::<G>(path).err().unwrap_or_default().0
    } else {
        let has_team = |class: &Class| class.submissions.iter().any(|it| it.directory.is_ok());
        match locate::open_class::<G>(path) {
            Ok(class) if has_team(&class) || !adventure::locate::is_adventure(path) => {
                return check_class::<G>(name, class);
            }
            Ok(_) => adventure::locate::check_files(path, None),
            Err(diagnostic) => vec![diagnostic],
        }
    };
    vec![(name, diagnostics)]
}

/// Checks each submission as a tournament would find it.
fn check_class<G: Presentation>(name: String, class: Class) -> Vec<PathReport> {
    let submissions = class.submissions.into_iter().map(|submission| {
        let diagnostics =
            submission.directory.map_or_else(|diagnostics| diagnostics, check_team::<G>);
        (if class.is_single_submission { name.clone() } else { submission.path }, diagnostics.0)
    });
    let mut reports: Vec<_> = submissions.collect();
    let skipped = class.skipped_entries.into_iter().flat_map(|entry| entry.diagnostics);
    if class.is_single_submission {
        // An entry beside a team, such as an `old` directory, is not a diagnostic of that team.
        skipped.for_each(|diagnostic| eprintln!("note: {}", diagnostic.format_summary()));
    } else {
        reports.extend(class.loose_team.map(|directory| (name, check_team::<G>(directory).0)));
        reports.extend(skipped.map(|diagnostic| (diagnostic.file.clone(), vec![diagnostic])));
    }
    reports
}

fn check_team<G: Presentation>(directory: TeamDirectory) -> Diagnostics {
    locate::add_game_hint::<G>(
        &directory,
        pool::spawn_and_wait(validation::validate_team::<G>(directory.clone())),
    )
}

/// Checks the file's team, and compiles the file even if no brain requires it.
fn check_lua_file<G: Presentation>(path: &Path) -> Result<Diagnostics, Diagnostic> {
    let source = team::read_lua_file(path)?
        .ok_or_else(|| Diagnostic::new(path.display(), "cannot be read: no such file"))?;
    let mut diagnostics = match team::open_enclosing_team(path, G::ROLES) {
        Some(directory) => check_team::<G>(directory),
        None => {
            let message = "is not in a team directory, so only its syntax was checked";
            Diagnostic::new(&source.file, message).into_warning().into()
        }
    };
    let syntax_errors =
        pool::spawn_and_wait(async move { validation::check_syntax::<G>(&source) }).err();
    for error in syntax_errors.unwrap_or_default() {
        // The team may have reported it already, under another spelling of the path.
        let is_same_error = |known: &Diagnostic| {
            (known.line, &known.message, known.source_line())
                == (error.line, &error.message, error.source_line())
                && Path::new(&known.file).file_name() == path.file_name()
        };
        if !diagnostics.0.iter().any(is_same_error) {
            diagnostics.0.push(error);
        }
    }
    Ok(diagnostics)
}
