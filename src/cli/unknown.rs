//! The error for an unknown problem. For a judge's problem number, it also says how to test that
//! problem.

use std::ffi::OsStr;
use std::path::Path;

use super::console;
use crate::i18n::{Message, say};

const REPOSITORY: &str = "https://github.com/testcase-ac/testcase-ac";
/// Where a clone of that has its problems, by number.
const CHECKOUT: &str = "testcase-ac/testcase/boj";

pub(super) fn not_built_in(name: &Path) -> Message {
    let what = say!("{name} is not a built-in problem; `banrye list` shows them", name);
    with_next_steps(what, name, None)
}

pub(super) fn no_problem(name: &Path, solution: Option<&Path>) -> Message {
    let what = say!(
        "{name} is neither a built-in problem nor a directory; `banrye list` shows the problems",
        name
    );
    with_next_steps(what, name, solution)
}

fn with_next_steps(what: Message, name: &Path, solution: Option<&Path>) -> Message {
    if !name.to_str().is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_digit())) {
        return what;
    }
    let solution = solution.map_or("my.cpp".as_ref(), Path::as_os_str);
    let stress = |words: &[&OsStr]| console::command([&["stress".as_ref()], words].concat());
    let folder = Path::new(CHECKOUT).join(name);
    let clone = (!Path::new(CHECKOUT).is_dir()).then(|| format!("git clone {REPOSITORY}"));
    let with_checkout = clone.into_iter().chain([stress(&[folder.as_os_str(), solution])]);
    let brute = stress(&[solution, "brute.py".as_ref()]);
    let with_files =
        ["gen.py", "--format 'n:1..100; a[n]:1..1000'"].map(|it| format!("{brute} {it}"));

    let way = |how: Message, commands: Vec<String>| {
        say!("{how}\n  {commands}", how, commands = commands.join("\n  "))
    };
    let ways = [
        way(
            say!("If testcase.ac has problem {name}, test your solution with its files:", name),
            with_checkout.collect(),
        ),
        way(
            say!("Or give any right solution, with a generator or the input's format:"),
            with_files.into(),
        ),
    ];
    Message::joined("\n\n", [what].into_iter().chain(ways))
}
