//! Teams of Lua brains.

use std::path::Path;

use super::Error;
use crate::common::Diagnostic;
use crate::engine::{self, Game as _};
use crate::games::{GameKind as Game, with_game};
use crate::locate;
use crate::session;
use crate::team::TeamDirectory;

const IDLE_BRAIN: &str = "return function() end\n";

/// A brain for each of a game's roles.
#[derive(Clone, Debug)]
pub struct Team {
    game: Game,
    directory: TeamDirectory,
    brains: session::Team,
}

impl Team {
    /// Reads the directory or the `.zip`, `.tar.gz` or `.tar` archive at `name`. If that path does
    /// not exist, `name` is that of a bundled team.
    pub fn open(game: Game, name: impl AsRef<Path>) -> Result<Self, Error> {
        let directory = with_game!(game, G => locate::open_directory::<G>(name.as_ref()));
        Self::from_directory(game, directory.map_err(Error::new)?)
    }

    /// A team whose brains do nothing, for a side that the caller plays in a
    /// [`RunningMatch`](super::RunningMatch). Reports and replays show `name`.
    pub fn idle(game: Game, name: &str) -> Self {
        let roles = with_game!(game, G => G::ROLES);
        let files = roles.iter().map(|role| (format!("{role}.lua"), IDLE_BRAIN.into()));
        let directory = TeamDirectory::from_memory(name, files);
        Self::from_directory(game, directory).expect("there is a file for each role")
    }

    /// This team with `text` as the file `name`, such as `peon.lua` or `lib/util.lua`. Nothing is
    /// written to disk.
    pub fn with_file(&self, name: &str, text: &str) -> Result<Self, Error> {
        let mut directory = self.directory.clone();
        directory.set_file(name, text.into());
        Self::from_directory(self.game, directory)
    }

    fn from_directory(game: Game, directory: TeamDirectory) -> Result<Self, Error> {
        let brains = with_game!(game, G => directory.load_team::<G>()).map_err(Error::new)?;
        Ok(Self { game, directory, brains })
    }

    /// Fails unless this team was opened for `G`.
    pub(super) fn to_brains<G: engine::Game>(&self) -> Result<session::Team, Error> {
        if self.game != Game::from_type::<G>() {
            let message = format!("was opened for another game than {}", G::TITLE);
            return Err(Error::new(Diagnostic::new(self.directory.path(), message)));
        }
        Ok(self.brains.clone())
    }
}
