//! The bottom bar: opening a replay or a link, and starting the battle.

use bevy::prelude::*;
use egui::{Align, Button, Key, Layout, Panel, RichText, TextEdit, Ui};

use super::LoadedFiles;
use crate::games::GameKind;
use crate::gui::battle::StartBattle;
use crate::gui::context::AppContext;
use crate::gui::platform::OpenFileDialog;
use crate::gui::schedule::RootUi;
use crate::gui::{Launch, input, theme};
use crate::render::Presentation;
use crate::replay;
use crate::replay::link::Link;

pub(super) fn show_footer<G: Presentation>(
    mut root: ResMut<RootUi>,
    files: Res<LoadedFiles<G>>,
    mut link_text: Local<String>,
    mut context: AppContext,
) {
    Panel::bottom("start").frame(theme::panel_frame().fill(theme::BACKGROUND)).show(
        &mut root,
        |ui| {
            let size = [ui.available_width(), 42.0].into();
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                if ui.button("Open a replay…").clicked() {
                    context.trigger(OpenFileDialog::Files(&[replay::EXTENSION]));
                }
                let is_link_entered = show_link_field(ui, &mut context, &mut link_text);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.add_enabled_ui(!files.has_errors(), show_start_button).inner
                        && !is_link_entered
                    {
                        context.trigger(StartBattle {
                            game: GameKind::from_type::<G>(),
                            edited_file: None,
                        });
                    }
                    if files.has_errors() {
                        ui.colored_label(theme::ERROR, "A file does not load.");
                    } else if files
                        .settings
                        .brains
                        .iter()
                        .flatten()
                        .all(|it| it.team.path().is_none())
                    {
                        ui.weak("Drop a team, a brain, a scenario or a replay here.");
                    }
                });
            });
        },
    );
}

/// Returns whether Enter was pressed in the field.
fn show_link_field(ui: &mut Ui, context: &mut AppContext, text: &mut String) -> bool {
    let field = TextEdit::singleline(text).hint_text("Paste a link to a match");
    let response = ui.add(field.desired_width(220.0));
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_pasted = response.changed()
        && ui
            .input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Paste(_))));
    if is_entered && !text.is_empty() || is_pasted && Link::is_link(text) {
        Launch::open_link(context, &std::mem::take(text));
    }
    is_entered
}

fn show_start_button(ui: &mut Ui) -> bool {
    let label = RichText::new("Start battle").size(21.0).color(theme::BACKGROUND);
    let button = Button::new(label).fill(theme::ACCENT).min_size([220.0, 40.0].into());
    input::show_shortcut_button(ui, button, Key::Enter, "Start")
}
