//! The bar at the bottom of the window that shows the latest message and errors.

use bevy::prelude::*;
use egui::{Align, Layout, Panel, ScrollArea};

use super::schedule::{RootUi, UiPass, UiSystems};
use super::{theme, widgets};
use crate::common::{Diagnostics, text};

const MAX_OLDER_DIAGNOSTICS: usize = 20;

#[derive(Event)]
pub enum Notification {
    Info(String),
    Error(Diagnostics),
    Dismiss,
}

#[derive(Resource, Default)]
struct NotificationBar {
    message: Option<String>,
    /// The newest first. They stay until they are dismissed.
    diagnostics: Diagnostics,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<NotificationBar>()
        .add_observer(receive_notification)
        .add_systems(UiPass, show_notification_bar.in_set(UiSystems::Bars));
}

fn receive_notification(event: On<Notification>, mut bar: ResMut<NotificationBar>) {
    match &*event {
        Notification::Info(message) => bar.message = Some(text::escape_controls(message).into()),
        Notification::Error(diagnostics) => {
            let shown = &mut bar.diagnostics.0;
            shown.retain(|diagnostic| !diagnostics.0.contains(diagnostic));
            shown.truncate(MAX_OLDER_DIAGNOSTICS);
            shown.splice(..0, diagnostics.0.iter().cloned());
        }
        Notification::Dismiss => *bar = default(),
    }
}

fn show_notification_bar(mut root: ResMut<RootUi>, mut bar: ResMut<NotificationBar>) {
    if bar.message.is_none() && bar.diagnostics.0.is_empty() {
        return;
    }
    let max_height = root.available_height() / 5.0;
    let frame = theme::panel_frame().fill(theme::BACKGROUND).stroke((1.0, theme::ACCENT));
    // A panel keeps the size that it has had under an ID.
    let id = egui::Id::new((&bar.message, bar.diagnostics.to_string()));
    Panel::bottom(id).frame(frame).resizable(false).show(&mut root, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let is_dismissed = ui.button("OK").clicked();
            ui.vertical(|ui| {
                let scroll_area = ScrollArea::vertical().auto_shrink([false, true]);
                scroll_area.min_scrolled_height(max_height).max_height(max_height).show(ui, |ui| {
                    widgets::show_diagnostics(ui, &bar.diagnostics.0);
                    if let Some(message) = &bar.message {
                        ui.add_space(3.0);
                        ui.add(egui::Label::new(message).wrap().selectable(true));
                    }
                });
            });
            if is_dismissed {
                *bar = default();
            }
        });
    });
}
