//! Imports run one way: down the library's layers, and in no circle among the modules of a folder.
//! A module may use what its own `mod.rs` defines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LAYERS: [&str; 13] = [
    "base", "model", "methods", "solve", "network", "play", "explain", "format", "picture", "puzzles",
    "census", "sweep", "files",
];

type Module = Vec<String>;

/// The code of each module below `folder`, without comments and tests.
fn read_modules(folder: &Path, module: &Module, code: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&module[..], &[name.into()]].concat();
        if path.is_dir() {
            read_modules(&path, &child, code);
        } else if path.extension().is_some_and(|end| end == "rs") && !["tests", "exhaustive"].contains(&name)
        {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let text =
                lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            code.insert(if ["mod", "lib", "main"].contains(&name) { module.clone() } else { child }, text);
        }
    }
}

/// The paths that `text` starts with: one, or those of a list such as `a::{b, c::d}`.
fn paths(text: &str) -> Vec<Module> {
    let (mut found, mut open, mut path, mut word) = (Vec::new(), Vec::new(), Module::new(), String::new());
    for letter in text.chars() {
        if letter.is_alphanumeric() || letter == '_' {
            word.push(letter);
            continue;
        }
        path.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty() && word != "self"));
        match letter {
            ':' => {}
            '{' => open.push(path.len()),
            _ if open.is_empty() => break,
            ',' | '}' => {
                found.push(path.clone());
                path.truncate(if letter == '}' { open.pop() } else { open.last().copied() }.unwrap());
            }
            _ => {}
        }
    }
    if found.is_empty() { vec![path] } else { found }
}

/// The module that defines what `path` means in `module`, through any re-exports.
fn resolve(code: &BTreeMap<Module, String>, module: &Module, path: &[String]) -> Module {
    let Some((first, rest)) = path.split_first() else { return module.clone() };
    let child = [&module[..], &path[..1]].concat();
    match first.as_str() {
        "crate" => resolve(code, &Module::new(), rest),
        "super" => resolve(code, &module[..module.len() - 1].to_vec(), rest),
        _ if code.contains_key(&child) => resolve(code, &child, rest),
        _ => {
            let mut imports = code[module].split("use ").skip(1).flat_map(paths);
            let import = imports.find(|import| import.len() > 1 && import.last() == Some(first));
            import.map_or(module.clone(), |import| resolve(code, module, &[&import[..], rest].concat()))
        }
    }
}

/// Each pair of siblings of which the first imports from the second.
fn imports(folder: &str) -> BTreeSet<(Module, Module)> {
    let (mut code, mut pairs) = (BTreeMap::new(), BTreeSet::new());
    read_modules(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder),
        &Module::new(),
        &mut code,
    );
    for (module, text) in &code {
        let starts = text.match_indices("crate::").chain(text.match_indices("super::")).map(|(at, _)| at);
        for path in starts.filter(|&at| !text[..at].ends_with("::")).flat_map(|at| paths(&text[at..])) {
            let other = resolve(&code, module, &path);
            if let Some(fork) = module.iter().zip(&other).position(|(ours, theirs)| ours != theirs) {
                pairs.insert((module[..=fork].to_vec(), other[..=fork].to_vec()));
            }
        }
    }
    pairs
}

#[test]
fn a_layer_imports_only_those_below_it() {
    let rank = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    let between_layers: Vec<_> =
        imports("crates/game/src").into_iter().filter(|(from, _)| from.len() == 1).collect();
    assert!(between_layers.len() > LAYERS.len());
    let upward: Vec<_> = between_layers.iter().filter(|(from, to)| rank(from) < rank(to)).collect();
    assert!(upward.is_empty(), "{upward:?}");
}

#[test]
fn no_imports_form_a_circle() {
    let mut circles = Vec::new();
    for folder in ["crates/app/src", "crates/check/src", "crates/game/src", "python/src", "src"] {
        let mut pairs = imports(folder);
        assert!(!pairs.is_empty(), "{folder}");
        // What remains has an import that leads to it, and one that leads on.
        while let Some(loose) = pairs
            .iter()
            .find(|(from, to)| {
                pairs.iter().all(|pair| pair.1 != *from) || pairs.iter().all(|pair| pair.0 != *to)
            })
            .cloned()
        {
            pairs.remove(&loose);
        }
        circles.extend(
            pairs.iter().map(|(from, to)| format!("{folder}: {} -> {}", from.join("/"), to.join("/"))),
        );
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}
