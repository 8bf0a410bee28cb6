//! The dependencies between the crate's top-level modules, read from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type ImportGraph = BTreeMap<String, BTreeSet<String>>;

/// The code of a file or of a whole directory, without comments.
fn read_code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| read_code(&entry.unwrap().path())).collect();
    }
    fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The first segment of each path in the use tree at the start of `text`.
fn list_first_segments(text: &str) -> Vec<&str> {
    let segment_at = |start: usize| {
        let rest = text[start..].trim_start();
        &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())]
    };
    let (mut segments, mut depth) = (vec![segment_at(0)], 0);
    for (index, c) in text.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (depth, c) {
            (..=0, _) => break,
            (1, '{' | ',') => segments.push(segment_at(index + 1)),
            _ => {}
        }
    }
    segments.retain(|segment| !segment.is_empty());
    segments
}

/// A name that `root` re-exports counts as the module that defines it.
fn build_import_graph(root: &str, modules: &BTreeMap<String, String>) -> ImportGraph {
    let mut owners: BTreeMap<&str, &str> = modules.keys().map(|name| (&**name, &**name)).collect();
    for (module, tree) in root.split("pub use ").skip(1).filter_map(|export| export.split_once("::")) {
        owners.extend(list_first_segments(tree).into_iter().map(|name| (name, module)));
    }
    let list_imports = |(module, code): (&String, &String)| {
        let imported = code.split("crate::").skip(1).flat_map(list_first_segments).filter_map(|name| owners.get(name));
        (module.clone(), imported.map(ToString::to_string).filter(|owner| owner != module).collect())
    };
    modules.iter().map(list_imports).collect()
}

fn list_cyclic_modules(graph: &ImportGraph) -> Vec<&str> {
    let reaches_itself = |start: &&String| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = pending.pop() {
            pending.extend(graph.get(module).into_iter().flatten().filter(|next| reached.insert(*next)));
        }
        reached.contains(start)
    };
    graph.keys().filter(reaches_itself).map(String::as_str).collect()
}

#[test]
fn top_level_modules_have_no_import_cycle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path());
    let mut modules: BTreeMap<_, _> =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), read_code(&path))).collect();
    let root = modules.remove("lib").unwrap();
    let graph = build_import_graph(&root, &modules);
    assert!(graph["pipeline"].contains("stages"), "{graph:#?}");
    let cyclic = list_cyclic_modules(&graph);
    assert!(cyclic.is_empty(), "import cycle among {cyclic:?}: {graph:#?}");
}

#[test]
fn a_cycle_through_a_re_export_is_detected() {
    let modules = [("a", "use crate::{b::{x, y}, c};"), ("b", "fn f() { crate::Exported::new() }"), ("c", "")];
    let modules = modules.map(|(name, code)| (name.to_owned(), code.to_owned())).into();
    assert_eq!(list_cyclic_modules(&build_import_graph("pub use a::{Other, Exported};", &modules)), ["a", "b"]);
}
