//! The text-adventure engine, through its public API and through the binary.

mod check;
mod cli;
mod commands;
mod courses;
mod docs;
mod dot;
mod draft;
mod encoding;
mod formats;
mod fuzz;
mod golden;
mod json_rules;
mod map;
mod saves;
mod server;
mod shortcuts;
mod solve;
mod stag_rules;
mod support;
