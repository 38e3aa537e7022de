//! Imports go one way: a module uses only those on the layers under it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. Modules on one layer do not know each other.
const LAYERS: &[&[&str]] = &[
    &["text", "disk"],
    &["budget"],
    &["read", "render"],
    &["grid"],
    &["game", "contest"],
    &["kind"],
    &["generate"],
    &["pouring", "chase"],
    &["puzzle"],
    &["view"],
    &["snapshot", "publish"],
    &["cli"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.into())),
    }
}

/// The first name of each path from the crate's root, in code that is `depth` modules below it.
fn imports(code: &str, depth: usize) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
    // A file's own tests are one module further down.
    let (code, tests) = code.split_once("mod tests {").unwrap_or((&code, ""));
    let [code, tests] = [(code, depth), (tests, depth + 1)]
        .map(|(code, depth)| code.replace(&"super::".repeat(depth), "crate::"));
    let first_name = |path: &str| {
        path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>()
    };
    let names = |path: &str| match path.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(first_name).collect(),
        None => vec![first_name(path)],
    };
    (code + &tests).split("crate::").skip(1).flat_map(names).collect()
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let code = "use crate::a::B; use crate::{c, d};\n// crate::e\nsuper::super::f(super::g)";
    assert_eq!(imports(code, 2), ["a", "c", "d", "f"]);
}

#[test]
fn no_module_uses_one_beside_or_above_it() {
    for file in sources("src".as_ref()) {
        let parts: Vec<_> = file.with_extension("").iter().skip(1).map(Into::into).collect();
        let parts: Vec<_> = parts.iter().map(|part: &PathBuf| part.to_str().unwrap()).collect();
        let module = parts[0];
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("`{module}` is on no layer"));
        let depth = parts.len() - usize::from(parts.ends_with(&["mod"]));
        for used in imports(&fs::read_to_string(&file).unwrap(), depth) {
            let is_below = layer(&used).is_some_and(|layer| layer < own);
            assert!(used == module || is_below, "{} uses `crate::{used}`", file.display());
        }
    }
}
