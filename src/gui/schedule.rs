//! The order of the systems in a frame, and the egui pass.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use egui::{LayerId, Ui, UiBuilder};

use super::context::UiContext;

/// The parts of [`Update`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Events from the platform.
    Events,
    /// Playback, and whatever else changes without input.
    Logic,
    /// Runs [`UiPass`].
    Ui,
    /// Copies the canvas to entities.
    Draw,
}

/// One egui pass. egui repeats it within a frame when a layout needs a second pass.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct UiPass;

/// The parts of [`UiPass`]. Each panel takes its space from what the earlier ones leave.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    Input,
    /// The navigation bar and the notification bar.
    Bars,
    Screen,
    Dialogs,
    /// Reads what the pass has painted.
    Output,
}

/// The whole window. It exists only during [`UiPass`].
#[derive(Resource, Deref, DerefMut)]
pub struct RootUi(Ui);

pub fn plugin(app: &mut App) {
    use FrameSystems as Frame;
    use UiSystems::{Bars, Dialogs, Input, Output, Screen};

    app.configure_sets(Update, (Frame::Events, Frame::Logic, Frame::Ui, Frame::Draw).chain())
        .configure_sets(UiPass, (Input, Bars, Screen, Dialogs, Output).chain());
    // These systems share a few resources, and the task pool's threads are busy with matches.
    for label in [Update.intern(), UiPass.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// Runs [`UiPass`]. Call it inside [`egui::Context::run_ui`].
pub fn run_ui_pass(world: &mut World) {
    let egui = egui::Context::clone(world.resource::<UiContext>());
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(egui.viewport_rect());
    world.insert_resource(RootUi(Ui::new(egui, "root".into(), builder)));
    world.run_schedule(UiPass);
    world.remove_resource::<RootUi>();
}
