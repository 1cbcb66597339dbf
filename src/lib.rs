//! WozCraft is a strategy game that you play by writing Lua brains. This library plays its matches
//! from a program of yours, such as one that tunes a brain, grades a class or plays a side itself.
//!
//! A [`Match`] is a function of a [`Scenario`], a seed and two [`Team`]s.
//!
//! ```
//! use wozcraft::{Game, Scenario, Team};
//!
//! let scenario = Scenario::open(Game::War, "default")?.with_rules(&[("timeout_secs", 10)])?;
//! let (rush, boom) = (Team::open(Game::War, "rush")?, Team::open(Game::War, "boom")?);
//! let played = scenario.play(7, [&rush, &boom])?;
//! assert_eq!(played.report.ticks, 100);
//! # Ok::<(), wozcraft::Error>(())
//! ```
//!
//! [`Scenario::start`] gives a [`RunningMatch`] instead, which the caller steps and can answer for
//! any agent in, with the types of [`war`] or [`kanonball`].
//!
//! Depend on it with `default-features = false`, which leaves out the window.
//! `examples/play_a_match.rs` tunes a brain, and `examples/control_a_side.rs` plays a side.

// Only the desktop program with its window uses everything, so that build finds the dead code.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

cfg_select! {
    feature = "internals" => {
        pub mod adventure;
        pub mod common;
        pub mod engine;
        pub mod games;
        pub mod render;
        pub mod replay;
        pub mod scenario;
        pub mod scripting;
        pub mod session;
        pub mod team;
        pub mod tournament;
    }
    _ => {
        mod adventure;
        mod common;
        mod engine;
        mod games;
        mod render;
        mod replay;
        mod scenario;
        mod scripting;
        mod session;
        mod team;
        mod tournament;
    }
}
cfg_select! {
    all(feature = "gui", feature = "internals") => { pub mod gui; }
    feature = "gui" => { mod gui; }
    _ => {}
}

pub use engine::{Direction, NoPendingRequest, Outcome, Reason, Request, Side, Simulation};
pub use games::GameKind as Game;
pub use replay::{FaultReport, LineReport, Report, SideReport};
pub use scripting::{FaultKind, Limit};

cfg_select! {
    target_family = "wasm" => {
        /// The `wozcraft` program.
        #[doc(hidden)]
        #[cfg(feature = "gui")]
        pub fn run() -> std::process::ExitCode {
            gui::run(None);
            std::process::ExitCode::SUCCESS
        }
    }
    _ => {
        mod cli;
        mod api;
        mod locate;

        #[doc(hidden)]
        pub use cli::run;
        pub use api::{Error, Match, RunningMatch, Scenario, Steppable, Team, kanonball, war};
    }
}
