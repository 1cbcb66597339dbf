//! The editor for every brain of the battle.

mod actions;
mod code;
mod document;
mod export;

use bevy::prelude::{App, Commands, Event, On, ResMut, Resource};
use egui::{Button, Id, Panel, RichText, ScrollArea, Ui};

use self::code::CodeField;
use self::document::{Document, FileId};
use super::workshop::{Tab, TabCommand, WorkshopPanel};
use super::{
    BattleView, BrainSources, MatchReplaced, MatchRequest, PlaybackCommand, faults,
    init_battle_resource,
};
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::job::AsyncMemo;
use crate::gui::{theme, widgets};
use crate::render::Presentation;
use crate::replay::Recording;
use crate::scripting::controller::FaultGroup;
use crate::team::validation;

/// As an event, it opens this location in the editor.
#[derive(Event, Clone)]
pub struct SourceLocation {
    pub side: Side,
    pub role: usize,
    /// `None` for the role's main file.
    pub module: Option<String>,
    /// If given, the text field takes the keyboard focus.
    pub line: Option<u32>,
}

impl SourceLocation {
    pub fn of_role(side: Side, role: usize) -> Self {
        Self { side, role, module: None, line: None }
    }
}

/// Pauses, and opens the line of the fault, wherever the edits since have moved it.
#[derive(Event)]
pub struct OpenFault(pub FaultGroup);

#[derive(Resource)]
pub struct Editor {
    /// Each text field's ID derives from it, so that no two files share an undo history.
    id: Id,
    file: FileId,
    document: Option<Document>,
    /// The line to show in the next pass.
    target_line: Option<u32>,
    /// If given, `target_line` refers to the file as it ran for this fault.
    target_fault: Option<FaultGroup>,
    load_diagnostics: AsyncMemo<(FileId, u64), Diagnostics>,
}

impl Default for Editor {
    fn default() -> Self {
        let (document, target_line, target_fault, load_diagnostics) = Default::default();
        let (id, file) =
            (widgets::create_unique_id(), FileId { side: Side::First, role: 0, module: None });
        Self { id, file, document, target_line, target_fault, load_diagnostics }
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<Editor>(app);
    app.add_observer(open_location).add_observer(open_fault).add_observer(handle_match_replaced);
}

fn open_location(event: On<SourceLocation>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let SourceLocation { side, role, module, line } = event.clone();
    (editor.file, editor.target_line) = (FileId { side, role, module }, line);
    commands.trigger(TabCommand::Open(Tab::Editor));
}

fn open_fault(event: On<OpenFault>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let FaultGroup { agent, role, module, diagnostic, .. } = event.0.clone();
    editor.target_fault = Some(event.0.clone());
    commands.trigger(SourceLocation { side: agent.side, role, module, line: diagnostic.line });
    commands.trigger(PlaybackCommand::Pause);
}

fn handle_match_replaced(event: On<MatchReplaced>, mut editor: ResMut<Editor>) {
    editor.document = None;
    if event.request == Some(MatchRequest::SwapSides) {
        *editor =
            Editor { file: FileId { module: None, ..editor.file.clone() }, ..Editor::default() };
    }
}

pub fn show_editor<G: Presentation>(
    mut panel: WorkshopPanel,
    (mut editor, mut sources): (ResMut<Editor>, ResMut<BrainSources>),
    battle: BattleView<G>,
    mut context: AppContext,
) {
    panel.show(Tab::Editor, |ui| {
        let recording = &battle.lock_output().recording;
        if !recording.has_sources() {
            ui.weak("This replay was saved without the brains' sources.");
            return;
        }
        let revision = context.storage.revision();
        let document =
            editor.document.take().filter(|it| it.file == editor.file && it.revision == revision);
        let mut document = document
            .unwrap_or_else(|| Document::load::<G>(&context.storage, &sources, &editor.file));
        editor.file.clone_from(&document.file);
        ui.horizontal_wrapped(|ui| editor.show_file_tabs::<G>(ui, &document));
        if let Err(diagnostic) = &document.saved_source {
            widgets::show_diagnostic(ui, diagnostic);
        } else {
            let is_read_only = battle.options.is_lesson && document.file.side == Side::Second;
            actions::show_actions(
                ui,
                &mut context,
                (&battle, recording),
                &sources,
                &document,
                is_read_only,
            );
            let max_tick = battle.playback.max_position() as u32;
            let faults = document.list_current_faults(&sources, recording, max_tick);
            if editor.show_text(ui, recording, &mut document, faults, is_read_only) {
                context.trigger(PlaybackCommand::Pause);
                let result = document.store_draft::<G>(&mut context, &mut sources);
                context.ok_or_report(result);
            }
        }
        editor.document = Some(document);
    });
}

impl Editor {
    fn show_file_tabs<G: Presentation>(&mut self, ui: &mut Ui, document: &Document) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for side in Side::BOTH {
            let tooltip = format!("The brains of the {}", G::SIDE_TITLES[side]);
            let icon =
                widgets::load_icon(ui.ctx(), G::banner_sprite(side), 20.0).alt_text(&tooltip);
            if ui
                .add(Button::image(icon).selected(self.file.side == side))
                .on_hover_text(tooltip)
                .clicked()
            {
                self.file = FileId { side, role: self.file.role, module: None };
            }
        }
        ui.add_space(6.0);
        for file in &document.side_files {
            let label = match &file.module {
                Some(module) => RichText::new(format!("{module}.lua")).small(),
                None => RichText::new(format!("{}.lua", G::ROLES[file.role])),
            };
            ui.selectable_value(&mut self.file, file.clone(), label);
        }
    }

