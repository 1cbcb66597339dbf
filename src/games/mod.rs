//! The brain games, and the choice between them at run time.

pub mod kanonball;
pub mod war;

use serde::{Deserialize, Serialize};

use crate::engine::Game;

/// One of the two brain games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    War,
    Kanonball,
}

/// The error for stored data that names an unknown game. The message is a predicate whose subject
/// is the file.
#[derive(Debug, thiserror::Error)]
#[error("is of the game {name:?}, which this program does not have")]
pub struct UnknownGame {
    name: String,
}

/// Evaluates `$body` with `$game` as the type of the game that `$kind` names.
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::games::GameKind::War => {
                type $game = $crate::games::war::War;
                $body
            }
            $crate::games::GameKind::Kanonball => {
                type $game = $crate::games::kanonball::Kanonball;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl GameKind {
    pub(crate) const ALL: &[Self] = &[Self::War, Self::Kanonball];

    /// The options of `wozcraft match` that select this game and `scenario`. Defaults are left out.
    pub(crate) fn list_match_arguments(self, scenario: &str) -> Vec<String> {
        let mut arguments = Vec::new();
        if self != Self::default() {
            arguments.extend(["--game".into(), with_game!(self, G => G::NAME.into())]);
        }
        if scenario != crate::team::bundled::DEFAULT_SCENARIO {
            let prefix = if scenario.starts_with('-') { "./" } else { "" };
            arguments.extend(["--scenario".into(), format!("{prefix}{scenario}")]);
        }
        arguments
    }

    pub(crate) fn from_type<G: Game>() -> Self {
        Self::from_name(G::NAME).expect("every game is listed")
    }

    /// The game whose [`Game::NAME`] is `name`.
    pub(crate) fn from_name(name: &str) -> Result<Self, UnknownGame> {
        let kind = Self::ALL.iter().copied().find(|&kind| with_game!(kind, G => G::NAME == name));
        kind.ok_or_else(|| UnknownGame { name: name.to_owned() })
    }
}
