//! Modal questions, shown one at a time.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::context::{AppContext, Callback};
use super::schedule::{UiPass, UiSystems};
use super::widgets;
use crate::common::text;

/// A question with a button for each choice, and one that cancels.
#[derive(Event, Default)]
pub struct Prompt {
    title: &'static str,
    message: String,
    choices: Vec<(String, Callback)>,
}

impl Prompt {
    pub fn new(title: &'static str, message: impl AsRef<str>) -> Self {
        Self { title, message: text::escape_controls(message.as_ref()).into(), ..default() }
    }

    pub fn with_choice(
        mut self,
        label: impl Into<String>,
        on_click: impl FnOnce(&mut AppContext) + Send + Sync + 'static,
    ) -> Self {
        self.choices.push((label.into(), Box::new(on_click)));
        self
    }
}

#[derive(Resource, Default)]
struct PromptQueue(VecDeque<Prompt>);

pub fn plugin(app: &mut App) {
    app.init_resource::<PromptQueue>()
        .add_observer(|mut event: On<Prompt>, mut queue: ResMut<PromptQueue>| {
            queue.0.push_back(std::mem::take(event.event_mut()));
        })
        .add_systems(UiPass, show_prompt.in_set(UiSystems::Dialogs));
}

fn show_prompt(mut queue: ResMut<PromptQueue>, mut context: AppContext) {
    let Some(prompt) = queue.0.front() else { return };
    let mut choice_index = None;
    let is_closed = widgets::show_dialog(&context.egui, prompt.title, |ui| {
        ui.label(&prompt.message);
        ui.add_space(6.0);
        let buttons = ui.horizontal_wrapped(|ui| {
            for (index, (label, _)) in prompt.choices.iter().enumerate() {
                if ui.button(label).clicked() {
                    choice_index = Some(index);
                }
            }
            ui.button("Cancel").clicked() || choice_index.is_some()
        });
        buttons.inner
    });
    if is_closed
        && let Some(mut prompt) = queue.0.pop_front()
        && let Some(index) = choice_index
    {
        prompt.choices.swap_remove(index).1(&mut context);
    }
}
