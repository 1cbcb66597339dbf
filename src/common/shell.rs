//! Command lines that a user can paste into a shell.

use std::fmt::Write;

/// Joins `arguments`, quoted for this platform's shells.
pub fn join_arguments<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    if cfg!(windows) {
        arguments.into_iter().map(quote_for_windows).collect::<Vec<_>>().join(" ")
    } else {
        // Only a NUL cannot be quoted, and no path has one.
        shlex::try_join(arguments).unwrap_or_default()
    }
}

/// Quotes `argument` for both cmd.exe and PowerShell, which have only double quotes in common. No
/// quoting serves both for a backtick, `$(`, `${` or `$$`: those work in cmd.exe only.
pub fn quote_for_windows(argument: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./\\:=+".contains(character);
    if !argument.is_empty() && argument.chars().all(is_plain) {
        return argument.to_owned();
    }
    // A backslash would escape a quote after it. Only paths have one, and a slash is equivalent.
    if !argument.contains(['$', '%']) {
        let stem = argument.trim_end_matches('\\');
        return format!("\"{stem}{}\"", if stem == argument { "" } else { "/" });
    }
    // Both shells expand variables inside quotes, but not if a quote separates the sigil from the
    // name. PowerShell joins quoted and unquoted parts only if the first part is unquoted.
    let characters: Vec<char> = argument.replace('\\', "/").chars().collect();
    let mut quoted = String::from(if is_plain(characters[0]) { "" } else { "./" });
    for run in characters.chunk_by(|a, b| is_plain(*a) == is_plain(*b)) {
        let quote = if is_plain(run[0]) { "" } else { "\"" };
        _ = write!(quoted, "{quote}{}{quote}", String::from_iter(run));
    }
    quoted
}
