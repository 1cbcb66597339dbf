//! Editing a JSON adventure with forms.

use std::path::Path;

use bevy::prelude::*;
use egui::{CentralPanel, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::{Mode, ModeSystems, OpenAdventure, forms, show_toolbar};
use crate::adventure::draft::Draft;
use crate::common::Diagnostic;
use crate::gui::context::AppContext;
use crate::gui::job::AsyncMemo;
use crate::gui::notification::Notification;
use crate::gui::platform::{self, ExportFile};
use crate::gui::schedule::{RootUi, UiPass};
use crate::gui::storage::{DraftEvent, DraftFormat, EditorDraft, ItemKind};
use crate::gui::{theme, widgets};

const EXPORT_NAME: &str = "adventure.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Page {
    #[default]
    StartRoom,
    Game,
    Room(i64),
    Item(i64),
}

#[derive(Resource, Default)]
struct AdventureEditor {
    draft: EditorDraft<Draft>,
    page: Page,
    diagnostics: AsyncMemo<Draft, Vec<Diagnostic>>,
    /// Increases when a description or an exit is added or removed, which moves the text fields.
    layout_generation: u64,
}

impl DraftFormat for Draft {
    const FILE_NAME: &str = "adventure-draft.json";
    const ITEM_KIND: ItemKind = ItemKind::Adventure;

    fn create_default() -> Self {
        default()
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        serde_json::from_str(text).map_err(|error| Diagnostic::new(path.display(), error))
    }

    fn serialize(&self) -> String {
        self.to_json()
    }

    fn suggest_file_name(&self) -> String {
        EXPORT_NAME.into()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<AdventureEditor>()
        .add_observer(open_adventure)
        .add_observer(handle_draft_event)
        .add_systems(UiPass, show_editor.run_if(in_state(Mode::Edit)).in_set(ModeSystems));
}

fn open_adventure(event: On<OpenAdventure>, editor: Res<AdventureEditor>, mut context: AppContext) {
    if event.mode != Mode::Edit {
        return;
    }
    let own_directory = context.storage.get_directory(Draft::ITEM_KIND);
    let own_path = event.path.as_deref().filter(|path| path.starts_with(own_directory));
    // A copy of a draft may not be playable yet.
    let own_draft = own_path.and_then(|path| {
        let text = platform::read_text(path, crate::adventure::MAX_FILE_BYTES).ok()?;
        Draft::parse(path, &text).ok().filter(|draft| draft.serialize() == text)
    });
    match (own_draft, &event.sources[..]) {
        (Some(draft), _) => editor.draft.request_replacement(&mut context, draft, own_path),
        (_, [source]) if let Some(draft) = context.ok_or_report(Draft::open(source)) => {
            editor.draft.request_replacement(&mut context, draft, None);
            context.notify("The editor keeps rooms, exits, items and points, and drops anything else that a file holds.");
        }
        (_, [_] | []) => {}
        (_, [first, ..]) => context
            .report_error(&first.name, "is a STAG adventure, and the editor edits only JSON ones"),
    }
}

fn handle_draft_event(event: On<DraftEvent<Draft>>, mut editor: ResMut<AdventureEditor>) {
    editor.draft.handle_event(&event);
    if let DraftEvent::Replaced(..) = *event {
        editor.page = Page::StartRoom;
    }
}

fn show_editor(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<AdventureEditor>,
    mut context: AppContext,
) {
    editor.draft.load(&mut context);
    if editor.page == Page::StartRoom {
        editor.page = Page::Room(editor.draft.document.start);
    }
    show_toolbar(&mut root, &mut context, Mode::Edit, |ui, context| {
        editor.show_buttons(ui, context)
    });
    let scroll_area = || ScrollArea::vertical().auto_shrink(false);
    (Panel::left("contents").frame(theme::panel_frame()).default_size(210.0))
        .show(&mut root, |ui| scroll_area().show(ui, |ui| editor.show_contents(ui)));
    (Panel::right("adventure diagnostics").frame(theme::panel_frame()).default_size(250.0))
        .show(&mut root, |ui| scroll_area().show(ui, |ui| editor.show_diagnostics(ui)));
    (CentralPanel::default().frame(theme::panel_frame().fill(theme::SURFACE).inner_margin(14)))
        .show(&mut root, |ui| scroll_area().show(ui, |ui| editor.show_page(ui)));
    editor.draft.store(&mut context);
}

impl AdventureEditor {
    fn show_buttons(&mut self, ui: &mut Ui, context: &mut AppContext) {
        if ui.button("New").clicked() {
            self.draft.request_replacement(context, Draft::default(), None);
        }
        self.draft.show_undo_buttons(ui);
        ui.separator();
        let document = &self.draft.document;
        if ui.add(widgets::create_primary_button("Try it")).clicked() {
            context.trigger(Notification::Dismiss);
            let sources = vec![document.to_source(EXPORT_NAME)];
            context.trigger(OpenAdventure { mode: Mode::Play, sources, path: None });
        }
        if ui.button("Add to my adventures").clicked() {
            self.draft.save(context, |_: &mut AppContext, _| {});
        }
        if ui.button(format!("{} as JSON…", platform::EXPORT_VERB)).clicked() {
            match document.check(EXPORT_NAME).into_iter().find(Diagnostic::is_error) {
                Some(error) => context.report_error("fix this error first", &error.message),
                None => context.trigger(ExportFile {
                    name: EXPORT_NAME.into(),
                    bytes: document.to_json().into(),
                }),
            }
        }
    }

