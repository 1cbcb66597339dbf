//! The observation of a player.

use std::sync::Arc;

use super::{Id, State};

/// The whole state at the start of a turn, and the player whose action is requested.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub me: Id,
    pub turn: u32,
    pub state: Arc<State>,
}
