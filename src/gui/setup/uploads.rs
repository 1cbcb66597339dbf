//! Teams, brains and scenarios that were chosen in a file dialog or dropped on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::role_dialog::AssignRoles;
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::games::GameKind;
use crate::gui::battle::{ActiveMatch, StartBattle};
use crate::gui::context::AppContext;
use crate::gui::navigation::{Navigate, Screen};
use crate::gui::notification::Notification;
use crate::gui::platform::{self, FilesReceived, OpenFileDialog};
use crate::gui::prompt::Prompt;
use crate::gui::storage::{BrainRef, Origin, SettingsChange, items};
use crate::render::Presentation;
use crate::team;

/// Opens a file dialog for the brain of `role` or, if that is `None`, for the side's whole team.
#[derive(Event, Clone, Copy)]
pub struct BrowseBrains {
    pub side: Side,
    pub role: Option<usize>,
}

/// What the open file dialog is for.
#[derive(Resource, Default)]
struct DialogTarget(Option<BrowseBrains>);

/// The user has selected files for a match of this game.
#[derive(Event)]
pub struct SelectionChanged(pub GameKind);

pub fn plugin<G: Presentation>(app: &mut App) {
    if !app.world().contains_resource::<DialogTarget>() {
        app.init_resource::<DialogTarget>().add_observer(open_dialog).add_observer(show_selection);
    }
    app.add_observer(receive_files::<G>.run_if(accepts_files::<G>));
}

/// The screens without files of their own pass them to the setup screen.
fn accepts_files<G: Presentation>(
    screen: Res<State<Screen>>,
    settings: Res<crate::gui::storage::Settings>,
    active_match: Option<Res<ActiveMatch<G>>>,
) -> bool {
    let is_selected = settings.game == GameKind::from_type::<G>();
    active_match.is_some() || is_selected && matches!(**screen, Screen::Setup | Screen::Lessons)
}

fn open_dialog(event: On<BrowseBrains>, mut target: ResMut<DialogTarget>, mut context: AppContext) {
    target.0 = Some(*event);
    context.trigger(
        event.role.map_or(OpenFileDialog::Directories, |_| OpenFileDialog::Files(&["lua"])),
    );
}

/// During a battle, this starts another with the new selection.
fn show_selection(
    event: On<SelectionChanged>,
    screen: Res<State<Screen>>,
    mut context: AppContext,
) {
    context.trigger(SettingsChange::Game(event.0));
    context.trigger(Navigate::To(Screen::Setup));
    if **screen == Screen::Battle {
        context.trigger(StartBattle { game: event.0, edited_file: None });
    }
}

fn receive_files<G: Presentation>(
    event: On<FilesReceived>,
    mut target: ResMut<DialogTarget>,
    mut context: AppContext,
) {
    let (game, target) = (GameKind::from_type::<G>(), target.0.take().filter(|_| !event.is_drop));
    let (mut lua_paths, mut unused) = (Vec::new(), Diagnostics::default());
    let (mut has_scenario, mut side) = (false, target.map(|target| target.side));
    context.trigger(Notification::Dismiss);
    for path in event.paths.iter().cloned() {
        if platform::is_directory(&path) || team::is_archive_name(&path.to_string_lossy()) {
            receive_team::<G>(&mut context, path, side.take());
        } else if platform::has_extension(&path, "lua") {
            lua_paths.push(path);
        } else if platform::has_extension(&path, "ron")
            && !std::mem::replace(&mut has_scenario, true)
        {
            items::persist_scenario::<G>(
                &mut context,
                path,
                move |context: &mut AppContext, path| {
                    context.trigger(SettingsChange::Scenario(game, Origin::Path(path)));
                    context.trigger(SelectionChanged(game));
                },
            );
        } else {
            let message =
                "was not used: expected teams, .lua brains, one .ron scenario, or one replay";
            unused.0.push(Diagnostic::new(platform::format_path(&path), message));
        }
    }
    if !lua_paths.is_empty() {
        context.trigger(AssignRoles::<G>::new(lua_paths, target));
    }
    context.ok_or_report(unused.into_result(()));
}

/// Gives the team at `path` to `side` or, if that is `None`, asks whose it is.
fn receive_team<G: Presentation>(context: &mut AppContext, path: PathBuf, side: Option<Side>) {
    let Some(directory) = context.ok_or_report(items::open_single_team::<G>(&path)) else { return };
    let assign_to = |side: Side| {
        let directory = directory.clone();
        let select = move |context: &mut AppContext, path: PathBuf| {
            let (game, brains) =
                (GameKind::from_type::<G>(), BrainRef::list_team::<G>(&Origin::Path(path)));
            context.trigger(SettingsChange::Team(game, side, brains));
            context.trigger(SelectionChanged(game));
        };
        // A directory on disk is edited in place, and any other team in a copy.
        move |context: &mut AppContext| match directory.disk_path().map(Path::to_owned) {
            Some(path) => select(context, path),
            None => items::store_team::<G>(context, &directory, select),
        }
    };
    if let Some(side) = side {
        return assign_to(side)(context);
    }
    let prompt = Prompt::new("Whose is this?", platform::get_file_name(&path));
    context.trigger(Side::BOTH.into_iter().fold(prompt, |prompt, side| {
        prompt.with_choice(format!("For {}", G::SIDE_TITLES[side]), assign_to(side))
    }));
}
