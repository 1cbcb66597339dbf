//! The middle card: the scenario, its length, the seed, and a preview of the board.

use egui::{DragValue, Ui};

use super::LoadedFiles;
use crate::games::GameKind;
use crate::gui::context::AppContext;
use crate::gui::pickers::{self, MenuSelection};
use crate::gui::platform::OpenFileDialog;
use crate::gui::preview::Preview;
use crate::gui::storage::SettingsChange;
use crate::gui::{fields, widgets};
use crate::render::Presentation;

pub(super) fn show_scenario<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    files: &LoadedFiles<G>,
    preview: &mut Preview,
) {
    let (game, origin, seed) =
        (GameKind::from_type::<G>(), &files.settings.scenario, files.settings.seed);
    match widgets::show_labelled_row(ui, "Scenario", |ui| {
        pickers::show_scenario_menu::<G>(ui, &context.storage, &origin.name(), Some(origin))
    }) {
        Some(MenuSelection::Item(origin)) => {
            context.trigger(SettingsChange::Scenario(game, origin))
        }
        Some(MenuSelection::Browse) => context.trigger(OpenFileDialog::Files(&["ron"])),
        None => {}
    }
    let scenario = match &files.scenario {
        Ok(scenario) => scenario,
        Err(diagnostics) => return widgets::show_diagnostics(ui, &diagnostics.0),
    };
    widgets::show_labelled_row(ui, G::LENGTH_LABEL.0, |ui| show_length::<G>(ui, context, scenario));
    if let Some(seed) =
        widgets::show_labelled_row(ui, "Seed", |ui| fields::show_seed_field(ui, seed))
    {
        context.trigger(SettingsChange::Seed(game, seed));
    }
    ui.label(G::scenario_description(scenario));
    let size = egui::vec2(ui.available_width(), ui.clip_rect().bottom() - ui.cursor().top() - 8.0);
    ui.vertical_centered(|ui| preview.show::<G>(ui, size, files.revision, scenario, seed));
}

/// A length that the user has entered applies to every scenario, until it is reset.
fn show_length<G: Presentation>(ui: &mut Ui, context: &mut AppContext, scenario: &G::Scenario) {
    let (game, entered_length) =
        (GameKind::from_type::<G>(), context.settings.get_match::<G>().length);
    let default_length = G::rule_value(scenario, G::LENGTH_RULE).unwrap_or(1);
    let mut length = entered_length.unwrap_or(default_length);
    let field = match G::LENGTH_LABEL.1 {
        " s" => fields::create_seconds_field(&mut length),
        suffix => DragValue::new(&mut length).suffix(suffix),
    };
    if ui.add(field.range(1..=u32::MAX)).changed() {
        match G::set_rule(&mut scenario.clone(), G::LENGTH_RULE, length.into()) {
            Ok(()) => context.trigger(SettingsChange::Length(game, Some(length))),
            Err(error) => context.notify(error),
        }
    }
    if entered_length.is_some()
        && ui
            .button(format!("Reset to {default_length}"))
            .on_hover_text("The scenario's own value")
            .clicked()
    {
        context.trigger(SettingsChange::Length(game, None));
    }
}
