//! A match between two teams of Lua brains: its setup, the match in progress, its log and its trace.

mod log;
mod lua_match;
mod setup;
mod trace;

pub use log::{Log, LogLine};
pub use lua_match::Match;
pub use setup::{History, Setup, Team, generate_seed};
pub use trace::Trace;

use crate::scenario::ScenarioFormat;
use crate::scripting::controller::LuaBindings;

/// A game that can be played from a [`Setup`].
pub trait Playable: ScenarioFormat + LuaBindings {}

impl<G: ScenarioFormat + LuaBindings> Playable for G {}
