//! The panel beside a lesson's battle: its instructions, and whether its goal is met.

use bevy::prelude::*;
use egui::text::LayoutJob;
use egui::{Panel, RichText, ScrollArea, TextFormat, TextStyle, Ui};

use super::{get_lesson_directory, open_lesson};
use crate::games::war::War;
use crate::games::war::lesson::{self, Lesson, LessonStatus};
use crate::gui::battle::{
    BattlePanels, BattleView, BrainSaved, MatchReplaced, MatchRequest, PlaybackCommand,
};
use crate::gui::context::AppContext;
use crate::gui::navigation::Screen;
use crate::gui::prompt::Prompt;
use crate::gui::schedule::{RootUi, UiPass};
use crate::gui::storage::SettingsChange;
use crate::gui::storage::items::ItemContents;
use crate::gui::{theme, widgets};
use crate::render::Sprite;
use crate::replay::{Cursor, Recording};

/// It exists during a lesson's battle.
#[derive(Resource)]
pub struct ActiveLesson {
    lesson: &'static Lesson,
    is_hint_shown: bool,
    has_paused: bool,
    /// The last board that was checked against the goal, and the status there.
    progress: Option<(Cursor<War>, LessonStatus)>,
}

pub fn plugin(app: &mut App) {
    let systems = (check_goal, show_panel).chain().run_if(resource_exists::<ActiveLesson>);
    app.add_observer(|_: On<MatchReplaced>, mut active: If<ResMut<ActiveLesson>>| {
        (active.progress, active.has_paused) = (None, false);
    })
    .add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<ActiveLesson>()
    })
    .add_systems(UiPass, systems.in_set(BattlePanels::Left));
}

/// Checks every tick up to the one on screen, since a goal may be met only briefly.
fn check_goal(mut active: ResMut<ActiveLesson>, battle: BattleView<War>, mut context: AppContext) {
    /// A step counts from its first tick, and its animation takes this long.
    const PAUSE_DELAY_TICKS: u32 = 3;
    let ActiveLesson { lesson, has_paused, progress, .. } = &mut *active;
    let (recording, tick_count) = (&battle.lock_output().recording, battle.cursor().tick_count);
    let (cursor, status) = progress.get_or_insert_with(|| {
        let cursor = recording.initial_cursor();
        let status = compute_status(lesson, recording, &cursor);
        (cursor, status)
    });
    while matches!(status, LessonStatus::Pending(_)) && cursor.tick_count < tick_count {
        recording.seek(cursor, cursor.tick_count + 1);
        *status = compute_status(lesson, recording, cursor);
    }
    if *status == LessonStatus::Passed && !context.settings.passed_lessons.contains(&lesson.name) {
        context.trigger(SettingsChange::LessonPassed(lesson.name.clone()));
    }
    let is_decided = !matches!(status, LessonStatus::Pending(_));
    if is_decided
        && tick_count >= cursor.tick_count + PAUSE_DELAY_TICKS
        && !std::mem::replace(has_paused, true)
    {
        context.trigger(PlaybackCommand::Pause);
    }
}

fn compute_status(
    lesson: &Lesson,
    recording: &Recording<War>,
    cursor: &Cursor<War>,
) -> LessonStatus {
    let outcome = recording.summary.outcome.filter(|_| cursor.tick_count == recording.tick_count());
    lesson.evaluate_board(&cursor.board, cursor.tick_count, outcome)
}

fn show_panel(mut root: ResMut<RootUi>, mut active: ResMut<ActiveLesson>, mut context: AppContext) {
    let width = (root.available_width() * 0.22).clamp(235.0, 380.0);
    Panel::left("lesson").frame(theme::panel_frame()).resizable(false).exact_size(width).show(
        &mut root,
        |ui| {
            let scroll_area =
                ScrollArea::vertical().id_salt(active.lesson.number).auto_shrink(false);
            scroll_area.show(ui, |ui| active.show(ui, &mut context));
        },
    );
}

impl ActiveLesson {
    pub fn new(lesson: &'static Lesson) -> Self {
        Self { lesson, is_hint_shown: false, has_paused: false, progress: None }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut AppContext) {
        let lesson = self.lesson;
        widgets::show_heading(ui, &format!("{}. {}", lesson.number, lesson.title));
        theme::card_frame().inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            ui.label(lesson.goal_text());
            self.show_status(ui, context);
        });
        show_paragraph(ui, &lesson.text);
        ui.weak(format!(
            "Edit {}, and then press Restart.",
            lesson.list_editable_files().join(" and ")
        ));
        let buttons = ui.horizontal(|ui| {
            let hint_label = RichText::new("Hint").color(theme::ACCENT);
            [ui.toggle_value(&mut self.is_hint_shown, hint_label), ui.button("Start over…")]
        });
        let [is_hint_clicked, is_reset_clicked] = buttons.inner.map(|button| button.clicked());
        if self.is_hint_shown {
            show_paragraph(ui, &lesson.hint);
            if is_hint_clicked {
                ui.scroll_to_cursor(None);
            }
        }
        if is_reset_clicked {
            let prompt = Prompt::new("Start over?", "Your work on this lesson will be lost.");
            context.trigger(
                prompt.with_choice("Discard my work", |context| reset_lesson(context, lesson)),
            );
        }
    }

    fn show_status(&self, ui: &mut Ui, context: &mut AppContext) {
        match self.progress.as_ref().map(|(_, status)| status) {
            Some(LessonStatus::Pending(progress)) => _ = ui.weak(progress),
            Some(LessonStatus::Failed(reason)) => {
                ui.colored_label(
                    theme::ERROR,
                    format!("{reason} Change the brain, and press Restart."),
                );
            }
            Some(LessonStatus::Passed) => {
                ui.horizontal(|ui| {
                    ui.add(widgets::load_icon(ui.ctx(), Sprite::from_name("icon_trophy"), 32.0));
                    ui.label(RichText::new("Passed!").heading().color(theme::SUCCESS));
                });
                if let Some(next_lesson) = lesson::list_lessons().get(self.lesson.number)
                    && ui.add(widgets::create_primary_button("Next lesson")).clicked()
                {
                    open_lesson(context, next_lesson);
                }
            }
            None => {}
        }
    }
}

fn reset_lesson(context: &mut AppContext, lesson: &Lesson) {
    let path = get_lesson_directory(&context.storage, lesson);
    let result = ItemContents::from_team(&lesson.start)
        .and_then(|it| context.storage.write_item(&path, &it));
    if context.ok_or_report(result).is_some() {
        context.trigger(BrainSaved);
        context.trigger(MatchRequest::Restart);
    }
}

/// A paragraph with code between backticks.
fn show_paragraph(ui: &mut Ui, text: &str) {
    let formats = [(TextStyle::Body, theme::TEXT), (TextStyle::Monospace, theme::ACCENT)];
    let mut job = LayoutJob::default();
    for (part, (style, colour)) in text.split('`').zip(formats.iter().cycle()) {
        job.append(
            part,
            0.0,
            TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(style.resolve(ui.style()), *colour)
            },
        );
    }
    ui.add(egui::Label::new(job).selectable(true));
}
