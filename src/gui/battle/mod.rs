//! The battle screen, which is also the workshop: it plays a recording, live or from a file.

mod active_match;
mod board;
mod brain_sources;
mod charts;
mod controls;
mod editor;
mod faults;
mod inspected_call;
mod inspector;
mod launch;
mod lua_tree;
mod manual_control;
mod minimap;
mod playback;
mod result_dialog;
mod scoreboard;
mod selection;
mod share;
mod workshop;

use std::sync::MutexGuard;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use self::active_match::{ActiveMatch, MatchReplaced, MatchRequest};
pub use self::brain_sources::{BrainSaved, BrainSource, BrainSources};
pub use self::editor::SourceLocation;
pub use self::launch::{BattleConfig, BattleOptions, Launch, StartBattle};
use self::manual_control::ManualControl;
pub use self::playback::PlaybackCommand;
use self::playback::{Playback, ShownBoard};
use self::selection::Selection;
use super::navigation::Screen;
use super::schedule::{FrameSystems, UiPass, UiSystems};
use crate::engine::ObjectId;
use crate::render::{Presentation, View};
use crate::replay::{Cursor, RunnerOutput};

/// How often a screen that waits for a match checks its progress.
const POLL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(60);

/// The panels, in the order in which they take their space.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BattlePanels {
    Bars,
    /// A lesson's instructions.
    Left,
    Workshop,
    Board,
}

/// The parts that all games share.
pub fn plugin(app: &mut App) {
    use BattlePanels::{Bars, Board, Left, Workshop};

    app.configure_sets(UiPass, (Bars, Left, Workshop, Board).chain().in_set(UiSystems::Screen))
        .add_plugins((
            launch::plugin,
            playback::plugin,
            selection::plugin,
            manual_control::plugin,
            brain_sources::plugin,
            workshop::plugin,
            board::plugin,
            editor::plugin,
            share::plugin,
            result_dialog::plugin,
        ));
}

pub fn game_plugin<G: Presentation>(app: &mut App) {
    let is_active = resource_exists::<ActiveMatch<G>>;
    let logic = (
        brain_sources::detect_file_changes::<G>,
        active_match::report_replay_check::<G>,
        active_match::adopt_pending_match::<G>,
        playback::advance_playback::<G>,
        manual_control::skip_turn_without_options::<G>,
        inspected_call::update_inspected_call::<G>,
        result_dialog::update_window_title::<G>,
    );
    let panels = (
        (scoreboard::show_scoreboard::<G>, controls::show_controls::<G>)
            .chain()
            .in_set(BattlePanels::Bars),
        (
            inspector::show_inspector::<G>,
            editor::show_editor::<G>,
            charts::show_charts::<G>,
            faults::show_faults::<G>,
        )
            .in_set(BattlePanels::Workshop),
        board::show_board::<G>.in_set(BattlePanels::Board),
        (share::show_dialog::<G>, result_dialog::show_dialog::<G>)
            .chain()
            .in_set(UiSystems::Dialogs),
    );
    app.add_plugins((launch::game_plugin::<G>, active_match::game_plugin::<G>))
        .add_plugins((playback::game_plugin::<G>, inspected_call::game_plugin::<G>))
        .add_systems(Update, logic.chain().run_if(is_active).in_set(FrameSystems::Logic))
        .add_systems(UiPass, panels.run_if(is_active));
}

/// Adds a resource that has its default value at the start of each battle.
fn init_battle_resource<R: Resource + Default>(app: &mut App) {
    app.init_resource::<R>().add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.insert_resource(R::default())
    });
}

/// Read-only access to the battle's state, for its panels.
#[derive(SystemParam)]
pub struct BattleView<'w, G: Presentation> {
    active_match: Res<'w, ActiveMatch<G>>,
    shown_board: Res<'w, ShownBoard<G>>,
    playback: Res<'w, Playback>,
    selection: Res<'w, Selection>,
    manual_control: Res<'w, ManualControl>,
    options: Res<'w, BattleOptions>,
}

impl<G: Presentation> BattleView<'_, G> {
    /// The match cannot add a tick while this is held.
    pub fn lock_output(&self) -> MutexGuard<'_, RunnerOutput<G>> {
        self.active_match.lock_output()
    }

    /// The board on screen.
    pub fn cursor(&self) -> &Cursor<G> {
        self.shown_board.cursor()
    }

    /// The tick on screen.
    fn tick(&self) -> u32 {
        self.shown_board.tick()
    }

    fn view(&self) -> View {
        let fraction = (self.playback.position() - f64::from(self.tick())).clamp(0.0, 1.0) as f32;
        View { viewer: self.selection.fog_side(), ..View::new_unclipped(self.tick(), fraction) }
    }

    /// The agent for whose action the playback waits.
    fn awaited_agent(&self) -> Option<ObjectId> {
        self.manual_control.find_awaited_agent(self.cursor().tick_count, &self.playback)
    }
}
