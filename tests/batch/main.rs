//! Duels and tournaments, through their public API and through the binary.

mod class;
mod duels;
#[cfg(unix)]
mod interrupts;
mod reports;
mod results;
mod rules_versions;
mod shards;
mod statistics;
#[path = "../support/mod.rs"]
mod support;
mod teams;
