//! The DOT parser either agrees with Graphviz or reports an error with the line.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wozcraft::adventure::{Adventure, Source};

use crate::support::{build_proptest_config, load_world, run_graphviz};

/// The statements of `subgraph paths`, and each path as its two endpoints.
const PATH_CASES: &[(&str, &str)] = &[
    ("a -> b, c; b -> c; b, c -> a", "ab ac ba bc ca"),
    ("a -> {b -> c}", "ab ac bc"),
    ("{a -> b} -> c", "ab ac bc"),
    ("a -> b -> {c {d}} -> a", "ab bc bd ca da"),
    ("a -> SubGraph s {b; c}", "ab ac"),
    ("subgraph s {a} subgraph s {b} -> c", "ac bc"),
    ("subgraph t {subgraph s {a}} d -> subgraph s {b}", "db"),
    ("subgraph s {a} -> subgraph s {b}", "aa ab ba bb"),
    ("a:p:n -> b:\"s\", c:e [color=red][x=1; y=-.5,]", "ab ac"),
    ("\"\" + \"a\" -> <b> /* -> c */ // -> d\n# c -> d\n", "ab"),
    ("a->b a->b EDGE [dir=none] x = y", "ab"),
];

/// The statements of `subgraph artefacts`, and each item as `name=description`.
const ITEM_CASES: &[(&str, &str)] = &[
    ("x, y [description=both]", "x=both y=both"),
    ("x; NODE [description=default] y; z [description=own] x", "x= y=default z=own"),
    ("{node [description=inner] x} y", "x=inner y="),
    ("x; x [description=later]", "x=later"),
    ("subgraph tools {x [description=nested]} {y} [description=ignored]", "x=nested y="),
    ("-1.5 .5 7. é_2", "-1.5= .5= 7.= é_2="),
    ("\"magic-wand\" [description=\"a\" + <b> + \"c\\\nd\\\"\"]", "magic-wand=abcd\""),
    ("\"node\":p [description=<<b>x</b>>] edge [description=e]", "node=<b>x</b>"),
];

/// Statements, part of the error message, and whether the file still loads.
const ERROR_CASES: &[(&str, &str, bool)] = &[
    ("magic-wand", "write \"magic-wand\"", false),
    ("room-1", "write \"room-1\"", false),
    ("x -wand", "write \"-wand\"", false),
    ("x, {y}", "a name after `,`", false),
    ("x:p:n:q", "expected a name", false),
    ("x:p = y", "expected a name", false),
    ("\"x\" + y", "after `+`", false),
    ("node; x", "after keyword `node`", false),
    ("2nd_key", "write \"2nd_key\"", true),
    ("st.ives", "write \"st.ives\"", true),
    ("x [description=Graph]", "is a keyword", true),
    ("x [Description=y]", "case-sensitive", true),
    ("x;; y", "unexpected separator", true),
    ("x\u{a0}y", "U+00A0", true),
    ("a -- b", "paths are directed", true),
    ("x -> y", "an edge declares no entity", true),
    ("x [description=p] x [description=q]", "earlier entity", true),
    ("} } subgraph c1 { e subgraph artefacts {", "Graphviz merges", true),
];

/// A file with the locations `a` to `d`. `items` is on line 2 and `paths` on line 3.
fn build_file(items: &str, paths: &str) -> String {
    let locations = "subgraph c1 {a} subgraph c2 {b} subgraph c3 {c} subgraph c4 {d";
    format!(
        "strict DiGraph {{ subgraph locations {{ {locations} subgraph artefacts {{\n\
         {items} }} }} }} subgraph paths {{\n{paths} }} }}"
    )
}

/// The paths and the items of `text`, or `None` if loading it reports an error.
fn load_graph(text: &str) -> Option<[BTreeSet<String>; 2]> {
    let Adventure { world, diagnostics } = Adventure::load(&[Source::new("a.dot", text)]).ok()?;
    let paths = world
        .rooms()
        .flat_map(|(_, room)| room.exits.iter().map(|exit| format!("{}{}", room.name, exit.name)));
    let items = world.things().map(|(_, item)| format!("{}={}", item.name, item.description));
    (!diagnostics.iter().any(|diagnostic| diagnostic.is_error()))
        .then(|| [paths.collect(), items.collect()])
}

/// As [`load_graph`], by Graphviz. `None` if it prints an error or a warning.
fn load_graph_with_graphviz(text: &str) -> Option<[BTreeSet<String>; 2]> {
    let program = r#"BEG_G {
            graph_t items = isSubg(isSubg(isSubg($G, "locations"), "c4"), "artefacts");
        }
        E [tail.name == "[a-d]" && head.name == "[a-d]"] {
            printf("path %s%s\n", tail.name, head.name)
        }
        N [isSubnode(items, $)] {
            printf("item %s=%s\n", name, hasAttr($, "description") ? aget($, "description") : "")
        }"#;
    let stdout = run_graphviz("gvpr", program, text)?;
    Some(["path ", "item "].map(|prefix| {
        stdout.lines().filter_map(|line| line.strip_prefix(prefix)).map(String::from).collect()
    }))
}

fn split_set(words: &str) -> BTreeSet<String> {
    words.split(' ').map(String::from).collect()
}

