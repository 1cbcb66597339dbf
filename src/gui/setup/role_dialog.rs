//! Assigns loose Lua files to roles, and asks where their names do not say which.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::path::PathBuf;

use bevy::prelude::*;
use egui::{Button, ComboBox, Ui};

use super::uploads::{BrowseBrains, SelectionChanged};
use crate::common::Diagnostic;
use crate::engine::Side;
use crate::games::GameKind;
use crate::gui::context::AppContext;
use crate::gui::schedule::{UiPass, UiSystems};
use crate::gui::storage::items::ItemContents;
use crate::gui::storage::{BrainRef, ItemKind, SettingsChange};
use crate::gui::{platform, widgets};
use crate::render::Presentation;

#[derive(Event)]
pub struct AssignRoles<G: Presentation> {
    paths: Vec<PathBuf>,
    target: Option<BrowseBrains>,
    game: PhantomData<fn() -> G>,
}

impl<G: Presentation> AssignRoles<G> {
    pub fn new(paths: Vec<PathBuf>, target: Option<BrowseBrains>) -> Self {
        Self { paths, target, game: PhantomData }
    }
}

/// The dialog is open while this exists.
#[derive(Resource)]
struct RoleAssignment<G: Presentation> {
    paths: Vec<PathBuf>,
    /// For each role, an index into `paths`. `None` leaves that role's brain as it is.
    indices: Vec<Option<usize>>,
    sides: Vec<Side>,
    game: PhantomData<fn() -> G>,
}

pub fn plugin<G: Presentation>(app: &mut App) {
    app.add_observer(assign_roles::<G>)
        .add_systems(UiPass, show_dialog::<G>.in_set(UiSystems::Dialogs));
}

fn assign_roles<G: Presentation>(event: On<AssignRoles<G>>, mut context: AppContext) {
    let brains: Vec<_> = event.paths.iter().map(|path| BrainRef::from_path(path)).collect();
    let find_role_file = |role: &&str| brains.iter().position(|brain| brain.module == *role);
    let mut indices: Vec<_> = G::ROLES.iter().map(find_role_file).collect();
    let loaded_brains =
        brains.iter().filter_map(|brain| context.storage.load_brain::<G>(brain).ok());
    let modules: BTreeSet<_> =
        loaded_brains.flat_map(|brain| brain.find_used_modules(|_| false)).collect();
    let mut unassigned: Vec<_> = (0..brains.len())
        .filter(|index| {
            !indices.contains(&Some(*index)) && !modules.contains(&brains[*index].module)
        })
        .collect();
    match (event.target.and_then(|target| target.role), &unassigned[..]) {
        (Some(role), _) if brains.len() == 1 => {
            indices = (0..G::ROLES.len()).map(|other| (other == role).then_some(0)).collect();
            unassigned.clear();
        }
        (Some(role), [_]) if indices[role].is_none() => indices[role] = unassigned.pop(),
        _ => {}
    }
    // This is only the dialog's suggestion, for a name such as `my_peon.lua`.
    for (index, role) in indices.iter_mut().zip(G::ROLES) {
        *index = index.or(unassigned.iter().copied().find(|&it| brains[it].module.contains(role)));
    }
    let side = event.target.map(|target| target.side);
    let sides = side.map_or(Side::BOTH.into(), |side| vec![side]);
    let assignment =
        RoleAssignment::<G> { paths: event.paths.clone(), indices, sides, game: PhantomData };
    match side.filter(|_| unassigned.is_empty() && assignment.has_brain()) {
        Some(side) => assignment.apply(&mut context, side),
        None => context.commands.insert_resource(assignment),
    }
}

fn show_dialog<G: Presentation>(
    mut assignment: If<ResMut<RoleAssignment<G>>>,
    mut context: AppContext,
) {
    let egui = egui::Context::clone(&context.egui);
    let is_closed = widgets::show_dialog(&egui, "Which file plays which role?", |ui| {
        assignment.show_role_menus(ui);
        if assignment.paths.len() > 1 {
            ui.weak("The brains can require the other files as modules.");
        }
        let buttons = ui.horizontal(|ui| {
            let is_clicked = |side: &&Side| {
                let icon = widgets::load_icon(ui.ctx(), G::banner_sprite(**side), 28.0);
                let button = Button::new((icon, format!("For {}", G::SIDE_TITLES[**side])));
                ui.add_enabled(assignment.has_brain(), button).clicked()
            };
            let side = assignment.sides.iter().filter(is_clicked).last();
            side.inspect(|side| assignment.apply(&mut context, **side)).is_some()
                | ui.button("Cancel").clicked()
        });
        buttons.inner
    });
    if is_closed {
        context.commands.remove_resource::<RoleAssignment<G>>();
    }
}

impl<G: Presentation> RoleAssignment<G> {
    fn has_brain(&self) -> bool {
        self.indices.iter().any(Option::is_some)
    }

    fn show_role_menus(&mut self, ui: &mut Ui) {
        let get_label = |index: Option<usize>| {
            index.map_or("unchanged".into(), |index| platform::get_file_name(&self.paths[index]))
        };
        for (selected, role) in self.indices.iter_mut().zip(G::ROLES) {
            let menu = ComboBox::from_id_salt(role).selected_text(get_label(*selected)).truncate();
            widgets::show_labelled_row(ui, role, |ui| {
                menu.width(300.0).show_ui(ui, |ui| {
                    for index in (0..self.paths.len()).map(Some).chain([None]) {
                        ui.selectable_value(selected, index, get_label(index));
                    }
                })
            });
        }
    }

    fn apply(&self, context: &mut AppContext, side: Side) {
        let (game, paths) = (GameKind::from_type::<G>(), self.persist_files(context));
        let Some(paths) = context.ok_or_report(paths) else { return };
        for (role, index) in self.indices.iter().enumerate() {
            if let Some(brain) = index.map(|index| BrainRef::from_path(&paths[index])) {
                context.trigger(SettingsChange::Brain { game, side, role, brain });
            }
        }
        context.trigger(SelectionChanged(game));
    }

    /// A persistent path for each of `paths`. Uploaded files are stored together, as a new team.
    fn persist_files(&self, context: &mut AppContext) -> Result<Vec<PathBuf>, Diagnostic> {
        let Some(directory) = self.paths[0].parent().filter(|it| platform::is_temporary(it)) else {
            return Ok(self.paths.clone());
        };
        let contents = ItemContents::from_team(&platform::open_team_directory(directory)?)?;
        let path =
            context.storage.get_item_path(ItemKind::Team(GameKind::from_type::<G>()), "upload");
        let path = context.storage.add_item(&path, &contents)?;
        Ok(self.paths.iter().map(|file| path.join(platform::get_file_name(file))).collect())
    }
}
