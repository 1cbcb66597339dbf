//! The dialogs that save a replay, make a link and list the keys.

use bevy::prelude::{App, Event, On, ResMut, Resource};
use egui::{Button, Checkbox, Grid, RichText, ScrollArea, TextEdit, Ui};

use super::playback::Playback;
use super::{BattleView, init_battle_resource};
use crate::common::Diagnostics;
use crate::gui::context::AppContext;
use crate::gui::job::Job;
use crate::gui::platform::{self, CopyText, ExportFile};
use crate::gui::storage::{SettingsChange, to_file_name};
use crate::gui::widgets;
use crate::render::Presentation;
use crate::replay::{self, Recording, link};

const KEYS: [(&str, &str); 13] = [
    ("Space", "play or pause"),
    ("Left, Right", "one step back or forward"),
    ("Up, Down", "faster or slower"),
    ("Home, End", "to the start or the end"),
    ("1, 2, 3…", "to the next event of each kind"),
    ("W A S D, or drag", "pan"),
    ("+ and -, or the wheel", "zoom"),
    ("0", "fit the board"),
    ("F, Escape", "follow or clear the selection"),
    ("V", "see as one side does"),
    ("I, E, C, X", "inspector, editor, charts, faults"),
    ("Ctrl+Enter", "resume with the edited brains"),
    ("Ctrl+Shift+Enter, Ctrl+S", "restart; save"),
];

type LinkResult = Result<String, Diagnostics>;

#[derive(Event, Clone, Copy)]
pub enum OpenDialog {
    Replay,
    Link,
    Keys,
}

#[derive(Resource, Default)]
pub struct ShareDialog {
    kind: Option<OpenDialog>,
    excludes_sources: bool,
    /// The link's fragment, which `fragment_job` creates.
    fragment: Option<LinkResult>,
    fragment_job: Option<Job<LinkResult>>,
}

impl ShareDialog {
    pub fn is_open(&self) -> bool {
        self.kind.is_some()
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<ShareDialog>(app);
    app.add_observer(|event: On<OpenDialog>, mut dialog: ResMut<ShareDialog>| {
        *dialog = ShareDialog { kind: Some(*event), ..ShareDialog::default() };
    });
}

pub fn show_buttons<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    playback: &Playback,
    recording: &Recording<G>,
) {
    let replay_button = Button::new(format!("{} replay…", platform::EXPORT_VERB));
    let response = ui.add_enabled(playback.has_reached_end(recording), replay_button);
    if response.on_disabled_hover_text("Once the match has been played to its end").clicked() {
        context.trigger(OpenDialog::Replay);
    }
    if ui
        .add_enabled(recording.describe_watch_only_reason().is_none(), Button::new("Share a link…"))
        .clicked()
    {
        context.trigger(OpenDialog::Link);
    }
}

pub fn show_dialog<G: Presentation>(
    mut dialog: ResMut<ShareDialog>,
    battle: BattleView<G>,
    mut context: AppContext,
) {
    let Some(kind) = dialog.kind else { return };
    let (egui, recording) = (egui::Context::clone(&context.egui), &battle.lock_output().recording);
    let is_closed = match kind {
        OpenDialog::Replay => widgets::show_dialog(&egui, "Replay", |ui| {
            dialog.show_replay_options(ui, &mut context, recording)
        }),
        OpenDialog::Link => widgets::show_dialog(&egui, "Share a link", |ui| {
            dialog.show_link(ui, &mut context, recording)
        }),
        OpenDialog::Keys => widgets::show_dialog(&egui, "Keys", show_keys),
    };
    if is_closed {
        *dialog = ShareDialog::default();
    }
}

/// Shows a button called `label` that calls `on_click`, and Close. Returns whether one was clicked.
fn show_footer(ui: &mut Ui, label: &str, on_click: impl FnOnce()) -> bool {
    ui.add_space(6.0);
    let buttons =
        ui.horizontal(|ui| [ui.add(widgets::create_primary_button(label)), ui.button("Close")]);
    let [is_confirmed, is_closed] = buttons.inner.map(|button| button.clicked());
    is_confirmed.then(on_click).is_some() || is_closed
}

