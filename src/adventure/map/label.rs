//! Labels of any length that Graphviz can parse and lay out.

/// Graphviz 2.43 rejects a quoted string of 16,384 bytes or more, but not a concatenation.
const MAX_STRING_BYTES: usize = 4096;
const MIN_WRAP_COLUMNS: usize = 80;

/// Returns a DOT expression that displays `text`, wrapped into lines.
pub fn format_label(text: &str) -> String {
    // Graphviz limits both the width of a node and its line count, so a long label is kept square.
    let wrapped = textwrap::fill(text, MIN_WRAP_COLUMNS.max(text.len().isqrt()));
    let (mut expression, mut string_start) = (String::from('"'), 0);
    for character in wrapped.chars() {
        if expression.len() - string_start >= MAX_STRING_BYTES {
            expression += "\" +\n        \"";
            string_start = expression.len();
        }
        match character {
            '\\' | '"' => expression.extend(['\\', character]),
            '&' => expression += "&amp;",
            '\n' => expression += "\\n",
            _ => expression.push(character),
        }
    }
    expression + "\""
}
