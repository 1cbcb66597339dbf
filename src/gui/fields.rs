//! Input fields for a seed and for a duration.

use egui::{DragValue, TextEdit, Ui};

use super::theme;
use crate::session::generate_seed;

/// Shows a field and a button that draws a new seed. Returns the seed if it has changed.
///
/// A `DragValue` would round a large seed.
pub fn show_seed_field(ui: &mut Ui, seed: u64) -> Option<u64> {
    let id = ui.id().with("seed");
    // While the field has the focus, it keeps what was typed even if that is not a seed.
    let typed_text = ui.data(|data| data.get_temp::<String>(id));
    let mut text = (typed_text.filter(|_| ui.memory(|memory| memory.has_focus(id))))
        .unwrap_or_else(|| seed.to_string());
    let parse = |text: &str| text.trim().parse().ok();
    let is_invalid = !text.is_empty() && parse(&text).is_none();
    let field = TextEdit::singleline(&mut text).id(id).desired_width(90.0);
    let response = ui.add(field.text_color_opt(is_invalid.then_some(theme::ERROR)));
    let typed_seed = parse(&text).filter(|_| response.changed());
    ui.data_mut(|data| data.insert_temp(id, text));
    if is_invalid {
        response.show_tooltip_text(format!("A seed is a whole number from 0 to {}.", u64::MAX));
    }
    if ui.button("New seed").clicked() { Some(generate_seed()) } else { typed_seed }
}

/// A field for a number of seconds, which also accepts `1:30` and `2 min`.
pub fn create_seconds_field(seconds: &mut u32) -> DragValue<'_> {
    DragValue::new(seconds).suffix(" s").custom_parser(parse_seconds)
}

fn parse_seconds(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" | "s" | "sec" | "seconds" => 1.0,
        "m" | "min" | "minutes" => 60.0,
        "h" | "hours" => 3600.0,
        _ => return None,
    };
    let add_part = |total: f64, part: &str| Some(60.0 * total + part.trim().parse::<f64>().ok()?);
    Some(unit * number.split(':').try_fold(0.0, add_part)?)
}

#[cfg(test)]
mod tests {
    use super::parse_seconds;

    #[test]
    fn durations_parse_with_colons_or_units() {
        let inputs = ["90", " 90 s", "1:30", "1.5 MIN", "0:01:30", "1:", "abc", ""];
        let expected =
            [Some(90.0), Some(90.0), Some(90.0), Some(90.0), Some(90.0), None, None, None];
        assert_eq!(inputs.map(parse_seconds), expected);
    }
}
