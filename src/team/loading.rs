//! Builds a game's [`Team`] from a team's files.

use crate::common::Diagnostics;
use crate::engine::Game;
use crate::session::Team;
use crate::team::{TeamDirectory, build_missing_roles_error};

impl TeamDirectory {
    /// Whether it has the file of any of `G`'s roles.
    pub fn has_role_file<G: Game>(&self) -> bool {
        G::ROLES.iter().any(|role| self.has_module(role))
    }

    /// Reads the brain of each of `G`'s roles. Nothing is compiled yet.
    pub fn load_team<G: Game>(&self) -> Result<Team, Diagnostics> {
        if !self.has_role_file::<G>() {
            return Err(build_missing_roles_error(self.path(), G::ROLES).into());
        }
        let mut diagnostics = Diagnostics::default();
        let brains =
            G::ROLES.iter().filter_map(|role| diagnostics.collect_errors(self.load_brain(role)));
        let team = Team { name: self.name().to_owned(), brains: brains.collect() };
        diagnostics.into_result(team)
    }
}
