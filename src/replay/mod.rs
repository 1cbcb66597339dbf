//! Recordings of matches, and the replay files and links that store them.

mod convert;
mod file;
pub mod link;
mod recording;
mod report;
mod runner;
mod schema;
mod traits;
mod verification;

pub use file::{EXTENSION, MAX_FILE_BYTES, Replay, SIGNATURE, encode_replay};
pub use recording::{Cursor, Recording, RulesStatus};
pub use report::{FaultReport, LineReport, Report, SideReport};
pub use runner::{Runner, RunnerOutput};
pub use traits::{BoardProjection, CommandSchema, EventCategory, Recordable, Statistics};
pub use verification::{Divergence, list_trusted_inputs, verify};
