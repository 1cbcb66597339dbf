//! The Tournament screen: selecting the teams and scenarios of a duel or a round robin.

mod history;
mod results;
mod roster;
mod table;

use std::collections::BTreeSet;
use std::marker::PhantomData;

use bevy::prelude::*;
use egui::{Checkbox, DragValue, Panel, ScrollArea, Ui};

use self::history::StartRun;
use self::roster::Roster;
use super::context::AppContext;
use super::navigation::{Screen, is_game_selected};
use super::notification::Notification;
use super::platform::{self, FilesReceived, OpenFileDialog};
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::{Origin, Storage, items};
use super::{fields, pickers, theme, widgets};
use crate::common::{Diagnostic, Diagnostics};
use crate::games::GameKind;
use crate::render::Presentation;
use crate::session::generate_seed;
use crate::team::bundled;
use crate::tournament::{Format, NamedScenario, Plan};

#[derive(Resource)]
struct RunSettings<G: Presentation> {
    /// The storage's revision when the lists were last updated.
    revision: Option<u64>,
    roster: Roster,
    scenarios: Vec<Origin>,
    selected_scenarios: BTreeSet<Origin>,
    games_per_pair: u32,
    is_sequential: bool,
    seed: u64,
    game: PhantomData<fn() -> G>,
}

#[derive(Event)]
struct AddScenario(GameKind, Origin);

pub fn plugin<G: Presentation>(app: &mut App) {
    let is_shown = || in_state(Screen::Tournament).and_then(is_game_selected::<G>);
    let panels = (update_lists::<G>, show_settings::<G>, history::show_results::<G>).chain();
    app.insert_resource(RunSettings::<G>::new())
        .add_plugins(history::plugin::<G>)
        .add_observer(receive_files::<G>.run_if(is_shown()))
        .add_observer(add_scenario::<G>)
        .add_systems(UiPass, panels.run_if(is_shown()).in_set(UiSystems::Screen));
}

/// Lists the user's own files, and those of the setup screen.
fn update_lists<G: Presentation>(mut settings: ResMut<RunSettings<G>>, context: AppContext) {
    let revision = context.storage.revision();
    if settings.revision.replace(revision) == Some(revision) {
        return;
    }
    let match_settings = context.settings.get_match::<G>();
    let setup_teams = match_settings.brains.iter().flatten().map(|brain| brain.team.clone());
    settings
        .roster
        .update_teams(context.storage.list_own_teams::<G>().into_iter().chain(setup_teams));
    let scenarios = context.storage.list_own_scenarios::<G>().into_iter();
    extend_unique(&mut settings.scenarios, scenarios.chain([match_settings.scenario.clone()]));
    settings.scenarios.retain(is_origin_available);
    settings.selected_scenarios.retain(is_origin_available);
}

fn is_origin_available(origin: &Origin) -> bool {
    origin.path().is_none_or(platform::exists)
}

/// Appends each of `items` that `list` does not contain.
fn extend_unique<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

fn receive_files<G: Presentation>(
    event: On<FilesReceived>,
    mut settings: ResMut<RunSettings<G>>,
    mut context: AppContext,
) {
    let (scenarios, classes): (Vec<_>, Vec<_>) =
        event.paths.iter().cloned().partition(|path| platform::has_extension(path, "ron"));
    let result = settings.roster.enter_paths::<G>(&classes);
    context.ok_or_report(result);
    // Among a class's submissions, a scenario is an unrelated file, and must not change the ranking.
    for path in scenarios {
        if classes.is_empty() {
            items::persist_scenario::<G>(&mut context, path, |context: &mut AppContext, path| {
                context.trigger(AddScenario(GameKind::from_type::<G>(), Origin::Path(path)));
            });
        } else {
            let name = platform::format_path(&path);
            context.notify(format!(
                "{name} came with submissions, and was not added. Drop it alone to add it."
            ));
        }
    }
}

fn add_scenario<G: Presentation>(event: On<AddScenario>, mut settings: ResMut<RunSettings<G>>) {
    if event.0 == GameKind::from_type::<G>() {
        extend_unique(&mut settings.scenarios, [event.1.clone()]);
        settings.selected_scenarios.insert(event.1.clone());
    }
}

fn show_settings<G: Presentation>(
    mut root: ResMut<RootUi>,
    mut settings: ResMut<RunSettings<G>>,
    mut context: AppContext,
) {
    let panel = Panel::left("entries").frame(theme::panel_frame().fill(theme::SURFACE));
    panel.resizable(false).exact_size(300.0).show(&mut root, |ui| {
        Panel::bottom("start run")
            .frame(egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4)))
            .show(ui, |ui| settings.show_start_controls(ui, &mut context));
        settings.show_lists(ui, &mut context);
    });
}

