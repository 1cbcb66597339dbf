//! The team, class or scenario that a user names: one on disk, or else a bundled one.

use std::path::Path;

use crate::common::{Diagnostic, Diagnostics, files, text};
use crate::engine::Game;
use crate::games::{GameKind, with_game};
use crate::scenario::ScenarioFormat;
use crate::scenario::ron_file;
use crate::session::Team;
use crate::team::{self, Class, TeamDirectory, bundled};

/// Whether `path` exists, even as a broken symbolic link. Such a name never means bundled content.
pub fn path_exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn open_directory<G: Game>(name: &Path) -> Result<TeamDirectory, Diagnostics> {
    match team::open_team(name, G::ROLES)? {
        Some(directory) => Ok(directory),
        None => Ok(find_bundled_team::<G>(name)?),
    }
}

/// The submissions that `name` refers to: those of a class, or one team.
pub fn open_class<G: Game>(name: &Path) -> Result<Class, Diagnostic> {
    match Class::open(name, G::ROLES)? {
        Some(class) => Ok(class),
        None => find_bundled_team::<G>(name).map(Class::from),
    }
}

fn find_bundled_team<G: Game>(name: &Path) -> Result<TeamDirectory, Diagnostic> {
    bundled::find_team::<G>(&name.to_string_lossy()).ok_or_else(|| {
        let teams = bundled::list_teams::<G>();
        let known_names = teams.iter().map(|team| team.directory.name()).collect();
        let diagnostic = build_unknown_name_error(name, "directory, an archive", "team", known_names);
        let is_bundled = |&kind: &GameKind| {
            with_game!(kind, Other => bundled::find_team::<Other>(&name.to_string_lossy()).is_some())
        };
        match GameKind::ALL.iter().copied().find(is_bundled) {
            Some(kind) => diagnostic.with_hint(suggest_game_option(kind)),
            None => diagnostic,
        }
    })
}

pub fn load_named_team<G: Game>(name: &Path) -> Result<Team, Diagnostics> {
    load_team::<G>(&open_directory::<G>(name)?)
}

/// As [`TeamDirectory::load_team`], with a hint if the team is for another game.
pub fn load_team<G: Game>(directory: &TeamDirectory) -> Result<Team, Diagnostics> {
    directory.load_team::<G>().map_err(|diagnostics| add_game_hint::<G>(directory, diagnostics))
}

/// If `directory` has exactly the role files of another game, adds a hint to the first of `diagnostics`
/// that concerns a missing role file and has no hint.
pub fn add_game_hint<G: Game>(
    directory: &TeamDirectory,
    mut diagnostics: Diagnostics,
) -> Diagnostics {
    let matches_game = |&kind: &GameKind| {
        let roles = with_game!(kind, Other => Other::ROLES);
        G::ROLES.iter().chain(roles).all(|role| directory.has_module(role) == roles.contains(role))
    };
    let missing_roles = G::ROLES.iter().filter(|role| !directory.has_module(role));
    let missing_files = Vec::from_iter(missing_roles.map(|role| format!("/{role}.lua")));
    let needs_hint = |diagnostic: &&mut Diagnostic| {
        diagnostic.hint.is_none()
            && missing_files.iter().any(|file| diagnostic.file.ends_with(file))
    };
    if let Some(kind) = GameKind::ALL.iter().copied().find(matches_game)
        && let Some(diagnostic) = diagnostics.0.iter_mut().find(needs_hint)
    {
        *diagnostic = diagnostic.clone().with_hint(suggest_game_option(kind));
    }
    diagnostics
}

fn suggest_game_option(kind: GameKind) -> String {
    with_game!(kind, G => format!("if it is a {} team, add --game {}", G::TITLE, G::NAME))
}

pub fn load_scenario<G: ScenarioFormat>(name: &Path) -> Result<G::Scenario, Diagnostics> {
    G::read_scenario(&name.to_string_lossy(), &read_scenario_text::<G>(name)?)
}

pub fn read_scenario_text<G: Game>(name: &Path) -> Result<String, Diagnostic> {
    // This name is also what a command without `--scenario` asks for, and that must work beside a
    // directory called `default`.
    let is_default = name.as_os_str() == bundled::DEFAULT_SCENARIO && name.is_dir();
    if path_exists(name) && !is_default {
        return files::read_text(name, ron_file::MAX_FILE_BYTES);
    }
    bundled::find_scenario::<G>(&name.to_string_lossy()).map(str::to_owned).ok_or_else(|| {
        let known_names =
            bundled::list_scenarios::<G>().into_iter().map(|(name, _)| name).collect();
        build_unknown_name_error(name, "file", "scenario", known_names)
    })
}

fn build_unknown_name_error(
    name: &Path,
    path_kind: &str,
    bundled_kind: &str,
    known_names: Vec<&str>,
) -> Diagnostic {
    let suggestion = text::suggest_correction(&name.to_string_lossy(), known_names.iter().copied());
    let list_names = || format!("the bundled ones are {}", known_names.join(", "));
    Diagnostic::new(
        name.display(),
        format!("is neither a {path_kind} nor a bundled {bundled_kind}"),
    )
    .with_hint(suggestion.unwrap_or_else(list_names))
}
