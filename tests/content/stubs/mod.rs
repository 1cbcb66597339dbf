//! Parses a game's `stubs.lua`, to generate its reference and to compare it with the real API.
//!
//! Empty lines separate the file into blocks. A block is a `-- # Heading`, or a description and one
//! class, alias, function or global. A class without a description is omitted from the reference.

mod conform;
mod reference;

pub use conform::assert_stubs_match_api;
pub use reference::generate_reference;

/// A field, a parameter, a result or a value of an alias.
#[derive(Default)]
struct Member {
    name: &'static str,
    is_optional: bool,
    type_name: &'static str,
    description: &'static str,
}

#[derive(Default)]
struct Block {
    heading: Option<&'static str>,
    description: Vec<&'static str>,
    class: Option<&'static str>,
    parents: Vec<&'static str>,
    fields: Vec<Member>,
    alias: Option<&'static str>,
    /// The alternatives of an alias.
    values: Vec<Member>,
    function: Option<&'static str>,
    parameters: Vec<Member>,
    results: Vec<&'static str>,
    global: Option<&'static str>,
    /// The type of a global.
    type_name: Option<&'static str>,
}

fn parse_stubs(stubs: &'static str) -> Vec<Block> {
    let mut blocks = vec![Block::default()];
    for line in stubs.lines() {
        match line {
            "" => blocks.push(Block::default()),
            _ => blocks.last_mut().unwrap().parse_line(line),
        }
    }
    blocks
}

/// A type ends at the first space that follows no comma.
fn split_type(text: &str) -> (&str, &str) {
    let end = text.match_indices(' ').find(|&(index, _)| !text[..index].ends_with(','));
    end.map_or((text, ""), |(index, _)| (&text[..index], &text[index + 1..]))
}

fn parse_member(text: &'static str) -> Member {
    let (name, rest) = text.split_once(' ').expect("a name and a type");
    let (type_name, description) = split_type(rest);
    Member {
        name: name.trim_end_matches('?'),
        is_optional: name.ends_with('?'),
        type_name,
        description,
    }
}

impl Block {
    fn parse_line(&mut self, line: &'static str) {
        let (tag, rest) = line.split_once(' ').unwrap_or((line, ""));
        match tag {
            "--" => self.heading = rest.strip_prefix("# ").or(self.heading),
            "---@class" => {
                let mut names = rest.split([':', ',']).map(str::trim);
                (self.class, self.parents) = (names.next(), names.collect());
                self.type_name = self.class;
            }
            "---@field" => self.fields.push(parse_member(rest)),
            "---@alias" => {
                let (name, type_name) = rest.split_once(' ').unwrap_or((rest, ""));
                self.alias = Some(name);
                self.values.extend(
                    (!type_name.is_empty()).then(|| Member { type_name, ..Member::default() }),
                );
            }
            "---|" => {
                let (type_name, description) = rest.split_once(" # ").unwrap_or((rest, ""));
                self.values.push(Member { type_name, description, ..Member::default() });
            }
            "---@param" => self.parameters.push(parse_member(rest)),
            "---@return" => self.results.push(split_type(rest).0),
            "---@type" => self.type_name = Some(rest),
            "function" => self.function = rest.split('(').next(),
            _ if tag.starts_with("---@") => {}
            _ if let Some(description) = line.strip_prefix("---") => {
                self.description.push(description)
            }
            _ => self.global = Some(tag),
        }
    }
}
