//! The program as a user runs it, its manual, and the shape of its code.

mod checking;
mod files;
mod layers;
mod library;
mod manual;
#[cfg(unix)]
mod manual_commands;
mod outputs;
mod playing;
mod replays;
#[path = "../support/mod.rs"]
mod support;
#[cfg(windows)]
mod windows;
