//! Hints for a file that does not compile.

use super::tokens::{Token, tokenize};

/// A marker at the start of a file that is not Lua source, in lower case, and the file's format.
const FILE_SIGNATURES: [(&str, &str); 9] = [
    ("<!doctype", "a saved web page (HTML)"),
    ("<html", "a saved web page (HTML)"),
    ("<!--", "a saved web page (HTML)"),
    ("mime-version:", "a saved web page (MHTML)"),
    ("<?xml", "an XML document"),
    ("{\\rtf", "a rich text (RTF) document"),
    ("%pdf-", "a PDF document"),
    ("pk\u{3}\u{4}", "a Word document or a zip archive"),
    ("\u{1b}lua", "compiled Lua"),
];

/// Characters that word processors, web pages and PDF viewers substitute, with their names and the
/// text to type instead.
const PASTED_CHARACTERS: [(&str, &str, &str); 24] = [
    ("“”„‟″«»", "a curly quote", "straight quotes, as in \"n\""),
    ("‘’‚′´", "a curly quote", "straight quotes, as in 'n'"),
    ("–", "an en dash", "`-` for a minus, or `--` for a comment"),
    ("—―", "an em dash", "`-` for a minus, or `--` for a comment"),
    ("−", "a typographic minus sign", "`-`"),
    ("‐‑‒", "a typographic hyphen", "`-`"),
    ("…", "an ellipsis", "`...`"),
    ("×∗", "a multiplication sign", "`*`"),
    ("÷∕⁄", "a division sign", "`/`"),
    ("≠", "a not-equal sign", "`~=`"),
    ("≤", "a less-or-equal sign", "`<=`"),
    ("≥", "a greater-or-equal sign", "`>=`"),
    ("˜∼", "a typographic tilde", "`~`"),
    ("ﬁ", "a ligature", "`fi`"),
    ("ﬂ", "a ligature", "`fl`"),
    ("ﬀ", "a ligature", "`ff`"),
    ("\u{a0}\u{202f}", "a no-break space", "an ordinary space"),
    ("\u{200b}", "a zero-width space", ""),
    ("\u{200c}\u{200d}\u{2060}", "a zero-width joiner or non-joiner", ""),
    ("\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}", "a text direction mark", ""),
    ("\u{feff}", "a byte order mark", ""),
    ("\u{ad}", "a soft hyphen", ""),
    ("\u{fffd}", "bytes that are not UTF-8", "ASCII text, and save the file as UTF-8"),
    ("\0", "a zero byte", "the text into a file that is saved as UTF-8, not UTF-16"),
];

/// Syntax of other languages and tools, and the hint for a line that contains it.
const FOREIGN_SYNTAX_HINTS: [(&[&str], &str); 7] = [
    (&["```"], "this is a Markdown code fence: delete the line"),
    (&["<<<<<<<", "=======", ">>>>>>>"], "this is a merge conflict marker: resolve the conflict"),
    (
        &["&lt;", "&gt;", "&amp;", "&quot;", "&nbsp;", "&#"],
        "this is an HTML escape from a web page: type the character itself",
    ),
    (&["!="], "\"not equal\" is `~=`"),
    (&["&&", "||", "!"], "write `and`, `or` and `not`"),
    (&["+=", "-=", "*=", "/=", "++"], "write it out, as in `count = count + 1`"),
    (&["//", "/*"], "a comment starts with `--`"),
];

/// The hint for the compiler's `message` about line `line_number` of `source`.
pub fn find_syntax_hint(message: &str, source: &str, line_number: u32) -> Option<String> {
    if let Some((_, name)) = message.split_once("attempt to assign to const variable '") {
        return Some(describe_constant(name.trim_end_matches('\''), source));
    }
    if !message.contains(" near ") && !message.starts_with("unexpected symbol") {
        return None;
    }
    let line = source.lines().nth(line_number.checked_sub(1)? as usize).unwrap_or_default();
    let is_in_line = |pattern: &&str| line.contains(pattern);
    describe_file_format(source).or_else(|| describe_pasted_character(line)).or_else(|| {
        let (_, hint) =
            FOREIGN_SYNTAX_HINTS.iter().find(|(patterns, _)| patterns.iter().any(is_in_line))?;
        Some((*hint).to_owned())
    })
}

fn describe_file_format(source: &str) -> Option<String> {
    let start: String = source.trim_start().chars().take(20).collect::<String>().to_lowercase();
    let (_, format) = FILE_SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature))?;
    Some(format!("this file is {format}, not Lua source: save or download the code as plain text"))
}

/// Describes the first character outside strings and comments that is not valid in Lua.
fn describe_pasted_character(line: &str) -> Option<String> {
    let character = tokenize(line).into_iter().find_map(|(token, _)| match token {
        Token::Symbol(symbol) if !symbol.is_ascii_graphic() => Some(symbol),
        _ => None,
    })?;
    let entry = PASTED_CHARACTERS.iter().find(|(characters, ..)| characters.contains(character));
    let (name, replacement) = match entry {
        Some(&(_, name, replacement)) => (name, replacement),
        None if character.is_whitespace() => ("a typographic space", "an ordinary space"),
        None if ('！'..='～').contains(&character) => ("a full-width character", "the ASCII one"),
        None if character.is_alphanumeric() => ("a non-ASCII letter", "only A to Z in names"),
        None => ("a character that is not part of Lua", ""),
    };
    let fix =
        if replacement.is_empty() { "delete it".into() } else { format!("type {replacement}") };
    Some(format!("the line has {name} (U+{:04X}): {fix}", u32::from(character)))
}

fn describe_constant(name: &str, source: &str) -> String {
    let declares_loop_variable = |[(first, _), (second, _)]: &[(Token, _); 2]| {
        [*first, *second] == [Token::Word("for"), Token::Word(name)]
    };
    if tokenize(source).array_windows().any(declares_loop_variable) {
        format!(
            "loop variables are read-only in Lua 5.5: change a copy (`local {name} = {name}`), \
             or use a `while` loop"
        )
    } else {
        format!("`{name}` is read-only, because it is declared `<const>` or `<close>`")
    }
}
