//! The modules depend one way, and a type's name has one meaning.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// From the bottom up: each module, and those that it may use besides `i18n`. All that comes before
/// `builtin` is the general core, which knows no particular problem.
const LAYERS: [(&str, &str); 15] = [
    ("i18n", ""),
    ("engine", ""),
    ("instrument", "engine"),
    ("runner", "engine instrument"),
    ("inputs", "engine instrument runner"),
    ("oracle", "engine instrument runner inputs"),
    ("diagnose", "engine instrument runner"),
    ("builtin", "engine instrument runner inputs diagnose banrye_reference"),
    ("task", "engine instrument runner inputs oracle builtin"),
    ("pipeline", "engine instrument runner inputs diagnose builtin task"),
    ("report", "engine instrument runner diagnose builtin pipeline banrye_reference"),
    ("api", "engine builtin task pipeline"),
    ("fuzz", "engine inputs builtin task pipeline"),
    ("cli", "engine instrument runner inputs builtin task pipeline report fuzz"),
    ("main", ""),
];

/// The path of each file under `src`, and its text without comments and tests.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        let stem = path.file_stem().unwrap();
        if stem == "tests" || stem == "lib" {
            continue;
        } else if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|line| !line.ends_with("mod tests {"));
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push((path.strip_prefix(&root).unwrap().to_owned(), code.join("\n")));
        }
    }
    sources
}

fn module(path: &Path) -> String {
    Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_string_lossy().into_owned()
}

#[test]
fn each_module_uses_only_those_below_it() {
    for (index, (_, allowed)) in LAYERS.iter().enumerate() {
        assert!(
            LAYERS[index..].iter().all(|(above, _)| !allowed.split(' ').any(|it| it == *above))
        );
    }
    let (mut faults, paths) = (
        Vec::new(),
        Regex::new(r"\bcrate::(?:\{([^;]*)\};|(\w+))|\b(banrye_reference)\b").unwrap(),
    );
    for (path, code) in sources() {
        let module = module(&path);
        let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == module).expect("it is listed");
        for found in paths.captures_iter(&code) {
            let names = found.iter().skip(1).flatten().next().unwrap().as_str();
            for name in names.split(',').map(|it| it.trim().split("::").next().unwrap()) {
                // A name that the crate's root exports stands for the module that it comes from.
                let used = match name {
                    "Choices" | "InputError" | "Verdict" => "engine",
                    "Moves" | "Pass" | "Problem" | "Reader" | "Writer" => "builtin",
                    "BuiltIn" | "Counterexample" | "Error" | "Stress" | "Summary" => "api",
                    name => name,
                };
                let is_allowed = ["", "i18n", &module].contains(&used)
                    || allowed.split(' ').any(|it| it == used);
                faults.extend((!is_allowed).then(|| format!("{} uses {name}", path.display())));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Each problem has a private vocabulary of its own, so those are left out. Each operating system
/// gives the same names to its side of one interface, so those are checked one at a time.
#[test]
fn no_two_types_have_one_name() {
    let definition =
        Regex::new(r"(?m)^(?:pub(?:\([^)]*\))? )?(?:struct|enum|trait|type) (\w+)").unwrap();
    for other_system in ["runner/os/unix", "runner/os/windows"] {
        let is_shared = |path: &PathBuf| {
            !path.starts_with("builtin/problems") && !path.starts_with(other_system)
        };
        let mut places: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        for (path, code) in sources().into_iter().filter(|(path, _)| is_shared(path)) {
            for found in definition.captures_iter(&code) {
                places.entry(found[1].to_owned()).or_default().push(path.clone());
            }
        }
        places.retain(|_, paths| paths.len() > 1);
        assert!(places.is_empty(), "{places:#?}");
    }
}
