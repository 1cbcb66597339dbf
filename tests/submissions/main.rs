//! Loading teams and classes from directories, archives and uploads.

mod archives;
mod classes;
mod commands;
mod downloads;
mod fixtures;
#[cfg(unix)]
mod special_files;
#[path = "../support/mod.rs"]
mod support;
