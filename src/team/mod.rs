//! Finds teams' Lua files in directories, archives, uploads and the bundle, and loads, validates
//! and scaffolds teams.
//!
//! - [`TeamDirectory`] is one team's files. [`open_team`] gives the one at a path.
//! - [`Class`] accounts for every entry of a directory or archive of submissions, from a path
//!   ([`Class::open`]) or from files in memory ([`Class::from_files`]).
//!
//! A path may continue into an archive, as in `class.zip/ann`. Nothing is extracted to disk.

mod archive;
pub mod bundled;
mod class;
mod directory;
mod error;
mod lms;
mod loading;
mod names;
#[cfg(not(target_family = "wasm"))]
mod path;
pub mod scaffold;
mod search;
mod submission;
mod tree;
pub mod validation;
mod walk;

pub use class::Class;
pub use directory::TeamDirectory;
pub use names::is_archive_name;
#[cfg(not(target_family = "wasm"))]
pub use path::{open_enclosing_team, open_team, read_lua_file};
pub use search::build_missing_roles_error;
pub use submission::{SkippedEntry, Submission};
