//! A format and two small programs on one worker, against a shell loop over inputs that are ready.

use std::fs;

use anyhow::Result;

use super::{Bench, rate};

const FORMAT: &str = "--format 'n:1..20; a[n]:-100..100'";
const INPUTS: usize = 50;

const CPP: &str = "#include <bits/stdc++.h>
int a[1000005];
int main() {
    std::ios::sync_with_stdio(false);
    int n, best = -1000, sum = 0;
    std::cin >> n;
    for (int i = 0; i < n; i++) std::cin >> a[i];
    for (int i = 0; i < n; i++) best = std::max(best, sum = std::max(sum, 0) + a[i]);
    std::cout << best << '\\n';
}";
const PYTHON: &str = "input()
best, total = -1000, 0
for value in map(int, input().split()):
    total = max(total, 0) + value
    best = max(best, total)
print(best)";
const PYTHON_FUNCTION: &str = "def solution(a):
    best, total = -1000, 0
    for value in a:
        total = max(total, 0) + value
        best = max(best, total)
    return best";
const JAVA: &str = "class Sum {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int best = -1000, sum = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            best = Math.max(best, sum = Math.max(sum, 0) + in.nextInt());
        }
        System.out.println(best);
    }
}";

impl Bench<'_> {
    pub fn compare_on_a_format(&self) -> Result<()> {
        println!("\nA format and two small programs: cases per second on one worker");
        println!("{:8}{:>16}{:>16}", "", "bash", "banrye");
        for seed in 0..INPUTS {
            self.output(&format!("\"$BANRYE\" generate {FORMAT} --seed {seed} > {seed}.case"))?;
        }
        for (name, extension, source, build, command) in [
            ("C++", "cpp", CPP, "g++ -O2 sum.cpp -o sum", "./sum"),
            ("Python", "py", PYTHON, "", "./python sum.py"),
            ("Java", "java", JAVA, "javac sum.java", "java Sum"),
        ] {
            for stem in ["sum", "other"] {
                fs::write(self.0.join(stem).with_extension(extension), source)?;
            }
            self.output(build)?;
            let case = format!("$((i % {INPUTS})).case");
            let round = format!("((i++)); {command} < {case} > want; {command} < {case} > got");
            let bash = self.bash_loop(&round)?;
            // For the default time, of which C++ spends a fifth under the sanitizers.
            let files = format!("sum.{extension} other.{extension}");
            let stress = format!("\"$BANRYE\" stress {files} {FORMAT} --jobs 1 --json");
            let own = rate(&self.output(&stress)?)?;
            println!("{name:8}{bash:>16.1}{own:>16.0} ({:.0}x)", own / bash);
            if source == PYTHON {
                for file in ["sum.py", "other.py"] {
                    fs::write(self.0.join(file), PYTHON_FUNCTION)?;
                }
                let called = rate(&self.output(&stress)?)?;
                println!(
                    "{:24}{called:>16.0} ({:.2}x standard input)",
                    "  as a function",
                    called / own
                );
            }
        }
        Ok(())
    }
}
