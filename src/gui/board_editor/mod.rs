//! The board editor: paint a board, set its rules, try it and save it.

mod brush;
mod diagnostics;
mod forms;
mod painting;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use egui::{Panel, PointerButton, ScrollArea, Ui};

use self::brush::{Brush, Mirror};
use self::diagnostics::{BoardDiagnostic, validate_board};
use super::context::AppContext;
use super::navigation::Screen;
use super::pickers::{self, MenuSelection};
use super::platform::{self, ExportFile, FilesReceived, OpenFileDialog};
use super::schedule::{RootUi, UiPass, UiSystems};
use super::storage::{
    DraftEvent, DraftFormat, EditorDraft, ItemKind, Origin, SettingsChange, to_file_name,
};
use super::viewport::Viewport;
use super::{Launch, theme, widgets};
use crate::common::{Diagnostic, Diagnostics};
use crate::games::GameKind;
use crate::games::war::scenario::{Layout, Map};
use crate::games::war::{Board, ResolvedScenario, Scenario, Square, War};
use crate::scenario::ron_file;
use crate::session::generate_seed;

#[derive(Resource)]
struct BoardEditor {
    /// Its layout is always `Drawn`.
    draft: EditorDraft<Scenario>,
    preview: Option<BoardPreview>,
    brush: Brush,
    mirror: Mirror,
    viewport: Viewport,
    /// The last square of the current stroke.
    stroke_end: Option<Square>,
    map_before_resize: Option<Arc<Map>>,
}

/// What is derived from `scenario`.
struct BoardPreview {
    scenario: Scenario,
    resolved: ResolvedScenario,
    board: Board,
    diagnostics: Vec<BoardDiagnostic>,
}

impl DraftFormat for Scenario {
    const FILE_NAME: &str = "board-draft.ron";
    const ITEM_KIND: ItemKind = ItemKind::Board(GameKind::War);

    fn create_default() -> Self {
        to_drawn_scenario(Self { name: "My board".into(), ..default() })
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        (Self::read_lenient(text).map(to_drawn_scenario))
            .ok_or_else(|| Diagnostic::new(path.display(), "not a valid scenario"))
    }

    fn serialize(&self) -> String {
        self.write()
    }

    fn suggest_file_name(&self) -> String {
        format!("{}.ron", to_file_name(&self.name))
    }
}

/// Generates the map of a random layout.
fn to_drawn_scenario(scenario: Scenario) -> Scenario {
    Scenario { layout: Layout::Drawn(scenario.layout.resolve_map(generate_seed())), ..scenario }
}

pub fn plugin(app: &mut App) {
    let (draft, preview, brush, mirror, stroke_end, map_before_resize) = default();
    let viewport = Viewport::new(&[PointerButton::Middle, PointerButton::Secondary]);
    let panels = (show_side_panels, painting::show_board, store_draft).chain();
    app.insert_resource(BoardEditor {
        draft,
        preview,
        brush,
        mirror,
        viewport,
        stroke_end,
        map_before_resize,
    })
    .add_observer(receive_files.run_if(in_state(Screen::Boards)))
    .add_observer(handle_draft_event)
    .add_systems(UiPass, panels.run_if(in_state(Screen::Boards)).in_set(UiSystems::Screen));
}

fn receive_files(event: On<FilesReceived>, editor: Res<BoardEditor>, mut context: AppContext) {
    match &event.paths[..] {
        [path] => editor.open_scenario(&mut context, &Origin::Path(path.clone())),
        _ => context.report_error("the board editor", "opens one .ron file at a time"),
    }
}

fn handle_draft_event(event: On<DraftEvent<Scenario>>, mut editor: ResMut<BoardEditor>) {
    editor.draft.handle_event(&event);
    if let DraftEvent::Replaced(..) = *event {
        editor.viewport.fit_board();
    }
}

