//! Warnings for likely bugs that raise no error.

use super::tokens::{Token, tokenize};
use super::{Api, Source};
use crate::common::Diagnostic;

const MAX_WARNINGS: usize = 10;

/// Warnings for the statements of `source` that are only a call to one of `actions`.
pub fn find_unused_actions(source: &Source, actions: &[&str]) -> Vec<Diagnostic> {
    let tokens = tokenize(&source.text);
    let is_redefined = |name: &str| {
        tokens.windows(2).any(|pair| match (pair[0].0, pair[1].0) {
            (Token::Word("function" | "local"), Token::Word(word)) => word == name,
            (Token::Word(word), Token::Symbol('=' | ',' | ')')) => word == name,
            _ => false,
        })
    };
    let actions: Vec<_> = actions.iter().filter(|name| !is_redefined(name)).collect();
    let warnings = tokens.array_windows().filter_map(|[(before, _), (token, span), (after, _)]| {
        let Token::Word(name) = token else { return None };
        let is_call = matches!(after, Token::Symbol('(') | Token::Text(_));
        (is_call && actions.contains(&name) && can_end_statement(*before)).then(|| {
            Diagnostic::new(&source.file, format!("this `{name}` does nothing"))
                .into_warning()
                .with_span(&source.text, span.clone())
                .with_hint(format!("a brain acts by returning its action: `return {name}(...)`"))
        })
    });
    warnings.take(MAX_WARNINGS).collect()
}

/// Warnings for `return n` where `return "n"` was meant, which returns nil.
pub fn find_unquoted_strings<A: Api>(source: &Source) -> Vec<Diagnostic> {
    let tokens = tokenize(&source.text);
    let warnings =
        A::INTERNED_STRINGS.iter().filter(|word| !A::ACTIONS.contains(word)).filter_map(|&word| {
            let mut uses =
                tokens.array_windows().filter(|[_, (token, _), _]| *token == Token::Word(word));
            let [_, (_, span), _] = uses.clone().next()?;
            let is_returned = uses.all(|[(before, _), _, (after, _)]| {
                *before == Token::Word("return")
                    && matches!(after, Token::Word("end" | "else" | "elseif"))
            });
            is_returned.then(|| {
                Diagnostic::new(
                    &source.file,
                    format!("`{word}` has no value here, so this returns nil"),
                )
                .into_warning()
                .with_span(&source.text, span.clone())
                .with_hint(format!("a string needs quotes: `return \"{word}\"`"))
            })
        });
    warnings.take(MAX_WARNINGS).collect()
}

fn can_end_statement(token: Token) -> bool {
    match token {
        Token::Word(word) => {
            !["return", "and", "or", "not", "if", "elseif", "while", "until", "in"].contains(&word)
        }
        Token::Text(_) => true,
        Token::Symbol(symbol) => ")]};".contains(symbol),
    }
}
