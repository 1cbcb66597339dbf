//! A Lua text field that marks diagnostics on their lines, and indents.

use egui::text::{CCursor, CCursorRange};
use egui::widgets::text_edit::{TextEditOutput, TextEditState};
use egui::{Align, Event, Id, InputState, Key, Modifiers, Rect, ScrollArea, TextBuffer, Ui};
use egui_code_editor::{CodeEditor, Syntax};

use crate::common::Diagnostic;
use crate::gui::theme;

const INDENT: &str = "  ";

pub struct CodeField<'a> {
    /// egui keeps the cursor and the undo history under it.
    pub id: Id,
    pub markers: &'a [&'a Diagnostic],
    /// The line to scroll to, and to put the cursor on.
    pub target_line: Option<u32>,
    pub is_read_only: bool,
}

impl CodeField<'_> {
    /// Returns whether `text` was edited.
    pub fn show(&self, ui: &mut Ui, text: &mut String) -> bool {
        let frame = egui::Frame::new().fill(theme::BACKGROUND).corner_radius(5).inner_margin(4);
        let scroll_area = ScrollArea::vertical().id_salt(self.id).auto_shrink(false);
        let row_count = (ui.available_height() / 15.5) as usize;
        frame
            .show(ui, |ui| scroll_area.show(ui, |ui| self.show_editor(ui, text, row_count)).inner)
            .inner
    }

    fn show_editor(&self, ui: &mut Ui, text: &mut String, row_count: usize) -> bool {
        // `CodeEditor` chooses its text field's ID, so that is known only from the last pass.
        let field_id = ui.data(|data| data.get_temp::<Id>(self.id)).filter(|_| !self.is_read_only);
        let is_indented = field_id.is_some_and(|id| handle_tab_key(ui, id, text));
        let mut editor = CodeEditor::default()
            .id_source(self.id.value().to_string())
            .with_theme(theme::CODE)
            .with_fontsize(13.0)
            .with_rows(row_count.saturating_sub(1))
            .vscroll(false)
            .with_clickable_links(false);
        let (mut output, _) = match self.is_read_only {
            true => editor.show(ui, &mut text.as_str(), &Syntax::lua()),
            false => editor.show(ui, text, &Syntax::lua()),
        };
        ui.data_mut(|data| data.insert_temp(self.id, output.response.id));
        for diagnostic in self.markers {
            let colour = if diagnostic.is_error() { theme::ERROR } else { theme::ACCENT };
            if let Some(rect) = diagnostic.line.and_then(|line| get_line_rect(ui, &output, line)) {
                ui.painter().rect_filled(rect, 0, colour.gamma_multiply(0.2));
                ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, colour);
            }
        }
        let is_edited = output.response.changed() && !self.is_read_only;
        let is_only_enter = |input: &InputState| {
            input.key_pressed(Key::Enter)
                && input.events.iter().all(|it| !matches!(it, Event::Text(_)))
        };
        if let Some(line) = self.target_line {
            let earlier_lines = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
            if let Some(rect) = get_line_rect(ui, &output, line) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
            output.response.request_focus();
            move_cursor(ui, &mut output, earlier_lines.map(|line| line.chars().count()).sum());
        } else if is_edited && ui.input(is_only_enter) {
            indent_new_line(ui, &mut output, text);
        }
        scroll_to_cursor(ui, &output);
        is_edited || is_indented
    }
}

/// With a selection, Tab indents the selected lines, which egui would replace. Shift+Tab removes
/// one level. Returns whether `text` has changed.
fn handle_tab_key(ui: &Ui, id: Id, text: &mut String) -> bool {
    let Some(mut state) = TextEditState::load(ui.ctx(), id) else { return false };
    let Some(range) = state.cursor.char_range().filter(|_| ui.memory(|it| it.has_focus(id))) else {
        return false;
    };
    let is_outdent = ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Tab));
    if !is_outdent && !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)) {
        return false;
    }
    if range.is_empty() && !is_outdent {
        ui.input_mut(|input| input.events.push(Event::Text(INDENT.into())));
        return false;
    }
    // Otherwise Undo would also revert what was typed just before.
    let mut undoer = state.undoer();
    undoer.add_undo(&(range, text.clone()));
    state.set_undoer(undoer);
    let selection =
        range.sorted_cursors().map(|cursor| text.byte_index_from_char_index(cursor.index).into());
    let [start, end] = indent_lines(text, selection, is_outdent)
        .map(|index| CCursor::new(text[..index].chars().count()));
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ui.ctx(), id);
    true
}

/// Changes the indentation of each line that the byte range `selection` touches, and returns the
/// selection in the new text.
fn indent_lines(text: &mut String, [start, end]: [usize; 2], is_outdent: bool) -> [usize; 2] {
    let block_start = text[..start].rfind('\n').map_or(0, |index| index + 1);
    // A selection that ends at the start of a line does not include that line.
    let last_index = if end > start && text[..end].ends_with('\n') { end - 1 } else { end };
    let block_end = text[last_index..].find('\n').map_or(text.len(), |index| last_index + index);
    let lines = text[block_start..block_end].split('\n').map(|line| match is_outdent {
        true => [INDENT, " ", "\t"]
            .iter()
            .find_map(|it| line.strip_prefix(it))
            .unwrap_or(line)
            .to_owned(),
        false if line.is_empty() => String::new(),
        false => format!("{INDENT}{line}"),
    });
    let block = lines.collect::<Vec<_>>().join("\n");
    text.replace_range(block_start..block_end, &block);
    let new_end = (end + block_start + block.len()).saturating_sub(block_end).max(block_start);
    [if start == end { new_end } else { block_start }, new_end]
}

/// The field's own scroll request reaches only the horizontal scroll area inside `CodeEditor`.
fn scroll_to_cursor(ui: &Ui, output: &TextEditOutput) {
    let is_typing = |event: &Event| {
        matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_))
    };
    if let Some(range) = output.cursor_range
        && output.response.has_focus()
        && ui.input(|input| input.events.iter().any(is_typing))
    {
        let cursor_rect = output.galley.pos_from_cursor(range.primary);
        ui.scroll_to_rect(cursor_rect.translate(output.galley_pos.to_vec2()), None);
    }
}

fn get_line_rect(ui: &Ui, output: &TextEditOutput, line: u32) -> Option<Rect> {
    let row =
        output.galley.rows.get(line.checked_sub(1)? as usize).or(output.galley.rows.last())?;
    let y_range = row.rect().translate(output.galley_pos.to_vec2()).y_range();
    Some(Rect::from_x_y_ranges(ui.clip_rect().x_range(), y_range))
}

fn move_cursor(ui: &Ui, output: &mut TextEditOutput, char_index: usize) {
    output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(char_index))));
    output.state.clone().store(ui.ctx(), output.response.id);
}

/// Gives the line that was just started the indentation of the previous one.
fn indent_new_line(ui: &Ui, output: &mut TextEditOutput, text: &mut String) {
    let Some(char_index) = output.cursor_range.map(|range| range.primary.index) else { return };
    let byte_index: usize = text.byte_index_from_char_index(char_index).into();
    let Some(preceding_text) = text[..byte_index].strip_suffix('\n') else { return };
    let previous_line = preceding_text.rsplit('\n').next().unwrap_or_default();
    let indent: String = previous_line.chars().take_while(|c| matches!(c, ' ' | '\t')).collect();
    text.insert_str(byte_index, &indent);
    move_cursor(ui, output, usize::from(char_index) + indent.len());
}
