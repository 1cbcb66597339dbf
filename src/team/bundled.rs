//! The teams and scenarios that are compiled in.

use include_dir::{Dir, File, include_dir};

use crate::engine::Game;
use crate::team::TeamDirectory;

static BRAINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/brains");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The name of the scenario that is used if none is specified.
pub const DEFAULT_SCENARIO: &str = "default";

pub struct BundledTeam {
    pub directory: TeamDirectory,
    /// 1 for the weakest.
    pub strength: u32,
    pub description: &'static str,
}

fn get_game_directory<G: Game>(root: &'static Dir) -> &'static Dir<'static> {
    root.get_dir(G::BUNDLE_DIRECTORY).unwrap_or(root)
}

fn get_file_name(path: &std::path::Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn get_text(file: &'static File) -> &'static str {
    file.contents_utf8().expect("bundled files are UTF-8")
}

/// The files of a compiled-in directory.
fn read_directory(directory: &'static Dir) -> TeamDirectory {
    let files = directory
        .files()
        .map(|file| (get_file_name(file.path()).to_owned(), get_text(file).into()));
    TeamDirectory::from_memory(get_file_name(directory.path()), files)
}

/// Returns the teams, the weakest first. The first line of a team's `player.lua` is `-- Strength N:
/// DESCRIPTION`.
pub fn list_teams<G: Game>() -> Vec<BundledTeam> {
    let teams = get_game_directory::<G>(&BRAINS).dirs().filter_map(|directory| {
        let header =
            get_text(directory.get_file(directory.path().join("player.lua"))?).lines().next()?;
        let (strength, description) = header.strip_prefix("-- Strength ")?.split_once(": ")?;
        Some(BundledTeam {
            directory: read_directory(directory),
            strength: strength.parse().ok()?,
            description,
        })
    });
    let mut teams: Vec<_> = teams.collect();
    teams.sort_by_key(|team| team.strength);
    teams
}

pub fn find_team<G: Game>(name: &str) -> Option<TeamDirectory> {
    list_teams::<G>()
        .into_iter()
        .map(|team| team.directory)
        .find(|team| team.name().eq_ignore_ascii_case(name))
}

/// The game's Lua API, as annotations for the Lua language server.
pub fn get_stubs<G: Game>() -> &'static str {
    let game_directory = get_game_directory::<G>(&BRAINS);
    get_text(
        game_directory
            .get_file(game_directory.path().join("stubs.lua"))
            .expect("each game bundles its stubs"),
    )
}

/// The name and text of each scenario file, the default first.
pub fn list_scenarios<G: Game>() -> Vec<(&'static str, &'static str)> {
    let files = get_game_directory::<G>(&SCENARIOS).files();
    let mut scenarios: Vec<_> = files
        .filter_map(|file| Some((get_file_name(file.path()).strip_suffix(".ron")?, get_text(file))))
        .collect();
    scenarios.sort_by_key(|&(name, _)| (name != DEFAULT_SCENARIO, name));
    scenarios
}

pub fn find_scenario<G: Game>(name: &str) -> Option<&'static str> {
    list_scenarios::<G>()
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, text)| text)
}
