//! Menus that select a team, a brain or a scenario.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Button, ComboBox, RichText, Ui};

use super::storage::{BrainRef, Origin, Storage};
use super::{platform, theme};
use crate::render::Presentation;
use crate::team::bundled;

pub enum MenuSelection<T> {
    Item(T),
    /// The entry that opens a file dialog.
    Browse,
}

pub struct TeamSummary {
    pub team: Origin,
    /// A star for each level of strength.
    pub stars: String,
    pub strategy: &'static str,
}

pub fn list_bundled_teams<G: Presentation>() -> Vec<TeamSummary> {
    let summaries = bundled::list_teams::<G>().into_iter().map(|team| TeamSummary {
        team: Origin::Bundled(team.directory.name().into()),
        stars: "★".repeat(team.strength as usize),
        strategy: team.description,
    });
    summaries.collect()
}

pub fn list_bundled_scenarios<G: Presentation>() -> Vec<Origin> {
    bundled::list_scenarios::<G>()
        .into_iter()
        .map(|(name, _)| Origin::Bundled(name.into()))
        .collect()
}

/// `browse_noun` names what the file dialog selects.
fn show_menu<T>(
    ui: &mut Ui,
    id_salt: impl Hash + Debug,
    (selected_text, browse_noun): (&str, &str),
    show_items: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<MenuSelection<T>> {
    let combo_box = ComboBox::from_id_salt(id_salt).selected_text(selected_text).truncate();
    let height = ui.ctx().content_rect().height() * 0.6;
    let response = combo_box.width(ui.available_width()).height(height).show_ui(ui, |ui| {
        // First, so that it is in view however many items there are.
        let verb = if platform::IS_BROWSER { "Upload" } else { "Choose" };
        let is_browsing = ui.button(format!("{verb} {browse_noun}…")).clicked();
        ui.separator();
        show_items(ui).map(MenuSelection::Item).or(is_browsing.then_some(MenuSelection::Browse))
    });
    response.inner.flatten()
}

/// Returns the item that was clicked.
fn show_items<T: PartialEq>(
    ui: &mut Ui,
    items: impl IntoIterator<Item = T>,
    selected: Option<&T>,
    get_label: impl Fn(&T) -> String,
) -> Option<T> {
    let is_clicked =
        |item: &T| ui.selectable_label(selected == Some(item), get_label(item)).clicked();
    items.into_iter().filter(is_clicked).last()
}

fn show_bundled_teams<G: Presentation>(ui: &mut Ui, selected: Option<&Origin>) -> Option<Origin> {
    let is_clicked = |TeamSummary { team, stars, strategy }: &TeamSummary| {
        let button = Button::selectable(selected == Some(team), team.name());
        let button = button.right_text(RichText::new(stars).color(theme::ACCENT));
        ui.add(button).on_hover_text(*strategy).clicked()
    };
    list_bundled_teams::<G>().into_iter().filter(is_clicked).last().map(|summary| summary.team)
}

pub fn show_team_menu<G: Presentation>(
    ui: &mut Ui,
    storage: &Storage,
    selected_text: &str,
    selected: Option<&Origin>,
) -> Option<MenuSelection<Origin>> {
    show_menu(ui, "team", (selected_text, "a directory"), |ui| {
        let bundled_team = show_bundled_teams::<G>(ui, selected);
        bundled_team.or(show_items(ui, storage.list_own_teams::<G>(), selected, Origin::name))
    })
}

/// Offers each team's file for `role`, and the user's files that are not named after a role.
pub fn show_brain_menu<G: Presentation>(
    ui: &mut Ui,
    storage: &Storage,
    role: &str,
    selected: &BrainRef,
) -> Option<MenuSelection<BrainRef>> {
    show_menu(ui, role, (&selected.format_label(), "files"), |ui| {
        let bundled_brain = show_bundled_teams::<G>(ui, Some(&selected.team))
            .map(|team| BrainRef { team, module: role.into() });
        let own_brains = storage.list_own_brains::<G>().into_iter().filter(|brain| {
            brain.module == role || brain.module != "stubs" && !G::ROLES.contains(&&*brain.module)
        });
        bundled_brain.or(show_items(ui, own_brains, Some(selected), BrainRef::format_label))
    })
}

pub fn show_scenario_menu<G: Presentation>(
    ui: &mut Ui,
    storage: &Storage,
    selected_text: &str,
    selected: Option<&Origin>,
) -> Option<MenuSelection<Origin>> {
    show_menu(ui, "scenario", (selected_text, "a file"), |ui| {
        let scenarios = list_bundled_scenarios::<G>().into_iter();
        show_items(ui, scenarios.chain(storage.list_own_scenarios::<G>()), selected, Origin::name)
    })
}
