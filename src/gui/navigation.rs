//! Which screen is open, and the bar that selects it.

use std::fmt;

use bevy::prelude::*;
use egui::{Align, Layout, Panel, RichText};
use strum::IntoEnumIterator;

use super::context::AppContext;
use super::notification::Notification;
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::{Settings, SettingsChange};
use super::{theme, widgets};
use crate::engine::Game;
use crate::games::{GameKind, with_game};

#[derive(
    States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumIter,
)]
pub enum Screen {
    #[default]
    #[strum(to_string = "Battle")]
    Setup,
    Lessons,
    Tournament,
    Boards,
    Adventures,
    #[strum(to_string = "My files")]
    MyFiles,
    /// It has no tab, and covers the screen that opened it.
    Battle,
}

#[derive(Event)]
pub enum Navigate {
    /// Entering [`Screen::Battle`] during a battle replaces that battle.
    To(Screen),
    /// To the screen that opened the battle.
    Back,
}

/// What the title bar shows before the program's name.
#[derive(Resource, Default, PartialEq)]
pub struct WindowTitle(pub Option<String>);

impl fmt::Display for WindowTitle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(title) => write!(formatter, "{title} - WozCraft"),
            None => formatter.write_str("WozCraft"),
        }
    }
}

pub fn plugin(app: &mut App) {
    let navigation_bar = show_navigation_bar.run_if(not(in_state(Screen::Battle)));
    app.init_state::<Screen>()
        .init_resource::<WindowTitle>()
        .add_observer(navigate)
        .add_systems(UiPass, navigation_bar.in_set(UiSystems::Bars));
}

/// A run condition for the screens that exist once for each game.
pub fn is_game_selected<G: Game>(settings: Res<Settings>) -> bool {
    settings.game == GameKind::from_type::<G>()
}

fn navigate(event: On<Navigate>, mut next: ResMut<NextState<Screen>>, mut last_tab: Local<Screen>) {
    let screen = match *event {
        Navigate::To(screen) => screen,
        Navigate::Back => *last_tab,
    };
    if screen != Screen::Battle {
        *last_tab = screen;
    }
    NextState::set(&mut next, screen);
}

fn show_navigation_bar(
    mut root: ResMut<RootUi>,
    screen: Res<State<Screen>>,
    mut context: AppContext,
) {
    let height = if root.available_height() < 620.0 { 40.0 } else { 62.0 };
    let logo_height = f32::min(height, root.available_width() / 22.0);
    Panel::top("navigation").frame(theme::panel_frame().fill(theme::BACKGROUND)).show(
        &mut root,
        |ui| {
            let size = egui::vec2(ui.available_width(), height);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.add(widgets::load_logo(ui.ctx(), logo_height));
                for tab in Screen::iter().filter(|tab| *tab != Screen::Battle) {
                    let label = RichText::new(tab.to_string()).size(16.0);
                    if ui.selectable_label(**screen == tab, label).clicked() {
                        context.trigger(Notification::Dismiss);
                        context.trigger(Navigate::To(tab));
                    }
                }
                if matches!(**screen, Screen::Setup | Screen::Tournament) {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        for &game in GameKind::ALL.iter().rev() {
                            let title = with_game!(game, G => G::TITLE);
                            if ui.selectable_label(context.settings.game == game, title).clicked() {
                                context.trigger(SettingsChange::Game(game));
                            }
                        }
                        ui.weak("Game");
                    });
                }
            });
        },
    );
}
