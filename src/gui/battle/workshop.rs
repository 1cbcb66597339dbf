//! The panel to the right of the board, and which tab it shows.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Panel, Ui};

use super::{BattleOptions, init_battle_resource};
use crate::gui::schedule::{RootUi, UiPass, UiSystems};
use crate::gui::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Tab {
    Inspector,
    Editor,
    Charts,
    Faults,
}

#[derive(Event, Clone, Copy)]
pub enum TabCommand {
    Open(Tab),
    OpenUnlessEditing(Tab),
    Toggle(Tab),
}

#[derive(Resource, Default)]
pub struct Workshop {
    tab: Option<Tab>,
    /// The tab of the next frame. A tab that changed within a pass could show two panels in it.
    next_tab: Option<Tab>,
}

impl Workshop {
    pub fn tab(&self) -> Option<Tab> {
        self.tab
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<Workshop>(app);
    let apply_next_tab = |mut workshop: ResMut<Workshop>| workshop.tab = workshop.next_tab;
    app.add_observer(handle_command).add_systems(UiPass, apply_next_tab.in_set(UiSystems::Input));
}

fn handle_command(command: On<TabCommand>, mut workshop: ResMut<Workshop>) {
    workshop.next_tab = match (*command, workshop.next_tab) {
        (TabCommand::Toggle(tab), Some(open_tab)) if tab == open_tab => None,
        (TabCommand::OpenUnlessEditing(_), Some(Tab::Editor)) => Some(Tab::Editor),
        (
            TabCommand::Open(tab) | TabCommand::OpenUnlessEditing(tab) | TabCommand::Toggle(tab),
            _,
        ) => Some(tab),
    };
}

#[derive(SystemParam)]
pub struct WorkshopPanel<'w> {
    root: ResMut<'w, RootUi>,
    workshop: Res<'w, Workshop>,
    options: Res<'w, BattleOptions>,
}

impl WorkshopPanel<'_> {
    /// Shows the panel with `add_contents`, if `tab` is the open one.
    pub fn show(&mut self, tab: Tab, add_contents: impl FnOnce(&mut Ui)) {
        const MIN_WIDTH: f32 = 300.0;
        const MIN_BOARD_WIDTH: f32 = 200.0;
        if self.workshop.tab != Some(tab) {
            return;
        }
        let available_width = self.root.available_width();
        let (id, width) = match tab {
            Tab::Editor if self.options.is_lesson => ("lesson editor", available_width * 0.6),
            Tab::Editor => ("editor", (available_width * 0.56).min(880.0)),
            _ => ("workshop", 350.0),
        };
        let panel = Panel::right(id).frame(theme::panel_frame()).default_size(width);
        let max_width = (available_width - MIN_BOARD_WIDTH).max(MIN_WIDTH);
        panel.size_range(MIN_WIDTH..=max_width).show(&mut self.root, |ui| {
            ui.push_id(tab, |ui| {
                add_contents(ui);
                ui.take_available_space();
            });
        });
    }
}
