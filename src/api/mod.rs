//! The library's public interface.

mod error;
mod finished_match;
pub mod kanonball;
mod running_match;
mod scenario;
mod team;
pub mod war;

pub use error::Error;
pub use finished_match::Match;
pub use running_match::{RunningMatch, Steppable};
pub use scenario::Scenario;
pub use team::Team;