impl<G: Presentation> RunSettings<G> {
    fn new() -> Self {
        let mut roster = Roster::default();
        roster.update_teams(pickers::list_bundled_teams::<G>().into_iter().map(|it| it.team));
        roster.enter_all();
        Self {
            revision: None,
            roster,
            scenarios: pickers::list_bundled_scenarios::<G>(),
            selected_scenarios: [Origin::Bundled(bundled::DEFAULT_SCENARIO.into())].into(),
            games_per_pair: 20,
            is_sequential: true,
            seed: generate_seed(),
            game: PhantomData,
        }
    }

    fn show_lists(&mut self, ui: &mut Ui, context: &mut AppContext) {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            let tooltip = "A team, or a directory of teams";
            if ui.small_button("Add a directory…").on_hover_text(tooltip).clicked() {
                context.trigger(OpenFileDialog::Directories);
            }
            let tooltip = "A team, or the whole download of Moodle or Canvas";
            if ui.small_button("Add an archive…").on_hover_text(tooltip).clicked() {
                context.trigger(OpenFileDialog::Files(&["zip", "gz", "tgz", "tar"]));
            }
        });
        // Side by side, since a laptop's window has no height for one above the other.
        ui.columns_const(|[teams, scenarios]| {
            teams.horizontal(|ui| {
                widgets::show_caption(ui, "Teams");
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 4.0;
                if ui.small_button("All").clicked() {
                    self.roster.enter_all();
                }
                if ui.small_button("None").clicked() {
                    self.roster.withdraw_all();
                }
            });
            let scroll_area = |name| ScrollArea::vertical().id_salt(name).auto_shrink(false);
            scroll_area("teams").show(teams, |ui| self.roster.show(ui));
            scenarios.horizontal(|ui| widgets::show_caption(ui, "Scenarios"));
            scroll_area("scenarios").show(scenarios, |ui| self.show_scenarios(ui));
        });
    }

    fn show_scenarios(&mut self, ui: &mut Ui) {
        widgets::show_rows(ui, &self.scenarios, |ui, scenario| {
            if ui
                .checkbox(&mut self.selected_scenarios.contains(scenario), scenario.name())
                .changed()
                && !self.selected_scenarios.remove(scenario)
            {
                self.selected_scenarios.insert(scenario.clone());
            }
        });
    }

    fn show_start_controls(&mut self, ui: &mut Ui, context: &mut AppContext) {
        let is_duel = self.roster.entered_count() == 2;
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_enabled(
            is_duel,
            Checkbox::new(&mut self.is_sequential, "Stop when the answer is known"),
        )
        .on_disabled_hover_text("For a duel: select two teams");
        ui.add_enabled_ui(!(is_duel && self.is_sequential), |ui| {
            widgets::show_labelled_row(ui, "Games", |ui| {
                ui.add(DragValue::new(&mut self.games_per_pair).range(2..=100_000));
                ui.weak("for each pair");
            });
        });
        let seed =
            widgets::show_labelled_row(ui, "Seed", |ui| fields::show_seed_field(ui, self.seed));
        self.seed = seed.unwrap_or(self.seed);
        let label = if is_duel { "Start duel" } else { "Start tournament" };
        if ui
            .add_sized([ui.available_width(), 32.0], widgets::create_primary_button(label))
            .clicked()
        {
            context.trigger(Notification::Dismiss);
            if let Some(plan) = context.ok_or_report(self.create_plan(&context.storage, is_duel)) {
                context.trigger(StartRun(Some(plan)));
            }
        }
    }

    fn create_plan(&self, storage: &Storage, is_duel: bool) -> Result<Plan<G>, Diagnostics> {
        let (entrants, skipped_entries) = self.roster.load_entrants::<G>(storage);
        if entrants.iter().filter(|entrant| entrant.team.is_ok()).count() < 2 {
            // No game can be played, so no results will give the reasons.
            let skipped = skipped_entries.iter().map(|entry| &entry.diagnostics);
            let unloaded = entrants.iter().filter_map(|entrant| entrant.team.as_ref().err());
            Diagnostics(skipped.chain(unloaded).cloned().flatten().collect()).into_result(())?;
        }
        let scenarios = self.selected_scenarios.iter().map(|origin| {
            let arguments = GameKind::from_type::<G>().list_match_arguments(&origin.to_argument());
            Ok(NamedScenario {
                name: origin.name(),
                arguments,
                scenario: origin.read_scenario::<G>()?,
            })
        });
        // Each seed is played from both sides, on each scenario.
        let games = self.games_per_pair.next_multiple_of(2 * scenarios.len().max(1) as u32);
        let format = match (is_duel, self.is_sequential) {
            (true, true) => Format::Sequential {
                max_games: Format::MAX_SEQUENTIAL_GAMES,
                margin: Format::DEFAULT_MARGIN,
            },
            (true, false) => Format::Duel { games },
            (false, _) => Format::Tournament { games },
        };
        let scenarios = scenarios.collect::<Result<_, Diagnostics>>()?;
        let plan = Plan::new(entrants, scenarios, format, self.seed)
            .map_err(|error| Diagnostic::new("this run", error))?;
        Ok(plan.with_skipped_entries(skipped_entries))
    }
}
