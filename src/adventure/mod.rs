//! The text-adventure engine: two families of file formats, one world model, one set of rules.
//!
//! [`Adventure::load`] builds an immutable [`World`] from source files. All mutable data is in a
//! [`State`], which only the moves of `rules` change. A [`Game`] parses typed lines, applies the
//! moves and formats the replies. Only `locate` opens files, and no module opens a socket.

pub mod bundled;
mod check;
mod command;
pub mod draft;
mod game;
mod lexicon;
mod load;
#[cfg(not(target_family = "wasm"))]
pub mod locate;
pub mod map;
mod narrate;
mod player_name;
mod reachability;
mod rules;
mod save;
mod solve;
mod state;
pub mod world;

pub use check::check;
pub use command::MAX_LINE_BYTES;
pub use game::{Game, Parsing, SOLO_PLAYER, Status};
pub use load::{Adventure, MAX_FILE_BYTES, Source};
pub use player_name::{PlayerNameError, validate_player_name};
#[cfg(feature = "internals")]
pub use save::MemorySaveStore;
pub use save::{SaveStore, SaveStoreError, is_save};
pub use solve::{Solution, Verdict, solve};
pub use world::World;
