//! A solution, a brute force and a generator as separate files, through the real binary.

mod comparison;
mod files;
mod many_tests;
mod reference;
#[cfg(unix)]
mod sanitizers;
mod self_tests;
#[cfg(unix)]
mod waiting;
mod with_format;

use crate::common::{Ran, Sandbox};

/// Given N and N integers, print the largest.
const BRUTE: &str = "input()\nprint(max(map(int, input().split())))\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 6)\n\
                         print(n)\nprint(*(random.randint(1, 9) for _ in range(n)))\n";
/// Prints the last value instead.
const WRONG: &str = "input()\nprint(input().split()[-1])\n";

/// `brute.py`, `gen.py` and a wrong `sol.py`, changed by `files`.
fn folder(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let usual = [("brute.py", BRUTE), ("gen.py", GENERATOR), ("sol.py", WRONG)];
    for (name, text) in usual.iter().chain(files) {
        sandbox.write(name, text);
    }
    sandbox
}

fn stress(sandbox: &Sandbox, options: &str) -> Ran {
    sandbox.run(&format!("stress sol.py brute.py gen.py --seed 1 --cases 40 {options}"))
}
