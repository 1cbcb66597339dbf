//! Lazily parsed JSON values with their spans in the file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json_lenient::value::RawValue;
use serde_json_lenient::{Deserializer, Error};

use super::DiagnosticCollector;
use crate::adventure::world::{Label, Span};

#[derive(Clone, Copy)]
pub struct Node<'s>(&'s str);

pub struct Object<'s> {
    pub node: Node<'s>,
    fields: BTreeMap<String, &'s RawValue>,
}

/// Real files have raw newlines and tabs inside their strings.
fn parse<'s, T: Deserialize<'s>>(text: &'s str) -> Result<T, Error> {
    let mut json =
        Deserializer::from_slice_with_options(text.as_bytes(), true, true, true, true, true);
    let value = T::deserialize(&mut json)?;
    json.end().map(|()| value)
}

impl<'s> Node<'s> {
    /// Parses the whole file, or reports a syntax error.
    pub fn parse_root(diagnostics: &mut DiagnosticCollector<'s>) -> Option<Self> {
        let text = &diagnostics.source.text;
        let error = match parse::<&RawValue>(text) {
            Ok(raw) => return Some(Self(raw.get())),
            Err(error) => error,
        };
        let offset = diagnostics.find_line(error.line()).0 + error.column().saturating_sub(1);
        let offset = text.floor_char_boundary(offset.min(text.trim_end().len().saturating_sub(1)));
        let full_message = error.to_string();
        let is_after_comma =
            text[..offset].trim_end().ends_with(',') && text[offset..].starts_with([']', '}']);
        let cause = match full_message.rsplit_once(" at line ") {
            _ if is_after_comma => "a comma must not follow the last entry",
            Some((cause, _)) => cause,
            None => &full_message,
        };
        diagnostics
            .report_error(&(offset..offset + 1), format_args!("this is not valid JSON: {cause}"));
        None
    }

    pub fn span(self, diagnostics: &DiagnosticCollector) -> Span {
        diagnostics.source.text.substr_range(self.0).expect("a node is part of its file").into()
    }

    fn require_type<T>(
        self,
        value: Option<T>,
        expected: &str,
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<T> {
        if value.is_none() {
            diagnostics.report_error(&self.span(diagnostics), format_args!("expected {expected}"));
        }
        value
    }

    pub fn parse_object(self, diagnostics: &mut DiagnosticCollector) -> Option<Object<'s>> {
        let object = parse(self.0).ok().map(|fields| Object { node: self, fields });
        self.require_type(object, "an object, in { }", diagnostics)
    }

    pub fn parse_list(self, diagnostics: &mut DiagnosticCollector) -> Vec<Self> {
        let list =
            self.require_type(parse::<Vec<&RawValue>>(self.0).ok(), "a list, in [ ]", diagnostics);
        list.into_iter().flatten().map(|raw| Self(raw.get())).collect()
    }

    /// For optional extension keys, whose value may have any type.
    pub fn as_text(self) -> Option<String> {
        parse(self.0).ok()
    }

    pub fn parse_text(self, diagnostics: &mut DiagnosticCollector) -> Option<String> {
        self.require_type(self.as_text(), "a string", diagnostics)
    }

    /// The schema asks only for a number, so `10.0` is as good as `10`.
    fn as_integer(self) -> Option<i64> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
        self.0
            .parse()
            .ok()
            .or_else(|| self.0.parse().ok().filter(is_exact).map(|it: f64| it as i64))
    }

    pub fn parse_points(self, diagnostics: &mut DiagnosticCollector) -> Option<i32> {
        if let Some(points) = self.as_text().and_then(|text| text.trim().parse().ok()) {
            diagnostics
                .report_warning(&self.span(diagnostics), "points must be a number, without quotes");
            return Some(points);
        }
        let points = self.as_integer().and_then(|number| number.try_into().ok());
        self.require_type(points, "an integer between -2147483648 and 2147483647", diagnostics)
    }

    pub fn parse_label(self, diagnostics: &mut DiagnosticCollector) -> Option<Label> {
        let label = match self.as_integer() {
            Some(number) => Some(Label::Number(number)),
            None => self.as_text().map(Label::Text),
        };
        self.require_type(label, "an id: an integer or a string", diagnostics)
    }
}

impl<'s> Object<'s> {
    /// Returns the value of the first of `keys`, the aliases of one field, that is present and not
    /// null.
    pub fn get(&self, keys: &[&str]) -> Option<Node<'s>> {
        keys.iter().find_map(|key| {
            let (_, raw) = self.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
            Some(Node(raw.get())).filter(|node| node.0 != "null")
        })
    }

    pub fn require_field(
        &self,
        keys: &[&str],
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<Node<'s>> {
        let node = self.get(keys);
        if node.is_none() {
            let start = self.node.span(diagnostics).start;
            let message = format_args!("`{}` is missing", keys.join("` or `"));
            diagnostics.report_error(&(start..start + 1), message);
        }
        node
    }

    /// The entries of a list, which counts as empty if it is absent.
    pub fn parse_list(
        &self,
        keys: &[&str],
        diagnostics: &mut DiagnosticCollector,
    ) -> Vec<Node<'s>> {
        self.get(keys).map(|list| list.parse_list(diagnostics)).unwrap_or_default()
    }

    /// Maps each object in a list through `read`.
    pub fn map_objects<T>(
        &self,
        keys: &[&str],
        diagnostics: &mut DiagnosticCollector,
        mut read: impl FnMut(&Self, &mut DiagnosticCollector) -> Option<T>,
    ) -> Vec<T> {
        let entries = self.parse_list(keys, diagnostics).into_iter();
        entries.filter_map(|entry| read(&entry.parse_object(diagnostics)?, diagnostics)).collect()
    }

    pub fn parse_text(
        &self,
        keys: &[&str],
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<String> {
        self.get(keys)?.parse_text(diagnostics)
    }
}
