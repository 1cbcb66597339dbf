//! The input of a pass, before any widget reads it, and the keyboard shortcuts.

use bevy::prelude::*;
use egui::{Button, Id, Key, Popup, Ui};

use super::context::UiContext;
use super::schedule::{UiPass, UiSystems};
use crate::common::text;

#[derive(Clone, Copy, Default)]
struct MenuState {
    is_open: bool,
    /// A menu was open when a mouse button was last pressed.
    was_open_at_press: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        UiPass,
        (normalize_pasted_text, track_menus, scale_to_window).in_set(UiSystems::Input),
    );
}

fn normalize_pasted_text(egui: Res<UiContext>) {
    egui.input_mut(|input| {
        for event in &mut input.events {
            if let egui::Event::Paste(pasted) = event {
                *pasted = text::normalize_line_endings(pasted);
            }
        }
    });
}

fn track_menus(egui: Res<UiContext>) {
    let is_open = Popup::is_any_open(&egui);
    let is_pressed = egui.input(|input| input.pointer.any_pressed());
    egui.data_mut(|data| {
        let state = data.get_temp_mut_or_default::<MenuState>(Id::NULL);
        state.is_open = is_open;
        if is_pressed {
            state.was_open_at_press = is_open;
        }
    });
}

/// A large window gets larger text. Between resizes, Ctrl with + or - still sets any size.
fn scale_to_window(egui: Res<UiContext>, mut was_large: Local<bool>) {
    let size = egui.viewport_rect().size() * egui.zoom_factor();
    let is_large = size.x > 1700.0 && size.y > 930.0;
    if std::mem::replace(&mut *was_large, is_large) != is_large {
        egui.set_zoom_factor(if is_large { 1.25 } else { 1.0 });
    }
}

fn get_menu_state(egui: &egui::Context) -> MenuState {
    egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// Whether the latest click or drag began while a menu was open, and so only closes the menu.
pub fn is_closing_menu(egui: &egui::Context) -> bool {
    get_menu_state(egui).was_open_at_press
}

pub fn is_dialog_open(egui: &egui::Context) -> bool {
    egui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether keys without a modifier act as shortcuts: no menu, dialog or text field takes them.
pub fn are_shortcuts_enabled(egui: &egui::Context) -> bool {
    !is_dialog_open(egui)
        && !get_menu_state(egui).is_open
        && !egui.egui_wants_keyboard_input()
        && !egui.input(|input| input.modifiers.command || input.modifiers.alt)
}

pub fn is_shortcut_pressed(egui: &egui::Context, key: Key) -> bool {
    are_shortcuts_enabled(egui) && egui.input(|input| input.key_pressed(key))
}

/// Shows `button`, and returns whether it was clicked or `key` was pressed.
pub fn show_shortcut_button(ui: &mut Ui, button: Button, key: Key, tooltip: &str) -> bool {
    ui.add(button).on_hover_text(format!("{tooltip} ({})", key.name())).clicked()
        || ui.is_enabled() && is_shortcut_pressed(ui.ctx(), key)
}
