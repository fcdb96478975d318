//! The library's modules import downwards only.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// From the bottom up. A module may import those of its own layer and of the layers before it.
const LAYERS: &[&[&str]] = &[
    &["math", "runtime", "simd"],
    &["error", "names", "encoding"],
    &["notation"],
    &["puzzle"],
    &["catalog", "definition", "cube3", "sequence"],
    &["group", "costs"],
    &["goal", "format"],
    &["draw", "input", "scan"],
    &["storage"],
    &["search"],
    &["pruning"],
    &["phase", "reduction", "insertion", "steps"],
    &["solve"],
    &["blind", "cases", "check"],
    &["scramble"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

/// Returns a file's code, without its comments and its unit tests.
fn code(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n").split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// Returns the first name of the path that `text` starts with, or of each path in its braces.
fn first_names(text: &str) -> Vec<&str> {
    if !text.starts_with('{') {
        return vec![first_word(text)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        match c {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(c, '{' | ',') {
            names.push(first_word(&text[at + 1..]));
        }
    }
    names
}

/// Returns the names that code takes from the crate's root, which is `depth` modules above it.
fn root_names(code: &str, depth: usize) -> Vec<&str> {
    let roots = ["crate::".into(), "super::".repeat(depth)];
    roots.iter().flat_map(|root| code.split(root.as_str()).skip(1)).flat_map(first_names).collect()
}

/// Returns the module of each name that `lib.rs` exports.
fn exports(lib: &str) -> HashMap<&str, &str> {
    let paths = lib.split("pub use ").skip(1).filter_map(|path| path.split_once("::"));
    let names = paths
        .flat_map(|(module, rest)| first_names(rest).into_iter().map(move |name| (name, module)));
    names.filter(|(name, _)| !name.is_empty()).collect()
}

/// Adds the upward imports in a file or folder of `module`, `depth` modules below the root.
fn check(
    path: &Path,
    module: &str,
    depth: usize,
    exports: &HashMap<&str, &str>,
    found: &mut Vec<String>,
) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap().map(Result::unwrap) {
            let depth = depth + usize::from(entry.file_name() != "mod.rs");
            check(&entry.path(), module, depth, exports, found);
        }
    } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
        let code = code(&fs::read_to_string(path).unwrap());
        for name in root_names(&code, depth) {
            let source = exports.get(name).copied().unwrap_or(name);
            if layer(source) > layer(module) {
                found.push(format!("{} imports {name} from {source}", path.display()));
            }
        }
    }
}

#[test]
fn modules_import_downwards_only() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = code(&fs::read_to_string(src.join("lib.rs")).unwrap());
    let (exports, mut found) = (exports(&lib), Vec::new());
    for path in fs::read_dir(&src).unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" && !module.starts_with('.') {
            assert!(layer(module).is_some(), "give the module {module} a place in LAYERS");
            check(&path, module, 1, &exports, &mut found);
        }
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn imports_are_found_however_they_are_written() {
    let text = "// crate::no\nuse crate::{Solver, goal::{a, b}};\nuse super::super::draw::Scene;\n\
                use super::sibling;\nfn f() { crate::phase::run() }\n\
                #[cfg(test)]\nmod tests {\nuse crate::no;";
    assert_eq!(root_names(&code(text), 2), ["Solver", "goal", "phase", "draw"]);
    assert_eq!(exports("pub use solve::{\n    Method, Solver,\n};")["Solver"], "solve");
}
