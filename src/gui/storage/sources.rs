//! Where teams and scenarios come from, and loading them with their unsaved edits.

use std::path::{Path, PathBuf};

use super::{ItemKind, Storage};
use crate::common::{Diagnostic, Diagnostics};
use crate::games::GameKind;
use crate::games::war::lesson;
use crate::gui::platform;
use crate::render::Presentation;
use crate::scenario::ron_file;
use crate::scripting::Brain;
use crate::session::Team;
use crate::team::{TeamDirectory, bundled};

/// A team's directory, or a scenario's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Bundled(String),
    Path(PathBuf),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Bundled(name) => name.clone(),
            Self::Path(path) => platform::get_file_name(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// How a command line names it. For the page's files, that is the name of their download.
    pub fn to_argument(&self) -> String {
        match self {
            Self::Path(path) if !platform::IS_BROWSER => path.display().to_string(),
            _ => self.name(),
        }
    }

    /// The team's files as they are saved.
    pub fn open_team<G: Presentation>(&self) -> Result<TeamDirectory, Diagnostic> {
        match self {
            Self::Bundled(name) => bundled::find_team::<G>(name)
                .ok_or_else(|| Diagnostic::new(name, "not a bundled team")),
            Self::Path(path) => platform::open_team_directory(path),
        }
    }

    pub fn read_scenario<G: Presentation>(&self) -> Result<G::Scenario, Diagnostics> {
        match self {
            Self::Bundled(name) => {
                let text = bundled::find_scenario::<G>(name)
                    .ok_or_else(|| Diagnostic::new(name, "not a bundled scenario"))?;
                G::read_scenario(name, text)
            }
            Self::Path(path) => {
                let text = platform::read_text(path, ron_file::MAX_FILE_BYTES)?;
                G::read_scenario(&platform::format_path(path), &text)
            }
        }
    }
}

/// The main file of a brain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrainRef {
    pub team: Origin,
    /// The file's name in lower case, without `.lua`.
    pub module: String,
}

impl BrainRef {
    /// The brain of `team` for each role.
    pub fn list_team<G: Presentation>(team: &Origin) -> Vec<Self> {
        G::ROLES.iter().map(|role| Self { team: team.clone(), module: (*role).into() }).collect()
    }

    pub fn from_path(path: &Path) -> Self {
        let team = Origin::Path(path.parent().unwrap_or(path).to_owned());
        Self { team, module: path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase() }
    }

    pub fn format_label(&self) -> String {
        format!("{}/{}.lua", self.team.name(), self.module)
    }
}

/// The name of a team whose brains come from the teams `names`.
pub fn join_team_names(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<_> = names.collect();
    names.dedup();
    names.join("+")
}

impl Storage {
    /// `directory`, which is stored at `path` if anywhere, with the unsaved edits to its files.
    pub fn apply_drafts(&self, mut directory: TeamDirectory, path: Option<&Path>) -> TeamDirectory {
        for draft in self.drafts.values() {
            if let Some(relative_path) = path.and_then(|path| draft.path.strip_prefix(path).ok()) {
                directory.set_file(&relative_path.to_string_lossy(), draft.text.clone());
            }
        }
        directory
    }

    pub fn load_brain<G: Presentation>(&self, brain: &BrainRef) -> Result<Brain, Diagnostic> {
        self.apply_drafts(brain.team.open_team::<G>()?, brain.team.path()).load_brain(&brain.module)
    }

    pub fn load_team<G: Presentation>(&self, brain_refs: &[BrainRef]) -> Result<Team, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let brains =
            brain_refs.iter().filter_map(|it| diagnostics.collect_errors(self.load_brain::<G>(it)));
        let brains = brains.collect();
        let name = join_team_names(brain_refs.iter().map(|brain| brain.team.name()));
        diagnostics.into_result(Team { name, brains })
    }

    /// Each top-level Lua file of the user's own teams, and of the last lesson, which is a team.
    pub fn list_own_brains<G: Presentation>(&self) -> Vec<BrainRef> {
        let game = GameKind::from_type::<G>();
        let last_lesson = lesson::list_lessons().last().filter(|_| game == GameKind::War);
        let directories = self.list_items(ItemKind::Team(game)).into_iter().chain(
            last_lesson.map(|lesson| self.get_directory(ItemKind::Lesson).join(&lesson.name)),
        );
        let files = directories.flat_map(|directory| platform::list_directory(&directory));
        let files = files.filter(|path| platform::has_extension(path, "lua"));
        files.map(|path| BrainRef::from_path(&path)).collect()
    }

    /// The user's own teams that have a file for every role.
    pub fn list_own_teams<G: Presentation>(&self) -> Vec<Origin> {
        let brains = self.list_own_brains::<G>();
        let is_complete = |team: &&[BrainRef]| {
            G::ROLES.iter().all(|role| team.iter().any(|brain| brain.module == *role))
        };
        let teams = brains.chunk_by(|left, right| left.team == right.team).filter(is_complete);
        teams.map(|team| team[0].team.clone()).collect()
    }

    pub fn list_own_scenarios<G: Presentation>(&self) -> Vec<Origin> {
        let paths = self.list_items(ItemKind::Board(GameKind::from_type::<G>()));
        paths.into_iter().map(Origin::Path).collect()
    }
}
