//! The services that every screen uses, as one system parameter.

use std::fmt::Display;
use std::sync::Mutex;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use web_time::{Duration, Instant};

use super::notification::Notification;
use super::platform;
use super::storage::{Settings, Storage};
use crate::common::{Diagnostic, Diagnostics};

/// Work that waits for the user's answer, or for the window to open.
pub type Callback = Box<dyn FnOnce(&mut AppContext) + Send + Sync>;

#[derive(Resource, Deref)]
pub struct UiContext {
    #[deref]
    egui: egui::Context,
    /// When the earliest timer of [`Self::wake_after`] expires.
    wake_deadline: Mutex<Option<Instant>>,
}

impl UiContext {
    pub fn new(egui: egui::Context) -> Self {
        Self { egui, wake_deadline: Mutex::default() }
    }

    /// Draws a frame after `delay`. bevy_egui treats `request_repaint_after` as every frame.
    pub fn wake_after(&self, delay: Duration) {
        let now = Instant::now();
        let mut deadline = self.wake_deadline.lock().expect("no holder of the lock panics");
        if deadline.is_none_or(|deadline| deadline <= now || deadline > now + delay) {
            *deadline = Some(now + delay);
            let egui = self.egui.clone();
            platform::set_timeout(delay, move || egui.request_repaint());
        }
    }
}

#[derive(SystemParam)]
pub struct AppContext<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub storage: ResMut<'w, Storage>,
    pub settings: Res<'w, Settings>,
    pub egui: Res<'w, UiContext>,
}

impl AppContext<'_, '_> {
    /// Runs the observers of `event` after this system, and draws another frame.
    pub fn trigger<'t>(&mut self, event: impl Event<Trigger<'t>: Default>) {
        self.commands.trigger(event);
        self.egui.request_repaint();
    }

    pub fn notify(&mut self, message: impl Display) {
        self.trigger(Notification::Info(message.to_string()));
    }

    pub fn report_error(&mut self, file: impl Display, message: impl Display) {
        self.trigger(Notification::Error(Diagnostic::new(file, message).into()));
    }

    /// Converts `result` to an option, and shows its diagnostics if it is an error.
    pub fn ok_or_report<T>(&mut self, result: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|diagnostics| self.trigger(Notification::Error(diagnostics.into()))).ok()
    }
}
