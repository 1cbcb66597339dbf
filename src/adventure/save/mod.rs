//! Saved games. A save is a log of moves, so no file can restore an impossible state.

mod schema;
mod store;

use thiserror::Error;

pub use self::schema::is_save;
#[cfg(feature = "internals")]
pub use self::store::MemorySaveStore;
pub use self::store::{SaveStore, SaveStoreError};
use super::game::MAX_PLAYER_COUNT;
use super::player_name::{PlayerNameError, validate_player_name};
use super::rules::{self, Move};
use super::state::{PlayerId, State};
use super::world::World;

/// Why a save cannot be restored. The messages are shown to the player.
#[derive(Debug, Error)]
pub enum RestoreError {
    #[error("it is not a save ({0}).")]
    NotASave(serde_json::Error),
    #[error("it has format {version}, and this program reads {}.", schema::VERSION)]
    UnsupportedVersion { version: u32 },
    #[error("it is corrupt ({0}).")]
    Corrupt(serde_json::Error),
    #[error("it belongs to another adventure, or another version of this one.")]
    FingerprintMismatch,
    #[error("its `undo_groups` are not ascending ranges of its moves.")]
    InvalidUndoGroups,
    #[error("it has more than {MAX_PLAYER_COUNT} players.")]
    TooManyPlayers,
    #[error("a player's name is invalid. {0}")]
    InvalidPlayerName(#[from] PlayerNameError),
    #[error("move {} in it breaks the rules.", .index + 1)]
    IllegalMove { index: usize },
}

/// The players of a game and all their moves, in order.
pub struct MoveLog {
    pub player_names: Vec<String>,
    pub moves: Vec<(PlayerId, Move)>,
    /// The start and end index in `moves` of each command that made several moves, in order.
    pub undo_groups: Vec<[usize; 2]>,
}

impl MoveLog {
    /// Returns the text of a save file for `world`.
    pub fn serialize(self, world: &World) -> String {
        schema::serialize_save(self, world)
    }

    /// Parses the `text` of a save file, which must have been written for `world`.
    pub fn deserialize(text: &str, world: &World) -> Result<Self, RestoreError> {
        let log = schema::deserialize_save(text, world)?;
        let boundaries = log.undo_groups.iter().flatten();
        if !boundaries.chain([&log.moves.len()]).is_sorted()
            || log.undo_groups.iter().any(|[start, end]| start == end)
        {
            return Err(RestoreError::InvalidUndoGroups);
        }
        Ok(log)
    }

    /// Removes the moves of the last command that made any. Returns `false` if there are none.
    pub fn remove_last_command(&mut self) -> bool {
        let move_count = self.moves.len();
        let last_group = self.undo_groups.pop_if(|[_, end]| *end == move_count);
        self.moves.truncate(last_group.map_or(move_count.saturating_sub(1), |[start, _]| start));
        move_count > 0
    }

    /// Replays the moves and returns the final state, or an error if the rules reject one.
    pub fn replay_moves(&self, world: &World) -> Result<State, RestoreError> {
        let mut state = State::new(world);
        if self.player_names.len() > MAX_PLAYER_COUNT {
            return Err(RestoreError::TooManyPlayers);
        }
        for name in &self.player_names {
            validate_player_name(name)?;
            state.add_player(world, name);
        }
        for (index, &(player, player_move)) in self.moves.iter().enumerate() {
            let is_in_range = player.0 < self.player_names.len() && player_move.is_in_range(world);
            if !is_in_range || rules::validate_move(state.view(world, player), player_move).is_err()
            {
                return Err(RestoreError::IllegalMove { index });
            }
            state.apply_move(world, player, player_move);
        }
        Ok(state)
    }
}
