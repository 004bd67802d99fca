//! Separate files as most contestants have them: a C++ solution, and Python for the rest.

use std::fs;

use anyhow::Result;

use super::{Bench, DURATION, rate};

const SOLUTION: &str = include_str!("../../examples/generator/sol.cpp");
const BRUTE: &str = include_str!("../../examples/generator/brute.py");
const GENERATOR: &str = include_str!("../../examples/generator/gen.py");

/// What each changes in the right solution.
const BUGS: [(&str, &str); 5] = [
    ("best = -1000", "best = 0"),
    ("std::max(ending_here + value, value)", "ending_here + value"),
    (
        "std::max(ending_here + value, value)",
        "value < 0 ? value : std::max(ending_here + value, value)",
    ),
    (
        "best = std::max(best, ending_here)",
        "if (n > 0 || best == -1000) best = std::max(best, ending_here)",
    ),
    ("std::cout << best", "std::cout << best % 256"),
];

impl Bench<'_> {
    pub fn compare_on_separate_files(&self) -> Result<()> {
        println!("\nSeparate files: cases per second, and against the bash loop");
        let right = SOLUTION.replace("best = 0", "best = -1000");
        for (name, text) in [("sol.cpp", &*right), ("brute.py", BRUTE), ("gen.py", GENERATOR)] {
            fs::write(self.0.join(name), text)?;
        }
        self.output("g++ -O2 sol.cpp -o sol")?;
        let round = "./python gen.py > in; ./python brute.py < in > want; ./sol < in > got";
        let bash = self.bash_loop(round)?;
        println!("{:12}{bash:>8.1}", "bash");
        for (name, jobs) in [("one worker", "--jobs 1"), ("all cores", "")] {
            let options = format!("{jobs} --time {}s --json", DURATION.as_secs());
            let own = rate(
                &self.output(&format!("\"$BANRYE\" stress sol.cpp brute.py gen.py {options}"))?,
            )?;
            println!("{name:12}{own:>8.0} ({:.1}x)", own / bash);
        }

        let mut times = Vec::new();
        for (old, new) in BUGS {
            fs::write(self.0.join("sol.cpp"), right.replace(old, new))?;
            let time_to_case = |seed| self.time_to_case("sol.cpp brute.py gen.py", seed);
            // The first run builds it.
            time_to_case(0)?;
            times.extend((1..=3).map(time_to_case).collect::<Result<Vec<_>>>()?);
        }
        times.sort();
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!(
            "From a finished build to the shrunk case: median {median:.2?}, slowest {slowest:.2?}"
        );
        Ok(())
    }
}
