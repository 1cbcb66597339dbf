//! What identifies a game.

use super::Simulation;

/// A [`Simulation`] with the names by which users and stored data refer to it.
pub trait Game: Simulation {
    /// The value of `--game`.
    const NAME: &'static str;
    const TITLE: &'static str;
    /// Incremented whenever the same setup would give a different match.
    const RULES_VERSION: u32;
    /// The names of the sides in JSON.
    const SIDES: [&'static str; 2];
    /// The names of the roles, by [`Request::role`](super::Request::role).
    const ROLES: &'static [&'static str];
    /// The subdirectory of this game's bundled teams and scenarios.
    const BUNDLE_DIRECTORY: &'static str;
}
