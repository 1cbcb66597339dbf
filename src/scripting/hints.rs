//! Hints for the most common runtime errors.

use super::syntax_hints::find_syntax_hint;
use super::tokens::{Token, tokenize};
use super::{Api, Fault, FaultKind, Source};
use crate::common::text;

const UNAVAILABLE_GLOBALS: [&str; 8] =
    ["io", "os", "debug", "warn", "load", "loadfile", "dofile", "collectgarbage"];

/// A substring of an error message, and its hint.
const MESSAGE_HINTS: [(&str, &str); 7] = [
    (
        "'end' expected",
        "each `function`, `if`, `for` and `while` needs its `end`; `elseif` is one word",
    ),
    ("'then' expected near '='", "compare with `==`"),
    (
        "(for iterator",
        "loop over a list with `in ipairs(list)`, and over fields with `in pairs(fields)`",
    ),
    ("on bad self", "call it with `.` and not `:`"),
    ("attempt to concatenate", "`..` joins only strings and numbers; `print(a, b)` shows anything"),
    (
        "direction expected, got nil",
        "a direction is a string in quotes, such as \"e\"; `toward` may give nil",
    ),
    ("no integer representation", "divide with // or round with math.floor"),
];

/// Functions of older versions of Lua and of LuaJIT, and what to write in Lua 5.5.
const REMOVED_FUNCTIONS: [(&str, &str); 22] = [
    ("bit", "use the operators `&`, `|`, `~`, `<<` and `>>`"),
    ("bit32", "use the operators `&`, `|`, `~`, `<<` and `>>`"),
    ("gcinfo", "brains cannot measure memory"),
    ("getfenv", "use `_ENV`"),
    ("setfenv", "declare a local `_ENV`"),
    ("loadstring", "brains do not have its replacement `load` either: write a function"),
    ("module", "return a table from the module's file"),
    ("newproxy", "use an empty table with a metatable"),
    ("unpack", "write `table.unpack`"),
    ("math.atan2", "write `math.atan(y, x)`"),
    ("math.cosh", "write `(math.exp(x) + math.exp(-x)) / 2`"),
    ("math.sinh", "write `(math.exp(x) - math.exp(-x)) / 2`"),
    ("math.tanh", "write `1 - 2 / (math.exp(2 * x) + 1)`"),
    ("math.log10", "write `math.log(x, 10)`"),
    ("math.mod", "write `a % b`, or `math.fmod(a, b)`"),
    ("math.pow", "write `x ^ y`"),
    ("string.gfind", "write `string.gmatch`"),
    ("table.foreach", "write `for key, value in pairs(t) do`"),
    ("table.foreachi", "write `for index, value in ipairs(t) do`"),
    ("table.getn", "write `#t`"),
    ("table.setn", "delete the call: `#t` is always up to date"),
    ("table.maxn", "write `#t`, or loop over `pairs(t)` if the list has holes"),
];

/// `globals` are the names that every brain has, such as `print` and `math.floor`.
pub fn find_hint<A: Api>(fault: &Fault, source: &Source, globals: &[String]) -> Option<String> {
    if fault.kind == FaultKind::Budget {
        return Some(
            "look for a loop that never ends, or spread the work over several calls".into(),
        );
    }
    let message = fault.message.as_str();
    if let Some(hint) = fault.line.and_then(|line| find_syntax_hint(message, &source.text, line)) {
        return Some(hint);
    }
    let line = fault.line.and_then(|line| source.text.lines().nth(line.checked_sub(1)? as usize));
    let line = line.unwrap_or_default();
    let source_tokens =
        || tokenize(&source.text).into_iter().map(|(token, _)| token).collect::<Vec<_>>();
    let message_hint =
        || MESSAGE_HINTS.iter().find(|(part, _)| message.contains(part)).map(|(_, hint)| *hint);
    let return_hint = || {
        let before = source.text.lines().take(fault.line?.saturating_sub(1) as usize);
        let previous =
            before.filter_map(|line| tokenize(line).first().map(|(token, _)| *token)).last()?;
        (message.contains("' expected")
            && !message.contains("<eof>")
            && previous == Token::Word("return"))
        .then_some("nothing may follow a `return` in its block: move this line above it")
    };
    let is_about_nil = ["a nil value", "got nil", "nil with", "with nil", "two nil"]
        .iter()
        .any(|part| message.contains(part));
    let default_hint =
        "something here is nil: look for a misspelt name, or a field that is not set";
    parse_nil_name(message)
        .and_then(|(name_kind, name)| match name_kind {
            _ if let Some(hint) = describe_removed_function(name_kind, name, &source_tokens()) => {
                Some(hint)
            }
            "global" => Some(describe_nil_global::<A>(name, message, &source_tokens(), globals)),
            _ => describe_nil_variable::<A>(name_kind, name, &source_tokens(), globals),
        })
        .or_else(|| is_about_nil.then(|| find_misspelled_field::<A>(line, &source_tokens()))?)
        .or_else(|| {
            return_hint()
                .or_else(message_hint)
                .or(is_about_nil.then_some(default_hint))
                .map(str::to_owned)
        })
}

/// The kind and the name in `a nil value (field 'x')`.
fn parse_nil_name(message: &str) -> Option<(&str, &str)> {
    let (name_kind, name) = message.split_once("a nil value (")?.1.split_once(" '")?;
    Some((name_kind, name.strip_suffix("')")?))
}

