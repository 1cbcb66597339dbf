//! Playing: a transcript, a prompt, the inventory and the map.

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;
use egui::text::{CCursor, CCursorRange};
use egui::{CentralPanel, Key, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::{Mode, ModeSystems, OpenAdventure, map, show_toolbar};
use crate::adventure::map::Layout;
use crate::adventure::{
    Adventure, Game, MAX_FILE_BYTES, MAX_LINE_BYTES, Parsing, SOLO_PLAYER, SaveStore,
    SaveStoreError, Source, Status, bundled,
};
use crate::common::Diagnostics;
use crate::gui::context::AppContext;
use crate::gui::schedule::{RootUi, UiPass};
use crate::gui::storage::ItemKind;
use crate::gui::{platform, theme, widgets};

const MAX_TRANSCRIPT_LENGTH: usize = 300;
const DEFAULT_SAVE_NAME: &str = "quicksave";

#[derive(Resource)]
struct PlaySession {
    sources: Vec<Source>,
    game: Game,
    /// Each command, and its reply.
    transcript: VecDeque<(String, String)>,
    line: String,
    /// How many commands back the prompt's history is.
    history_offset: usize,
    status: Option<Status>,
    layout: Option<Layout>,
    has_moved: bool,
}

/// The saves of one adventure, in a directory of their own.
struct DirectorySaveStore(PathBuf);

impl DirectorySaveStore {
    /// Existing saves have file names of this form.
    fn get_path(&self, name: &str) -> PathBuf {
        let stem = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' });
        self.0.join(stem.collect::<String>() + ".json")
    }
}

impl SaveStore for DirectorySaveStore {
    fn store(&mut self, name: Option<&str>, text: &str) -> Result<String, SaveStoreError> {
        let name = name.unwrap_or(DEFAULT_SAVE_NAME);
        platform::write_file(&self.get_path(name), text.as_bytes())
            .map_err(SaveStoreError::Unwritable)?;
        Ok(name.into())
    }

    fn load(&mut self, name: Option<&str>) -> Result<Source, SaveStoreError> {
        let name = name.unwrap_or(DEFAULT_SAVE_NAME);
        if !platform::exists(&self.get_path(name)) {
            return Err(SaveStoreError::NotFound { name: name.into() });
        }
        let text = platform::read_text(&self.get_path(name), MAX_FILE_BYTES)
            .map_err(SaveStoreError::Unreadable)?;
        Ok(Source::new(name, &text))
    }
}

pub fn plugin(app: &mut App) {
    let start_default = |mut context: AppContext| {
        PlaySession::start(&mut context, bundled::ADVENTURES[0].sources())
    };
    let systems = (start_default.run_if(not(resource_exists::<PlaySession>)), show_session).chain();
    app.add_observer(|event: On<OpenAdventure>, mut context: AppContext| {
        if event.mode == Mode::Play {
            PlaySession::start(&mut context, event.sources.clone());
        }
    })
    .add_systems(UiPass, systems.run_if(in_state(Mode::Play)).in_set(ModeSystems));
}

fn show_session(
    mut root: ResMut<RootUi>,
    mut session: ResMut<PlaySession>,
    mut context: AppContext,
) {
    show_toolbar(&mut root, &mut context, Mode::Play, |ui, context| {
        if ui.button("Start again").clicked() {
            PlaySession::start(context, session.sources.clone());
        }
    });
    session.show(&mut root);
}

impl PlaySession {
    /// Replaces the current session, if the adventure loads.
    fn start(context: &mut AppContext, sources: Vec<Source>) {
        let Some(Adventure { world, diagnostics }) =
            context.ok_or_report(Adventure::load(&sources))
        else {
            return;
        };
        context.ok_or_report(Diagnostics(diagnostics).into_result(()));
        let saves_directory = context.storage.get_directory(ItemKind::Saves);
        let save_store = DirectorySaveStore(
            saves_directory.join(format!("{:016x}", world.compute_fingerprint())),
        );
        let game = Game::new(world, Parsing::Lenient, save_store);
        let (transcript, line, history_offset, status, layout, has_moved) = default();
        let mut session =
            Self { sources, game, transcript, line, history_offset, status, layout, has_moved };
        session.execute_line("look");
        context.commands.insert_resource(session);
    }

    fn execute_line(&mut self, line: &str) {
        if self.transcript.len() == MAX_TRANSCRIPT_LENGTH {
            self.transcript.pop_front();
        }
        self.transcript
            .push_back((line.to_owned(), self.game.execute_line(SOLO_PLAYER, line).text));
        (self.status, self.layout) =
            (self.game.get_status(SOLO_PLAYER), self.game.build_layout(SOLO_PLAYER));
        (self.history_offset, self.has_moved) = (0, true);
    }

    fn show(&mut self, ui: &mut Ui) {
        let has_moved = std::mem::take(&mut self.has_moved);
        let map_panel = Panel::right("adventure map")
            .frame(theme::panel_frame())
            .default_size(ui.available_width() * 0.42)
            .min_size(260.0);
        map_panel.show(ui, |ui| {
            if let Some(status) = &self.status {
                let goal = if status.winning_score > 0 {
                    format!(" of {}", status.winning_score)
                } else {
                    String::new()
                };
                ui.label(format!(
                    "Score {}{goal}, turn {}{}",
                    status.score,
                    status.turns,
                    if status.won { ". You have won." } else { "" }
                ));
                widgets::show_caption(ui, "Inventory");
                let inventory = if status.inventory.is_empty() {
                    "Nothing.".into()
                } else {
                    status.inventory.join(", ")
                };
                ScrollArea::vertical()
                    .id_salt("inventory")
                    .max_height(90.0)
                    .show(ui, |ui| ui.label(inventory));
            }
            widgets::show_caption(ui, "Map");
            self.layout.iter().for_each(|layout| map::show_map(ui, layout, has_moved));
        });
        Panel::bottom("prompt").frame(theme::panel_frame()).show(ui, |ui| self.show_prompt(ui));
        CentralPanel::default()
            .frame(theme::panel_frame().fill(theme::BACKGROUND).inner_margin(16))
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                    for (command, reply) in &self.transcript {
                        ui.label(
                            RichText::new(format!("> {command}"))
                                .color(theme::ACCENT)
                                .monospace()
                                .size(14.0),
                        );
                        // The reply to `map` is drawn with characters.
                        ui.add(
                            egui::Label::new(RichText::new(reply).monospace().size(14.0))
                                .selectable(true),
                        );
                        ui.add_space(8.0);
                    }
                    if has_moved {
                        ui.scroll_to_cursor(Some(egui::Align::Max));
                    }
                });
            });
    }

    fn show_prompt(&mut self, ui: &mut Ui) {
        let [is_up_pressed, is_down_pressed, is_tab_pressed] =
            [Key::ArrowUp, Key::ArrowDown, Key::Tab]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        if is_up_pressed || is_down_pressed {
            self.history_offset = (self.history_offset + usize::from(is_up_pressed))
                .saturating_sub(is_down_pressed.into())
                .min(self.transcript.len());
            self.line = self
                .transcript
                .get(self.transcript.len() - self.history_offset)
                .map(|(command, _)| command.clone())
                .unwrap_or_default();
        } else if is_tab_pressed
            && let (start, completions) = self.game.complete_line(SOLO_PLAYER, &self.line)
            && let Some(completion) = completions.first()
        {
            self.line.replace_range(start.., completion);
        }
        let field = TextEdit::singleline(&mut self.line)
            .hint_text("Type a command, or help")
            .char_limit(MAX_LINE_BYTES)
            .lock_focus(true);
        let mut output = field
            .font(egui::FontId::proportional(17.0))
            .desired_width(f32::INFINITY)
            .return_key(None)
            .show(ui);
        if ui.input(|input| input.key_pressed(Key::Enter)) && !self.line.trim().is_empty() {
            let line = std::mem::take(&mut self.line);
            self.execute_line(&line);
            ui.ctx().request_repaint();
        }
        if ui.memory(|memory| memory.focused().is_none())
            && !ui.input(|input| input.pointer.any_down())
        {
            output.response.request_focus();
        }
        if is_up_pressed || is_down_pressed || is_tab_pressed {
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            output.state.store(ui.ctx(), output.response.id);
        }
    }
}
