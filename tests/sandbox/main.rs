//! No brain can hang, crash or bias a match, and a match is deterministic.

mod adversarial;
#[cfg(unix)]
mod conformance;
mod determinism;
mod hints;
mod isolation;
mod limits;
mod memory;
mod messages;
mod modules;
mod reentrancy;
#[cfg(unix)]
mod stock_lua;
#[path = "../support/mod.rs"]
mod support;
mod tracebacks;
