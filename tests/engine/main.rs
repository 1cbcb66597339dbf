//! The engine's traits, on a minimal game and on WozCraft, and stepping a match through the library.

mod library;
mod minimal_game;
#[path = "../support/mod.rs"]
mod support;
mod war_commands;
