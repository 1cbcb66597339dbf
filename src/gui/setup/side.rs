//! The card of one side: its team, and a brain for each role.

use egui::{RichText, Ui};

use super::LoadedFiles;
use super::uploads::BrowseBrains;
use crate::common::text;
use crate::engine::Side;
use crate::games::GameKind;
use crate::gui::battle::{SourceLocation, StartBattle};
use crate::gui::context::AppContext;
use crate::gui::pickers::{self, MenuSelection};
use crate::gui::storage::{BrainRef, Origin, SettingsChange, join_team_names};
use crate::gui::{theme, widgets};
use crate::render::Presentation;

pub(super) fn show_side<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    files: &LoadedFiles<G>,
    side: Side,
) {
    let (game, brains) = (GameKind::from_type::<G>(), &files.settings.brains[side]);
    ui.horizontal(|ui| {
        ui.add(widgets::load_icon(ui.ctx(), G::banner_sprite(side), 40.0));
        let colour = theme::to_color32(G::SIDE_COLOURS[side]);
        ui.label(RichText::new(G::SIDE_TITLES[side]).size(26.0).color(colour));
    });
    show_team::<G>(ui, context, side, brains);
    ui.separator();
    for (role, brain) in brains.iter().enumerate() {
        match widgets::show_labelled_row(ui, G::ROLES[role], |ui| {
            pickers::show_brain_menu::<G>(ui, &context.storage, G::ROLES[role], brain)
        }) {
            Some(MenuSelection::Item(brain)) => {
                context.trigger(SettingsChange::Brain { game, side, role, brain });
            }
            Some(MenuSelection::Browse) => context.trigger(BrowseBrains { side, role: Some(role) }),
            None => {}
        }
        if let Some(diagnostics) = files.diagnostics[side].get(role) {
            widgets::show_diagnostics(ui, &diagnostics.0);
        }
    }
    let mut directories = brains.iter().filter_map(|brain| brain.team.path());
    if directories.any(|directory| context.storage.list_drafts(directory).next().is_some()) {
        ui.label(RichText::new("It plays with your unsaved edits.").small().weak());
    }
    if ui.button("Edit these brains").clicked() {
        let file = find_first_error(files, side).unwrap_or(SourceLocation::of_role(side, 0));
        context.trigger(StartBattle { game, edited_file: Some(file) });
    }
    widgets::paint_sprite_row(ui, &G::list_preview_sprites(side), side == Side::Second);
}

fn show_team<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    side: Side,
    brains: &[BrainRef],
) {
    let team = Some(&brains[0].team).filter(|team| brains == BrainRef::list_team::<G>(team));
    let name = join_team_names(brains.iter().map(|brain| brain.team.name()));
    match widgets::show_labelled_row(ui, "Team", |ui| {
        pickers::show_team_menu::<G>(ui, &context.storage, &name, team)
    }) {
        Some(MenuSelection::Item(team)) => {
            let brains = BrainRef::list_team::<G>(&team);
            context.trigger(SettingsChange::Team(GameKind::from_type::<G>(), side, brains));
        }
        Some(MenuSelection::Browse) => context.trigger(BrowseBrains { side, role: None }),
        None => {}
    }
    let summary = pickers::list_bundled_teams::<G>().into_iter().find(|it| Some(&it.team) == team);
    match (summary, team) {
        (Some(summary), _) => {
            ui.label(RichText::new(format!("Strength {}", summary.stars)).color(theme::ACCENT));
            ui.label(format!("Strategy: {}", summary.strategy));
        }
        (_, Some(Origin::Path(path))) => {
            ui.label(RichText::new(text::escape_controls(&path.to_string_lossy())).small().weak());
        }
        _ => _ = ui.weak("A mix of brains."),
    }
}

fn find_first_error<G: Presentation>(files: &LoadedFiles<G>, side: Side) -> Option<SourceLocation> {
    files.diagnostics[side].iter().enumerate().find_map(|(role, diagnostics)| {
        let error = diagnostics.0.iter().find(|diagnostic| diagnostic.is_error())?;
        let mut modules = files.brains[side][role].iter().flat_map(|brain| &brain.modules);
        let module = modules.find(|(_, source)| source.file == error.file).map(|it| it.0.clone());
        Some(SourceLocation { side, role, module, line: error.line })
    })
}