    fn show_diagnostics(&mut self, ui: &mut Ui) {
        widgets::show_caption(ui, "Problems");
        let diagnostics = self.diagnostics.get(ui.ctx(), &self.draft.document, || {
            let document = self.draft.document.clone();
            move || document.check(EXPORT_NAME)
        });
        if diagnostics.is_some_and(Vec::is_empty) {
            ui.colored_label(theme::SUCCESS, "None.");
        }
        for diagnostic in diagnostics.into_iter().flatten() {
            let colour = if diagnostic.is_error() { theme::ERROR } else { theme::ACCENT };
            ui.colored_label(colour, &diagnostic.message);
            for detail in [&diagnostic.note, &diagnostic.hint].into_iter().flatten() {
                ui.label(RichText::new(detail).small().weak());
            }
        }
    }

    fn show_page(&mut self, ui: &mut Ui) {
        // egui keeps a text field's undo history under its ID.
        let id_salt = (self.draft.generation(), self.layout_generation, self.page);
        let draft = &mut self.draft.document;
        let count_fields = |draft: &Draft| -> usize {
            draft.rooms.iter().map(|room| room.descs.len() + room.exits.len()).sum()
        };
        let field_count = count_fields(draft);
        ui.push_id(id_salt, |ui| match self.page {
            Page::Room(id) if let Some(index) = draft.rooms.iter().position(|it| it.id == id) => {
                forms::show_room_form(ui, draft, index);
            }
            Page::Item(id) if let Some(index) = draft.items.iter().position(|it| it.id == id) => {
                forms::show_item_form(ui, draft, index);
            }
            _ => {
                widgets::show_heading(ui, "The game");
                widgets::show_labelled_row(ui, "Starts in", |ui| {
                    forms::show_room_menu(ui, "start", &draft.rooms, &mut draft.start);
                });
                widgets::show_caption(ui, "Winning message");
                ui.add(
                    TextEdit::multiline(&mut draft.winning_message).desired_width(f32::INFINITY),
                );
            }
        });
        self.layout_generation += u64::from(count_fields(draft) != field_count);
    }

    fn show_contents(&mut self, ui: &mut Ui) {
        let draft = &mut self.draft.document;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.selectable_value(&mut self.page, Page::Game, "The game");
        widgets::show_caption(ui, "Rooms");
        widgets::show_rows(ui, &draft.rooms, |ui, room| {
            ui.selectable_value(&mut self.page, Page::Room(room.id), forms::format_room_name(room));
        });
        // A new room or item may get the ID of one that was removed.
        if ui.button("Add a room").clicked() {
            self.page = Page::Room(draft.add_room());
            self.layout_generation += 1;
        }
        widgets::show_caption(ui, "Items");
        widgets::show_rows(ui, &draft.items, |ui, item| {
            ui.selectable_value(&mut self.page, Page::Item(item.id), &item.name);
        });
        if ui.button("Add an item").clicked() {
            let room_id = if let Page::Room(id) = self.page { id } else { draft.start };
            self.page = Page::Item(draft.add_item(room_id));
            self.layout_generation += 1;
        }
    }
}