fn show_side_panels(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<BoardEditor>,
    mut context: AppContext,
) {
    editor.draft.load(&mut context);
    Panel::top("board tools")
        .frame(theme::panel_frame())
        .show(&mut root, |ui| ui.horizontal(|ui| editor.show_toolbar(ui, &mut context)));
    let scroll_area = || ScrollArea::vertical().auto_shrink(false);
    let left_panel =
        Panel::left("brushes").frame(theme::panel_frame()).resizable(false).exact_size(215.0);
    left_panel.show(&mut root, |ui| {
        scroll_area().show(ui, |ui| {
            editor.show_brushes(ui);
            editor.show_diagnostics(ui);
        });
    });
    let right_panel =
        Panel::right("board rules").frame(theme::panel_frame()).resizable(false).exact_size(290.0);
    right_panel.show(&mut root, |ui| {
        // Another document's text fields have other undo histories.
        let generation = editor.draft.generation();
        scroll_area().show(ui, |ui| ui.push_id(generation, |ui| editor.show_settings(ui)));
    });
}

fn store_draft(mut editor: ResMut<BoardEditor>, mut context: AppContext) {
    editor.draft.store(&mut context);
}

impl BoardEditor {
    fn get_map(&self) -> Arc<Map> {
        self.draft.document.layout.resolve_map(0)
    }

    fn set_map(&mut self, map: Map) {
        self.draft.document.layout = Layout::Drawn(Arc::new(map));
    }

    fn open_scenario(&self, context: &mut AppContext, origin: &Origin) {
        let own_directory = context.storage.get_directory(Scenario::ITEM_KIND);
        let result = match origin.path().filter(|path| path.starts_with(own_directory)) {
            // A copy of a draft may not be playable yet.
            Some(path) => (platform::read_text(path, ron_file::MAX_FILE_BYTES))
                .and_then(|text| Scenario::parse(path, &text))
                .map_err(Diagnostics::from),
            None => origin.read_scenario::<War>().map(to_drawn_scenario),
        };
        if let Some(scenario) = context.ok_or_report(result) {
            self.draft.request_replacement(context, scenario, origin.path());
        }
    }

    fn update_preview(&mut self) -> &BoardPreview {
        if let Some(stale) = self.preview.take_if(|preview| preview.scenario != self.draft.document)
            && *stale.resolved.terrain() != self.get_map().terrain
        {
            self.viewport.invalidate_ground();
        }
        self.preview.get_or_insert_with(|| {
            let resolved = ResolvedScenario::new(&self.draft.document, 0);
            BoardPreview {
                scenario: self.draft.document.clone(),
                board: Board::new(&resolved),
                diagnostics: validate_board(&resolved),
                resolved,
            }
        })
    }

    fn show_toolbar(&mut self, ui: &mut Ui, context: &mut AppContext) {
        if ui.button("New").clicked() {
            self.draft.request_replacement(context, Scenario::create_default(), None);
        }
        ui.scope(|ui| {
            ui.set_max_width(170.0);
            match pickers::show_scenario_menu::<War>(ui, &context.storage, "Open…", None) {
                Some(MenuSelection::Item(origin)) => self.open_scenario(context, &origin),
                Some(MenuSelection::Browse) => context.trigger(OpenFileDialog::Files(&["ron"])),
                None => {}
            }
        });
        if ui.button("Clear").clicked() {
            let terrain = &self.get_map().terrain;
            self.set_map(Map::new(terrain.width(), terrain.height()));
        }
        self.draft.show_undo_buttons(ui);
        ui.separator();
        let is_playable = self.update_preview().diagnostics.iter().all(|it| !it.is_error);
        ui.add_enabled_ui(is_playable, |ui| self.show_output_buttons(ui, context));
    }

    fn show_output_buttons(&self, ui: &mut Ui, context: &mut AppContext) {
        let scenario = &self.draft.document;
        let try_button = ui.add(widgets::create_primary_button("Try it"));
        if try_button.on_hover_text("With the teams of the Battle screen").clicked() {
            let settings = context.settings.get_match::<War>();
            let setup = settings.load_setup_with::<War>(scenario.clone(), &context.storage);
            if let Some(setup) = context.ok_or_report(setup) {
                Launch::from_setup(setup, [None, None]).open(context);
            }
        }
        let save_button = ui.button("Add to my scenarios");
        if save_button.on_hover_text("Save it, and select it on the Battle screen").clicked() {
            self.draft.save(context, |context: &mut AppContext, path| {
                context.trigger(SettingsChange::Scenario(GameKind::War, Origin::Path(path)));
            });
        }
        if ui.button(format!("{} as RON…", platform::EXPORT_VERB)).clicked() {
            context.trigger(ExportFile {
                name: scenario.suggest_file_name(),
                bytes: scenario.write().into(),
            });
        }
    }
}
