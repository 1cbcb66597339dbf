//! Parses STAG's actions file, in XML or in the older JSON.

use roxmltree::{Document, Error, ParsingOptions};

use super::dot::Name;
use super::node::{Node, Object};
use super::{DiagnosticCollector, Syntax};
use crate::adventure::world::Span;
use crate::common::Severity;

pub struct RawAction {
    pub triggers: Vec<Name>,
    pub subjects: Vec<Name>,
    pub consumed: Vec<Name>,
    pub produced: Vec<Name>,
    pub narration: String,
    pub span: Span,
}

impl RawAction {
    fn new(span: Span, narration: String, list: impl FnMut(&str) -> Vec<Name>) -> Self {
        let [triggers, subjects, consumed, produced] =
            ["triggers", "subjects", "consumed", "produced"].map(list);
        Self { triggers, subjects, consumed, produced, narration, span }
    }
}

pub fn parse_actions(diagnostics: &mut DiagnosticCollector) -> Option<Vec<RawAction>> {
    if diagnostics.source.detect_syntax() == Syntax::Json {
        parse_json_actions(diagnostics)
    } else {
        parse_xml_actions(diagnostics)
    }
}

fn parse_json_actions(diagnostics: &mut DiagnosticCollector) -> Option<Vec<RawAction>> {
    let root = Node::parse_root(diagnostics)?.parse_object(diagnostics)?;
    root.require_field(&["actions"], diagnostics)?;
    Some(root.map_objects(&["actions"], diagnostics, |action: &Object, diagnostics| {
        let narration = action.parse_text(&["narration"], diagnostics).unwrap_or_default();
        Some(RawAction::new(action.node.span(diagnostics), narration, |key| {
            let entries = action.parse_list(&[key], diagnostics).into_iter();
            let to_name = |it: Node| {
                Some(Name { text: it.parse_text(diagnostics)?, span: it.span(diagnostics) })
            };
            entries.filter_map(to_name).collect()
        }))
    }))
}

type Element<'a> = roxmltree::Node<'a, 'a>;

fn list_children<'a>(parent: Element<'a>, tag: &str) -> impl Iterator<Item = Element<'a>> {
    parent.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(tag))
}

fn collect_text(element: Element) -> String {
    let text_nodes = element.descendants().filter(Element::is_text).filter_map(|node| node.text());
    text_nodes.collect::<String>().trim().to_owned()
}

fn parse_xml_actions(diagnostics: &mut DiagnosticCollector) -> Option<Vec<RawAction>> {
    let options =
        ParsingOptions { attributes_limit: 64, namespaces_limit: 64, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&diagnostics.source.text, options);
    let document = document.map_err(|error| report_xml_error(&error, diagnostics)).ok()?;
    let root = document.root_element();
    let actions = list_children(root, "action").map(|action| {
        let narration = list_children(action, "narration").map(collect_text).collect();
        RawAction::new(action.range(), narration, |tag| {
            let entries = list_children(action, tag).flat_map(|list| list.children());
            let to_name = |entry: Element| Name { text: collect_text(entry), span: entry.range() };
            entries
                .filter(Element::is_element)
                .map(to_name)
                .filter(|it| !it.text.is_empty())
                .collect()
        })
    });
    let actions: Vec<RawAction> = actions.collect();
    let known = ["triggers", "subjects", "consumed", "produced", "narration"];
    let parts =
        list_children(root, "action").flat_map(|it| it.children()).map(|it| (it, &known[..]));
    for (element, known) in root.children().map(|it| (it, &["action"][..])).chain(parts) {
        let tag = element.tag_name().name();
        if element.is_element() && !known.iter().any(|it| it.eq_ignore_ascii_case(tag)) {
            let unknown = ("action element", tag, &element.range());
            diagnostics.report_unknown(Severity::Warning, unknown, known.iter().copied());
        }
    }
    Some(actions)
}

fn report_xml_error(error: &Error, diagnostics: &mut DiagnosticCollector) {
    let position = error.pos();
    let (start, rest) = diagnostics.find_line(position.row as usize);
    let column: usize = rest.chars().take(position.col as usize - 1).map(char::len_utf8).sum();
    let offset = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            diagnostics.source.text.trim_end().len().saturating_sub(1)
        }
        _ => start + column,
    };
    let cause = error.to_string().replace(&format!(" at {position}"), "");
    diagnostics.report_error(&(offset..offset + 1), format_args!("this is not valid XML: {cause}"));
}
