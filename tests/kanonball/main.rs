//! Kanonball's rules, Lua API, arena files and presentation.

mod api;
mod arenas;
mod ball;
mod builder;
mod cli;
mod conflicts;
mod matches;
mod planner;
mod presentation;
mod properties;
#[path = "../support/mod.rs"]
mod support;
