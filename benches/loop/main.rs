//! The stress loop against its peers, and the waits that a user feels: `cargo bench --bench loop`.
//!
//! It needs `g++`, `python3`, `javac` and `bash`; the `oj` column needs online-judge-tools.

mod screening;
mod separate_files;

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");
/// How long each loop runs.
const DURATION: Duration = Duration::from_secs(3);
const GENERATE: &str = "\"$BANRYE\" generate 16236 --max-size 6";
const REFERENCE: &str = "\"$BANRYE\" solve 16236 --reference";
const CPP: &str = include_str!("../../tests/solutions/programs/shark.c");

/// A right solution to Baby Shark, and how a peer builds and runs it.
struct Language {
    name: &'static str,
    file: &'static str,
    source: &'static str,
    build: &'static str,
    command: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "C++",
        file: "my.cpp",
        source: CPP,
        build: "g++ -O2 my.cpp",
        command: "./a.out",
    },
    Language {
        name: "Python",
        file: "my.py",
        source: include_str!("../../tests/solutions/programs/shark.py"),
        // A version manager's shim would slow the peers down unfairly.
        build: "ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" python",
        command: "./python my.py",
    },
    Language {
        name: "Java",
        file: "Main.java",
        source: include_str!("../../tests/solutions/programs/Main.java"),
        build: "javac Main.java",
        command: "java Main",
    },
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let bench = Bench(folder.path());
    bench.compare_loops()?;
    bench.compare_on_a_format()?;
    bench.time_counterexamples()?;
    bench.compare_on_separate_files()?;
    bench.time_compiling()
}

/// Works in one folder, with an empty cache.
struct Bench<'a>(&'a Path);

