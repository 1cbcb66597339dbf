//! The core of a match: a game's rules as a [`Simulation`], the [`Controller`]s that play its sides,
//! the loop that connects them, and the task pool. It knows no Lua, file or rule.

mod controller;
mod direction;
mod game;
mod input_log;
mod match_loop;
mod outcome;
pub mod pool;
mod side;
mod simulation;

pub use controller::{Controller, NoPendingRequest, RequestBatch};
pub use direction::Direction;
pub use game::Game;
pub use input_log::InputLog;
pub use match_loop::MatchLoop;
pub use outcome::{Outcome, Reason};
pub use side::{ObjectId, Side};
pub use simulation::{Request, Simulation};