impl ShareDialog {
    fn show_replay_options<G: Presentation>(
        &mut self,
        ui: &mut Ui,
        context: &mut AppContext,
        recording: &Recording<G>,
    ) -> bool {
        let mut includes_sources = !self.excludes_sources && recording.has_sources();
        ui.add_enabled(
            recording.has_sources(),
            Checkbox::new(&mut includes_sources, "Include the brains' sources"),
        );
        self.excludes_sources = !includes_sources;
        ui.label(match includes_sources {
            true => "Anyone who gets this file can read both teams' Lua.",
            false => "Without them it can be watched, but not verified or resumed.",
        });
        show_footer(ui, platform::EXPORT_VERB, || {
            let [first, second] =
                recording.setup.teams.each_ref().map(|team| to_file_name(&team.name));
            let name = format!("{first}-{second}-{}.{}", recording.setup.seed, replay::EXTENSION);
            context.trigger(ExportFile {
                name,
                bytes: replay::encode_replay(recording, includes_sources),
            });
        })
    }

    fn show_link<G: Presentation>(
        &mut self,
        ui: &mut Ui,
        context: &mut AppContext,
        recording: &Recording<G>,
    ) -> bool {
        if self.fragment.is_none() {
            self.fragment_job
                .get_or_insert_with(|| Job::start(ui.ctx(), create_fragment(recording)));
            self.fragment = Job::take_result(&mut self.fragment_job);
        }
        ui.label("The link holds the scenario, the seed and both teams' Lua, which anyone who gets it can read.");
        let address =
            platform::get_page_address().unwrap_or_else(|| show_address_field(ui, context));
        match &self.fragment {
            Some(Ok(fragment)) => {
                let link = link::replace_fragment(&address, fragment);
                let mut text = link.as_str();
                let field =
                    TextEdit::multiline(&mut text).code_editor().desired_width(f32::INFINITY);
                ScrollArea::vertical()
                    .id_salt("link")
                    .max_height(110.0)
                    .show(ui, |ui| ui.add(field));
                ui.weak(format!("{} characters", link.len()));
                return show_footer(ui, "Copy", || context.trigger(CopyText(link)));
            }
            Some(Err(diagnostics)) => widgets::show_diagnostics(ui, &diagnostics.0),
            None => _ = ui.weak("Making the link…"),
        }
        ui.button("Close").clicked()
    }
}

fn show_address_field(ui: &mut Ui, context: &mut AppContext) -> String {
    let mut address = context.settings.link_base.clone();
    ui.weak("The address of a hosted copy of the game:");
    if ui
        .add(TextEdit::singleline(&mut address).hint_text("none").desired_width(f32::INFINITY))
        .changed()
    {
        context.trigger(SettingsChange::LinkBase(address.clone()));
    }
    let note = "Without one you get only the link's fragment, which can be pasted into the page or this program.";
    ui.label(RichText::new(note).small().weak());
    address
}

/// Plays a copy of the match to its end first, if only that can tell which modules it loads.
fn create_fragment<G: Presentation>(
    recording: &Recording<G>,
) -> impl Future<Output = LinkResult> + use<G> {
    let (mut setup, has_ended) = (recording.setup.clone(), recording.summary.outcome.is_some());
    async move {
        if !has_ended && setup.has_unnamed_modules() {
            setup = Recording::play(setup).await?.0.setup;
        }
        Ok(link::encode_link("", &setup)?)
    }
}

fn show_keys(ui: &mut Ui) -> bool {
    Grid::new("keys").striped(true).min_row_height(18.0).show(ui, |ui| {
        for (keys, description) in KEYS {
            ui.weak(keys);
            ui.label(description);
            ui.end_row();
        }
    });
    ui.button("Close").clicked()
}