impl Bench<'_> {
    fn compare_loops(&self) -> Result<()> {
        println!("Cases per second on one worker with --max-size 6, and against the bash loop");
        println!("{:8}{:>16}{:>16}{:>16}{:>16}", "", "bash", "oj", "--cold", "warm");
        for language in &LANGUAGES {
            // Most C++ solutions use streams, which makes them slower to start.
            let source =
                language.source.replace("/* TOP */\n\nstatic", "#include <iostream>\nstatic");
            fs::write(self.0.join(language.file), source)?;
            self.output(language.build)?;
            let bash = self.bash_rate(language)?;
            let has_oj = which::which("oj").is_ok();
            let oj = has_oj.then(|| self.oj_rate(language)).transpose()?;
            let (cold, warm) = (self.own_rate(language, "--cold")?, self.own_rate(language, "")?);
            let cell = |rate: f64| format!("{rate:.0} ({:.1}x)", rate / bash);
            let cells =
                [Some(bash), oj, Some(cold), Some(warm)].map(|it| it.map_or("-".into(), cell));
            println!("{:8}{}", language.name, cells.map(|it| format!("{it:>16}")).concat());
        }
        Ok(())
    }

    fn bash_rate(&self, Language { command, .. }: &Language) -> Result<f64> {
        let round = format!("{GENERATE} > in; {REFERENCE} < in > want; {command} < in > got");
        self.bash_loop(&round)
    }

    /// Rounds per second, each of which leaves two outputs to compare.
    fn bash_loop(&self, round: &str) -> Result<f64> {
        self.lines_per_second(
            &format!("while :; do {round}; diff -w want got || exit; echo round; done"),
            "round",
        )
    }

    fn oj_rate(&self, Language { command, .. }: &Language) -> Result<f64> {
        // It looks for updates on the network unless its cache says that it just has.
        let checked =
            json!({"time": SystemTime::UNIX_EPOCH.elapsed()?.as_secs(), "version": "0.0.0"});
        let versions = json!({"online-judge-tools": checked, "online-judge-api-client": checked});
        fs::create_dir_all(self.0.join("online-judge-tools"))?;
        fs::write(self.0.join("online-judge-tools/pypi.json"), versions.to_string())?;
        let [generate, reference] = [GENERATE, REFERENCE].map(|it| it.replace("$BANRYE", BANRYE));
        let hack = format!("--hack-expected '{reference}' --hack-actual '{command}' '{generate}'");
        self.lines_per_second(
            &format!("XDG_CACHE_HOME=$PWD exec oj generate-input {hack} 2>&1"),
            "attempt",
        )
    }

    /// How often an endless `script` prints `word`, from the first time on.
    fn lines_per_second(&self, script: &str, word: &str) -> Result<f64> {
        let mut child = self.shell(script).stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut next = || lines.by_ref().map_while(io::Result::ok).any(|line| line.contains(word));
        next();
        let (started, mut count) = (Instant::now(), 0.0);
        while started.elapsed() < DURATION {
            ensure!(next(), "this stopped: {script}");
            count += 1.0;
        }
        let rate = count / started.elapsed().as_secs_f64();
        child.kill()?;
        child.wait()?;
        Ok(rate)
    }

    fn own_rate(&self, Language { file, .. }: &Language, options: &str) -> Result<f64> {
        let options =
            format!("--jobs 1 --max-size 6 --time {}s --json {options}", DURATION.as_secs());
        rate(&self.stress(file, &options)?)
    }

    fn time_counterexamples(&self) -> Result<()> {
        println!("\nFrom a finished build to the printed minimal case, for a wrong tie-break");
        for Language { name, file, source, .. } in &LANGUAGES {
            fs::write(
                self.0.join(file),
                source.replace("] < distance[best]", "] <= distance[best]"),
            )?;
            // The first run builds it.
            let time_to_case = |seed| self.time_to_case(&format!("16236 {file}"), seed);
            time_to_case(0)?;
            let mut times: Vec<_> = (1..=5).map(time_to_case).collect::<Result<_>>()?;
            times.sort();
            println!("{name:8}median {:.2?}, slowest of five {:.2?}", times[2], times[4]);
        }
        Ok(())
    }

    fn time_to_case(&self, names: &str, seed: u32) -> Result<Duration> {
        let corpus = tempfile::tempdir_in(self.0)?;
        let script =
            format!("exec \"$BANRYE\" stress {names} --seed {seed} --corpus {:?}", corpus.path());
        let started = Instant::now();
        let mut child = self.shell(&script).stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let printed =
            lines.by_ref().map_while(io::Result::ok).any(|line| line.starts_with("Actual"));
        let time = started.elapsed();
        lines.map_while(io::Result::ok).for_each(drop);
        ensure!(child.wait()?.code() == Some(1) && printed, "no counterexample for {names}");
        Ok(time)
    }

    fn time_compiling(&self) -> Result<()> {
        println!("\nA run of one case with <bits/stdc++.h>, and against g++ -O2 alone");
        let edit = |version: u32| {
            fs::write(
                self.0.join("all.cpp"),
                format!("#include <bits/stdc++.h>\n{CPP}// {version}\n"),
            )
        };
        edit(1)?;
        fs::remove_dir_all(self.0.join("cache"))?;
        let alone = timed(|| self.output("g++ -O2 -std=gnu++17 all.cpp"))?;
        let report = |what: &str| -> Result<()> {
            let time = timed(|| self.stress("all.cpp", "--cases 1 --max-size 2"))?;
            println!("{what:32}{time:>10.2?} ({:.2}x)", time.div_duration_f64(alone));
            Ok(())
        };
        println!("{:32}{alone:>10.2?}", "g++ alone");
        report("first run, until it exits")?;
        let is_precompiled = self.output("find cache -name '*.gch' | grep -v draft-").is_ok();
        ensure!(is_precompiled, "the header was not precompiled");
        edit(2)?;
        report("first edit, until it exits")?;
        edit(3)?;
        report("changed, headers precompiled")?;
        report("unchanged")
    }

    fn stress(&self, file: &str, options: &str) -> Result<String> {
        self.output(&format!("exec \"$BANRYE\" stress 16236 {file} {options}"))
    }

    fn output(&self, script: &str) -> Result<String> {
        let output = self.shell(script).output()?;
        ensure!(output.status.success(), "this failed: {script}");
        Ok(String::from_utf8(output.stdout)?)
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(self.0).stderr(Stdio::null());
        shell.env("BANRYE", BANRYE).env("BANRYE_CACHE", self.0.join("cache"));
        shell.env("BANRYE_LANG", "en");
        shell
    }
}

/// The cases per second of a report in JSON.
fn rate(report: &str) -> Result<f64> {
    let report: Value = serde_json::from_str(report)?;
    let number = |field: &str| report[field].as_f64().context("a field is missing");
    Ok(number("cases")? / number("seconds")?)
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let started = Instant::now();
    work().map(|_| started.elapsed())
}
