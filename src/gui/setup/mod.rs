//! The setup screen: two teams, a scenario, a timeout and a seed.

mod footer;
mod role_dialog;
mod scenario;
mod side;
mod uploads;

use std::sync::Arc;

use bevy::prelude::*;
use egui::{Align, CentralPanel, Layout, ScrollArea, Ui};

use super::context::AppContext;
use super::job::AsyncMemo;
use super::navigation::{Screen, is_game_selected};
use super::platform::WatchDirectory;
use super::preview::Preview;
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::MatchSettings;
use super::{theme, widgets};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::render::Presentation;
use crate::scripting::Brain;
use crate::team::validation;

pub fn plugin<G: Presentation>(app: &mut App) {
    let is_shown = || in_state(Screen::Setup).and_then(is_game_selected::<G>);
    let panels = (load_files::<G>, footer::show_footer::<G>, show_cards::<G>).chain();
    app.add_plugins((uploads::plugin::<G>, role_dialog::plugin::<G>))
        .add_systems(UiPass, panels.run_if(is_shown()).in_set(UiSystems::Screen));
}

/// The selected files, as they were last read.
#[derive(Resource)]
struct LoadedFiles<G: Presentation> {
    settings: MatchSettings,
    storage_revision: u64,
    /// Increases each time that the files are read.
    revision: u64,
    scenario: Result<G::Scenario, Diagnostics>,
    /// By side and role.
    brains: [Vec<Result<Brain, Diagnostic>>; 2],
    /// By side and role. It lags behind `brains`, which are validated in the background.
    diagnostics: [Vec<Diagnostics>; 2],
}

impl<G: Presentation> LoadedFiles<G> {
    fn read(context: &mut AppContext, revision: u64) -> Self {
        let settings = context.settings.get_match::<G>().clone();
        let directories = settings.brains.iter().flatten().filter_map(|brain| brain.team.path());
        for directory in directories.chain(settings.scenario.path().and_then(|it| it.parent())) {
            context.trigger(WatchDirectory(directory.to_owned()));
        }
        let load_brain = |brain| context.storage.load_brain::<G>(brain);
        Self {
            scenario: settings.scenario.read_scenario::<G>(),
            brains: settings
                .brains
                .each_ref()
                .map(|brains| brains.iter().map(load_brain).collect()),
            diagnostics: default(),
            storage_revision: context.storage.revision(),
            revision,
            settings,
        }
    }

    fn has_errors(&self) -> bool {
        let mut diagnostics = self.diagnostics.iter().flatten().flat_map(|it| &it.0);
        self.scenario.is_err() || diagnostics.any(Diagnostic::is_error)
    }
}

fn load_files<G: Presentation>(
    files: Option<ResMut<LoadedFiles<G>>>,
    mut validation: Local<AsyncMemo<u64, [Vec<Diagnostics>; 2]>>,
    mut context: AppContext,
) {
    let Some(mut files) = files else {
        let files = LoadedFiles::<G>::read(&mut context, 0);
        return context.commands.insert_resource(files);
    };
    if files.settings != *context.settings.get_match::<G>()
        || files.storage_revision != context.storage.revision()
    {
        *files = LoadedFiles::read(&mut context, files.revision + 1);
    }
    let prepare = || {
        let (brains, scenario, seed) =
            (files.brains.clone(), files.scenario.clone(), files.settings.seed);
        move || validate_brains::<G>(brains, scenario, seed)
    };
    files.diagnostics =
        validation.get(&context.egui, &files.revision, prepare).cloned().unwrap_or_default();
}

fn validate_brains<G: Presentation>(
    brains: [Vec<Result<Brain, Diagnostic>>; 2],
    scenario: Result<G::Scenario, Diagnostics>,
    seed: u64,
) -> [Vec<Diagnostics>; 2] {
    let scenario = scenario.unwrap_or_else(|_| validation::load_default_scenario::<G>());
    let resolved = Arc::new(G::resolve_scenario(&scenario, seed));
    Side::BOTH.map(|side| {
        let diagnostics = brains[side].iter().enumerate().map(|(role, brain)| match brain {
            Ok(brain) => validation::validate_brain::<G>(resolved.clone(), side, role, brain),
            Err(diagnostic) => diagnostic.clone().into(),
        });
        diagnostics.collect()
    })
}

fn show_cards<G: Presentation>(
    mut root: ResMut<RootUi>,
    files: Res<LoadedFiles<G>>,
    mut preview: Local<Preview>,
    mut context: AppContext,
) {
    const MAX_WIDTH: f32 = 1500.0;
    CentralPanel::default().frame(theme::panel_frame().inner_margin(10)).show(&mut root, |ui| {
        let mut ui = widgets::create_centred_column(ui, MAX_WIDTH);
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.columns_const(|[left, middle, right]| {
            for (ui, side) in [left, right].into_iter().zip(Side::BOTH) {
                show_card(ui, Some(side), |ui| side::show_side(ui, &mut context, &files, side));
            }
            show_card(middle, None, |ui| {
                scenario::show_scenario(ui, &mut context, &files, &mut preview)
            });
        });
    });
}

fn show_card(ui: &mut Ui, side: Option<Side>, add_contents: impl FnOnce(&mut Ui)) {
    let builder = egui::UiBuilder::new().id_salt(side).layout(Layout::top_down(Align::Min));
    ui.scope_builder(builder, |ui| {
        theme::card_frame().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 7.0;
            ScrollArea::vertical().auto_shrink(false).show(ui, add_contents);
        })
    });
}
