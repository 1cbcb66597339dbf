//! The Lessons screen.

mod panel;

use std::path::PathBuf;

use bevy::prelude::*;
use egui::{Button, CentralPanel, RichText, ScrollArea, Ui};

use self::panel::ActiveLesson;
use super::battle::{
    ActiveMatch, BattleConfig, BattleOptions, BrainSource, BrainSources, SourceLocation,
};
use super::context::AppContext;
use super::navigation::Screen;
use super::notification::Notification;
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::items::ItemContents;
use super::storage::{BrainRef, ItemKind, Origin, Storage};
use super::{platform, theme, widgets};
use crate::common::Diagnostics;
use crate::engine::Side;
use crate::games::war::War;
use crate::games::war::lesson::{self, Goal, Lesson};
use crate::render::{Quad, ScenePresentation, Sprite};

pub fn plugin(app: &mut App) {
    app.add_plugins(panel::plugin).add_systems(
        UiPass,
        show_lessons.run_if(in_state(Screen::Lessons)).in_set(UiSystems::Screen),
    );
}

fn show_lessons(mut root: ResMut<RootUi>, mut context: AppContext) {
    const MAX_WIDTH: f32 = 860.0;
    let is_passed = |lesson: &Lesson| context.settings.passed_lessons.contains(&lesson.name);
    let results: Vec<bool> = lesson::list_lessons().iter().map(is_passed).collect();
    let next_index = results.iter().position(|is_passed| !is_passed);
    let passed_count = results.iter().filter(|is_passed| **is_passed).count();
    CentralPanel::default().frame(theme::panel_frame().inner_margin(14)).show(&mut root, |ui| {
        let ui = &mut widgets::create_centred_column(ui, MAX_WIDTH);
        widgets::show_heading(ui, &format!("{passed_count} of {} lessons passed", results.len()));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, lesson) in lesson::list_lessons().iter().enumerate() {
                if show_row(ui, lesson, results[index], next_index == Some(index)) {
                    open_lesson(&mut context, lesson);
                }
            }
        });
    });
}

/// Returns whether the lesson was clicked.
fn show_row(ui: &mut Ui, lesson: &Lesson, is_passed: bool, is_next: bool) -> bool {
    let row = theme::card_frame().inner_margin(egui::Margin::symmetric(12, 7)).show(ui, |ui| {
        let show_summary = |ui: &mut Ui| {
            let trophy = widgets::load_icon(ui.ctx(), Sprite::from_name("icon_trophy"), 38.0);
            ui.add(if is_passed {
                trophy
            } else {
                trophy.tint(egui::Color32::from_black_alpha(90))
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(RichText::new(format!("{}. {}", lesson.number, lesson.title)).size(18.0));
                ui.weak(lesson.goal_text());
            });
        };
        let button = if is_next {
            widgets::create_primary_button("Begin")
        } else {
            Button::new(if is_passed { "Passed" } else { "Open" })
        };
        egui::Sides::new()
            .height(40.0)
            .show(ui, show_summary, |ui| ui.add(button.min_size([90.0, 30.0].into())).clicked())
            .1
    });
    row.inner
}

/// Where the learner's work on `lesson` is stored.
fn get_lesson_directory(storage: &Storage, lesson: &Lesson) -> PathBuf {
    storage.get_directory(ItemKind::Lesson).join(&lesson.name)
}

fn open_lesson(context: &mut AppContext, lesson: &'static Lesson) {
    context.trigger(Notification::Dismiss);
    let config = create_config(&mut context.storage, lesson);
    if let Some(config) = context.ok_or_report(config) {
        config.open(context);
    }
}

fn create_config(
    storage: &mut Storage,
    lesson: &'static Lesson,
) -> Result<BattleConfig<War>, Diagnostics> {
    let path = get_lesson_directory(storage, lesson);
    if !platform::exists(&path) {
        storage.write_item(&path, &ItemContents::from_team(&lesson.start)?)?;
    }
    let brains = BrainRef::list_team::<War>(&Origin::Path(path));
    let active_match = ActiveMatch::start(lesson.create_setup(storage.load_team::<War>(&brains)?));
    let mut markers = Vec::new();
    if let Goal::Reach(square) = lesson.goal {
        let resolved = active_match.lock_output().recording.resolved.clone();
        let position = War::locate_mark(&resolved, [square.x, square.y].map(i32::from));
        markers.push(Quad::new(Sprite::from_name("flag"), position).translated(0.0, -0.25));
    }
    let learner_sources = brains.into_iter().map(BrainSource::File).collect();
    Ok(BattleConfig {
        active_match,
        brain_sources: BrainSources::new([
            learner_sources,
            BrainSource::list_embedded(&lesson.opponent),
        ]),
        options: BattleOptions { is_lesson: true, markers },
        edited_file: Some(SourceLocation {
            line: Some(1),
            ..SourceLocation::of_role(Side::First, lesson.roles[0])
        }),
        on_start: Some(Box::new(move |context| {
            context.commands.insert_resource(ActiveLesson::new(lesson))
        })),
    })
}