#[test]
fn edge_statements_give_the_expected_paths() {
    for (statements, expected) in PATH_CASES {
        let [paths, _] = load_graph(&build_file("", statements)).expect(statements);
        assert_eq!(paths, split_set(expected), "{statements}");
    }
}

#[test]
fn node_statements_give_the_expected_items() {
    for (statements, expected) in ITEM_CASES {
        let [_, items] = load_graph(&build_file(statements, "")).expect(statements);
        assert_eq!(items, split_set(expected), "{statements}");
    }
}

#[test]
fn invalid_or_misleading_syntax_is_an_error_with_the_line() {
    for &(statements, expected, is_recoverable) in ERROR_CASES {
        let result = Adventure::load(&[Source::new("a.dot", &build_file(statements, ""))]);
        assert_eq!(result.is_ok(), is_recoverable, "{statements}");
        let diagnostics = result.map_or_else(|errors| errors.0, |adventure| adventure.diagnostics);
        let error = diagnostics.iter().find(|error| error.message.contains(expected));
        assert!(
            error.is_some_and(|error| error.is_error() && error.line == Some(2)),
            "{statements}"
        );
    }
}

#[test]
fn reopened_and_connected_subgraphs_keep_their_entities() {
    let text = "digraph {
        subgraph locations { subgraph c1 {a} -> subgraph c2 {b} }
        subgraph locations { subgraph c1 { subgraph artefacts {x} } subgraph c3 {c} }
        x [description=outside]; y [description=unused] }";
    assert_eq!(load_graph(text), Some([split_set("ab"), split_set("x=outside")]));
    let sources = [Source::new("a.dot", text)];
    assert_eq!(load_world(&sources).rooms().count(), 3);
    let mut diagnostics = Adventure::load(&sources).unwrap().diagnostics.into_iter();
    assert!(
        diagnostics
            .any(|it| it.format_headline() == "a.dot:4: `y` is ignored: it is in no location")
    );
}

#[test]
fn a_shared_description_has_a_size_limit() {
    let nodes: String = (0..1000).map(|index| format!("x{index} ")).collect();
    let items = format!("node [description=\"{}\"] {nodes}", "y".repeat(100_000));
    let errors = Adventure::load(&[Source::new("a.dot", &build_file(&items, ""))]).unwrap_err();
    assert!(errors.0[0].message.contains("too much data"));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_agrees_on_the_listed_cases() {
    let path_files = PATH_CASES.iter().map(|(statements, _)| build_file("", statements));
    let item_files = ITEM_CASES.iter().map(|(statements, _)| build_file(statements, ""));
    for text in path_files.chain(item_files) {
        assert_eq!(load_graph(&text), load_graph_with_graphviz(&text), "{text}");
    }
}

/// Random statements over `names`. About one in four has a fragment that is likely to be invalid.
fn generate_statements(
    names: &'static [&'static str],
    operators: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let terminators = &[
        " ",
        " ",
        ";",
        ";",
        " [description=p] ",
        " [description=\"q\"+<r>][k=1];",
        "/* a */",
        " node [description=n] ",
        " edge [description=e];",
        " k=v ",
    ][..];
    let build_statements = move |operand: BoxedStrategy<String>| {
        let tail = vec((select(operators), operand.clone()), 0..3);
        vec((operand, tail, select(terminators)), 1..4).prop_map(|statements| {
            let mut text = String::new();
            for (first, tail, terminator) in statements {
                text += &first;
                text.extend(tail.iter().flat_map(|(operator, operand)| [*operator, operand]));
                text += terminator;
            }
            text
        })
    };
    let node_list = vec(select(names), 1..3).prop_map(|names| names.join(", "));
    let operand = node_list.prop_recursive(2, 6, 2, move |operand| {
        (select(&["", "subgraph ", "subgraph s ", "SUBGRAPH t "][..]), build_statements(operand))
            .prop_map(|(header, body)| format!("{header}{{{body}}}"))
    });
    let fragment =
        select(&["-", ",", ";", ":", "+", "=", "--", ".", "1", "node", "\"", "[", "<"][..]);
    let insertion = proptest::option::weighted(0.25, (any::<prop::sample::Index>(), fragment));
    (build_statements(operand.boxed()), insertion).prop_map(|(mut text, insertion)| {
        if let Some((index, fragment)) = insertion {
            text.insert_str(index.index(text.len()), fragment);
        }
        text
    })
}

proptest! {
    #![proptest_config(build_proptest_config())]

    #[test]
    #[ignore = "needs Graphviz"]
    fn graphviz_agrees_on_random_paths(
        statements in generate_statements(&["a", "b", "\"c\"", "<d>", "a:p", "b:p:n"], &["->"]),
    ) {
        let text = build_file("", &statements);
        prop_assert_eq!(load_graph(&text), load_graph_with_graphviz(&text));
    }

    #[test]
    #[ignore = "needs Graphviz"]
    fn graphviz_agrees_on_random_items_that_load(
        statements in generate_statements(&["x", "y", "\"z\"", "<w>", "v:p", "-1", "u", "t"], &[" "]),
    ) {
        let text = build_file(&statements, "");
        if let Some(graph) = load_graph(&text) {
            prop_assert_eq!(Some(graph), load_graph_with_graphviz(&text));
        }
    }
}
