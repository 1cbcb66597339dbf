//! The window: Bevy draws the board, and egui everything around it.
//!
//! Each [`Screen`](navigation::Screen) and each service is a plugin. Only the module that defines a
//! resource changes it; other modules trigger that module's events.

mod adventure;
mod app;
mod battle;
mod board_editor;
mod canvas;
mod context;
mod fields;
mod fonts;
mod input;
mod job;
mod lessons;
mod my_files;
mod navigation;
mod notification;
mod pickers;
mod platform;
mod preview;
mod prompt;
mod schedule;
mod screen_text;
mod setup;
mod storage;
mod theme;
mod tournament;
mod viewport;
mod widgets;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::app::{has_opened, run};
pub use self::battle::Launch;
pub use self::storage::Origin;
#[cfg(feature = "internals")]
pub use self::{
    platform::{CopyText, ExportFile, FilesReceived},
    schedule::run_ui_pass,
    screen_text::list_visible_texts,
};
use crate::games::{GameKind, with_game};

/// Every screen and service, without a window or a renderer.
pub struct ScreensPlugin {
    pub egui: egui::Context,
    pub data_directory: PathBuf,
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        theme::install(&self.egui);
        app.insert_resource(context::UiContext::new(self.egui.clone()))
            .insert_resource(storage::Storage::new(self.data_directory.clone()))
            .init_resource::<canvas::Canvas>()
            .add_plugins((
                schedule::plugin,
                platform::plugin,
                storage::plugin,
                input::plugin,
                fonts::plugin,
                navigation::plugin,
                notification::plugin,
                prompt::plugin,
            ))
            .add_plugins((
                battle::plugin,
                lessons::plugin,
                board_editor::plugin,
                adventure::plugin,
                my_files::plugin,
            ));
        for &game in GameKind::ALL {
            with_game!(game, G => {
                app.add_plugins((setup::plugin::<G>, tournament::plugin::<G>, battle::game_plugin::<G>))
            });
        }
    }
}
