//! Generates the Markdown API reference from the stubs.

use wozcraft::engine::Game;
use wozcraft::team::bundled;

use super::{Block, parse_stubs};

pub fn generate_reference<G: Game>() -> String {
    let blocks = parse_stubs(bundled::get_stubs::<G>());
    let is_shown = |block: &&Block| block.heading.is_some() || !block.description.is_empty();
    blocks.iter().filter(is_shown).map(|block| format_section(block) + "\n").collect()
}

fn format_code_cell(code: &str) -> String {
    format!("`{}`", code.replace('|', "\\|"))
}

fn format_section(block: &Block) -> String {
    if let Some(heading) = block.heading {
        return format!("## {heading}\n");
    }
    let mut text = format!("### `{}`\n\n", format_title(block));
    text += &block.description.join(" ");
    if !block.parents.is_empty() {
        text += &format!(" It has the fields of `{}`.", block.parents.join("` and `"));
    }
    text += "\n";
    let fields = block.fields.iter().filter(|field| !field.name.starts_with('['));
    let rows = fields.map(|field| {
        let type_name = format_code_cell(&format!(
            "{}{}",
            field.type_name,
            if field.is_optional { "?" } else { "" }
        ));
        format!("| `{}` | {type_name} | {} |\n", field.name, field.description)
    });
    if !block.fields.is_empty() {
        text +=
            &format!("\n| Field | Type | Meaning |\n|---|---|---|\n{}", String::from_iter(rows));
    }
    if let [_, _, ..] = block.values[..] {
        text += "\n| Value | Meaning |\n|---|---|\n";
        let rows = block.values.iter();
        text.extend(rows.map(|value| {
            format!("| {} | {} |\n", format_code_cell(value.type_name), value.description)
        }));
    }
    text
}

fn format_title(block: &Block) -> String {
    match (block.function, block.global, block.alias, &block.values[..]) {
        (Some(function), ..) => {
            let parameters = block.parameters.iter().map(|parameter| {
                format!("{}{}", parameter.name, if parameter.is_optional { "?" } else { "" })
            });
            let arrow = if block.results.is_empty() { "" } else { " -> " };
            let (parameters, results) = (Vec::from_iter(parameters), &block.results);
            format!("{function}({}){arrow}{}", parameters.join(", "), results.join(", "))
        }
        (_, Some(global), ..) => global.to_owned(),
        (_, _, Some(alias), [only]) => format!("{alias} = {}", only.type_name),
        _ => block
            .alias
            .or(block.class)
            .expect("a described block declares a class or an alias")
            .to_owned(),
    }
}