    /// Shows the text with its diagnostics and `faults`. Returns whether it was edited.
    fn show_text<G: Presentation>(
        &mut self,
        ui: &mut Ui,
        recording: &Recording<G>,
        document: &mut Document,
        faults: Vec<Diagnostic>,
        is_read_only: bool,
    ) -> bool {
        if let Some(fault) = self.target_fault.take() {
            self.target_line = document
                .map_fault_line(recording, &fault)
                .map(|line| line.unwrap_or_else(|nearest| nearest));
        }
        let load_diagnostics = self.validate_brain(ui, recording, document);
        let is_in_document = |diagnostic: &&Diagnostic| document.is_file_of(diagnostic);
        let markers: Vec<_> =
            load_diagnostics.iter().filter(is_in_document).chain(&faults).collect();
        // Its height is fixed, so that the text does not move as diagnostics come and go.
        let panel = Panel::bottom("diagnostics").frame(egui::Frame::new().inner_margin(4));
        let height = (ui.available_height() * 0.18).clamp(44.0, 66.0);
        panel.resizable(false).exact_size(height).show_separator_line(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if load_diagnostics.is_empty() && faults.is_empty() {
                    ui.colored_label(theme::SUCCESS, "It loads.");
                }
                for diagnostic in load_diagnostics.iter().chain(&faults) {
                    if faults::show_diagnostic_link(ui, diagnostic) && markers.contains(&diagnostic)
                    {
                        self.target_line = diagnostic.line;
                    }
                }
            });
        });
        let (id, target_line) = (self.id.with(&document.file), self.target_line.take());
        CodeField { id, markers: &markers, target_line, is_read_only }.show(ui, &mut document.text)
    }

    /// What loading the document's brain reports. It lags behind the text.
    fn validate_brain<G: Presentation>(
        &mut self,
        ui: &Ui,
        recording: &Recording<G>,
        document: &Document,
    ) -> Vec<Diagnostic> {
        let brain = match &document.brain {
            Ok(brain) => brain,
            Err(diagnostic) => return vec![diagnostic.clone()],
        };
        let FileId { side, role, .. } = document.file;
        let prepare = || {
            let (resolved, brain) = (recording.resolved.clone(), brain.clone());
            move || validation::validate_brain::<G>(resolved, side, role, &brain)
        };
        let input = (document.file.clone(), document.revision);
        self.load_diagnostics.get(ui.ctx(), &input, prepare).cloned().unwrap_or_default().0
    }
}
