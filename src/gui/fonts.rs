//! Loads a font for Chinese and Japanese the first time that such text is on screen.

use bevy::prelude::*;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily};

use super::context::UiContext;
use super::platform::{self, EventChannel};
use super::schedule::{UiPass, UiSystems};
use super::screen_text::visit_text_shapes;

pub fn plugin(app: &mut App) {
    app.add_systems(UiPass, request_cjk_font.in_set(UiSystems::Output));
}

/// Radicals, punctuation, kana and ideographs; compatibility ideographs; full-width forms.
fn is_cjk(character: char) -> bool {
    matches!(character, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}')
}

fn request_cjk_font(
    egui: Res<UiContext>,
    channel: Res<EventChannel>,
    mut is_requested: Local<bool>,
) {
    if *is_requested {
        return;
    }
    visit_text_shapes(&egui, |shape, _| {
        let text = shape.galley.text();
        *is_requested |= !text.is_ascii() && text.chars().any(is_cjk);
    });
    if *is_requested {
        platform::load_cjk_font(channel.sender());
    }
}

/// Uses `data` for the characters that the built-in fonts lack.
pub fn add_fallback_font(egui: &egui::Context, data: FontData) {
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    egui.add_font(FontInsert::new("fallback", data, families.into()));
    egui.request_repaint();
}
