//! Recordings, branches, replay files and links, and the software renderer.

mod branching;
mod corruption;
mod links;
mod pictures;
mod replays;
mod seeking;
#[path = "../support/mod.rs"]
mod support;
