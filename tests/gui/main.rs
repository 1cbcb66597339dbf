//! The window's screens, operated through `egui_kittest` without a display.

mod adventures;
mod battle;
mod boards;
mod code_editor;
mod layout;
mod lessons;
mod my_files;
mod setup;
mod storage;
mod tournament;
mod window;
