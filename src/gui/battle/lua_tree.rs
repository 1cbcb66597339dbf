//! A Lua value, such as a brain's `info`, as a tree.

use egui::text::LayoutJob;
use egui::{CollapsingHeader, Id, Label, RichText, TextFormat, TextStyle, Ui};

use crate::gui::theme;
use crate::scripting::LuaValue;

/// A table up to this size is shown on one line.
const MAX_INLINE_BYTES: usize = 1000;
/// A longer table is shown in collapsible chunks.
const CHUNK_LENGTH: usize = 50;

pub fn show_value(ui: &mut Ui, value: &LuaValue, id: Id) {
    let LuaValue::Table(fields) = value else { return };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    if fields.len() <= CHUNK_LENGTH {
        return show_fields(ui, fields, id);
    }
    for (index, chunk) in fields.chunks(CHUNK_LENGTH).enumerate() {
        let title = format!("{} to {}", chunk[0].0.as_key(), chunk[chunk.len() - 1].0.as_key());
        CollapsingHeader::new(RichText::new(title).monospace())
            .id_salt(id.with(index))
            .show(ui, |ui| show_fields(ui, chunk, id));
    }
}

fn show_fields(ui: &mut Ui, fields: &[(LuaValue, LuaValue)], id: Id) {
    let is_long = |value: &LuaValue| matches!(value, LuaValue::Table(inner) if value.estimated_bytes() > MAX_INLINE_BYTES || inner.len() > 4);
    for (key, value) in fields.iter().filter(|(_, value)| !is_long(value)) {
        let mut line = LayoutJob::default();
        let font = TextStyle::Monospace.resolve(ui.style());
        line.append(
            &format!("{} = ", key.as_key()),
            0.0,
            TextFormat::simple(font.clone(), theme::WEAK_TEXT),
        );
        line.append(&value.as_literal().to_string(), 0.0, TextFormat::simple(font, theme::TEXT));
        ui.add(Label::new(line).wrap().selectable(true));
    }
    for (key, value) in fields.iter().filter(|(_, value)| is_long(value)) {
        let name = key.as_key().to_string();
        let header = CollapsingHeader::new(RichText::new(&name).monospace())
            .id_salt(id.with(&name))
            .default_open(name == "env");
        header.show(ui, |ui| show_value(ui, value, id.with(&name)));
    }
}