/// The hint for a nil `name` that an older Lua has, also through an alias: `local pow = math.pow`.
fn describe_removed_function(name_kind: &str, name: &str, source: &[Token]) -> Option<String> {
    use Token::{Symbol, Word};

    let contains = |part: &[Token]| source.windows(part.len()).any(|window| window == part);
    let is_defined =
        ["local", "function"].iter().any(|keyword| contains(&[Word(keyword), Word(name)]));
    let (function, fix) = REMOVED_FUNCTIONS.iter().find(|(function, _)| {
        let path = match function.split_once('.') {
            Some((library, field)) => vec![Word(library), Symbol('.'), Word(field)],
            None => vec![Word(function)],
        };
        match name_kind {
            "global" => *function == name && !is_defined,
            "field" => function.ends_with(&format!(".{name}")) && contains(&path),
            "method" => function.strip_prefix("string.") == Some(name),
            _ => {
                let is_alias = contains(&[&[Word(name), Symbol('=')], &path[..]].concat());
                is_alias || path.len() > 1 && path.ends_with(&[Word(name)]) && contains(&path)
            }
        }
    })?;
    Some(format!("`{function}` is from Lua 5.1 or 5.2, and is not in Lua 5.5: {fix}"))
}

/// The words of `source` other than `name`.
fn list_other_names<'s>(name: &'s str, source: &[Token<'s>]) -> impl Iterator<Item = &'s str> {
    source.iter().filter_map(move |token| match token {
        Token::Word(word) if *word != name => Some(*word),
        _ => None,
    })
}

fn describe_nil_global<A: Api>(
    name: &str,
    message: &str,
    source: &[Token],
    globals: &[String],
) -> String {
    let is_definition = |pair: &[Token; 2]| matches!(*pair, [Token::Word("local" | "function"), Token::Word(word)] if word == name);
    let suggestion = || {
        let is_called = message.contains("attempt to call");
        let known_names = globals.iter().map(String::as_str).chain(list_other_names(name, source));
        (A::find_synonym_hint(name).map(str::to_owned))
            .or_else(|| suggest_library_function(name, globals).filter(|_| is_called))
            .or_else(|| text::suggest_correction(name, known_names))
    };
    match name {
        "info" => "`info` is the brain's parameter: use it inside `function(info)`".into(),
        "package" => {
            "brains do not have `package`: require(\"lib.util\") finds lib/util.lua without it"
                .into()
        }
        _ if UNAVAILABLE_GLOBALS.contains(&name) => format!("brains do not have `{name}`"),
        _ if !source.array_windows().any(is_definition)
            && let Some(suggestion) = suggestion() =>
        {
            suggestion
        }
        _ => format!("`{name}` has no value here: define it above the line that uses it"),
    }
}

/// `name_kind` is the term in Lua's message: local, upvalue, field or method.
fn describe_nil_variable<A: Api>(
    name_kind: &str,
    name: &str,
    source: &[Token],
    globals: &[String],
) -> Option<String> {
    match name_kind {
        _ if let Some(reason) = A::find_nil_hint(name) => Some(reason.into()),
        "local" | "upvalue" => {
            A::find_nil_hint(find_assigned_field(name, source)?).map(str::to_owned)
        }
        _ if let Some(reason) = A::find_synonym_hint(name) => Some(reason.into()),
        _ if A::INTERNED_STRINGS.contains(&name) => None,
        _ => {
            let functions = globals.iter().filter_map(|path| Some(path.split_once('.')?.1));
            let known_names =
                A::INTERNED_STRINGS.iter().copied().chain(list_other_names(name, source));
            text::suggest_correction(
                name,
                known_names.chain(functions.filter(|function| *function != name)),
            )
        }
    }
}

/// The hint for `floor`, which is `math.floor`.
fn suggest_library_function(name: &str, globals: &[String]) -> Option<String> {
    let has_name = |global: &&String| global.split_once('.').is_some_and(|(_, last)| last == name);
    let mut candidates: Vec<_> =
        globals.iter().filter(has_name).map(|path| format!("`{path}`")).collect();
    candidates.sort();
    (!candidates.is_empty()).then(|| format!("it is {}", candidates.join(" or ")))
}

/// The last field in `name = a.b.c`, or as Lua calls it, `?` in `name = a.b[c]`.
fn find_assigned_field<'s>(name: &str, source: &[Token<'s>]) -> Option<&'s str> {
    let index =
        source.array_windows().position(|pair| *pair == [Token::Word(name), Token::Symbol('=')])?;
    let (mut field, mut rest) = (None, source.get(index + 3..)?);
    while let [Token::Symbol('.'), Token::Word(word), after @ ..] = rest {
        (field, rest) = (Some(*word), after);
    }
    if rest.first() == Some(&Token::Symbol('[')) { Some("?") } else { field }
}

/// Lua's message does not always name the nil value. This finds a field in `line` that resembles
/// one of the game's, and that the brain never sets.
fn find_misspelled_field<A: Api>(line: &str, source: &[Token]) -> Option<String> {
    const MAX_TOKENS: usize = 100;
    let is_set =
        |name| source.array_windows().any(|pair| *pair == [Token::Word(name), Token::Symbol('=')]);
    tokenize(line).array_windows().take(MAX_TOKENS).find_map(|[(dot, _), (field, _)]| {
        match (*dot, *field) {
            (Token::Symbol('.'), Token::Word(name))
                if let Some(reason) = A::find_synonym_hint(name).filter(|_| !is_set(name)) =>
            {
                Some(reason.into())
            }
            (Token::Symbol('.'), Token::Word(name))
                if name.len() > 3 && !A::INTERNED_STRINGS.contains(&name) =>
            {
                let nearest = text::find_nearest_word(name, A::INTERNED_STRINGS.iter().copied())
                    .filter(|_| !is_set(name))?;
                Some(format!("did you mean `{nearest}`, and not `{name}`?"))
            }
            _ => None,
        }
    })
}
