//! The help, and the errors of usage.

use regex_lite::Regex;
use unicode_width::UnicodeWidthStr;

use super::{assert_korean, has_hangul, korean};
use crate::common::Sandbox;

#[test]
fn every_commands_help_is_korean_and_has_every_option() {
    let sandbox = Sandbox::new();
    let top = sandbox.run("--help").exits(0).stdout;
    let commands = top.split("Commands:\n").nth(1).unwrap().lines();
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let entry = Regex::new(r"(?m)^ {2,6}(-\w, )?(--[a-z-]+|[<\[][A-Z|]+[>\]])").unwrap();
    let entries =
        |help: &str| Vec::from_iter(entry.find_iter(help).map(|it| it.as_str().to_owned()));
    let typed = Regex::new(r"(?m)`[^`]*`|banrye .*|^  .*\.\..*").unwrap();
    let sentence = Regex::new(r"[A-Za-z]+ [a-z]+ [a-z]+ [a-z]+|Print|\[[a-z ]+:").unwrap();
    for command in commands.filter(|&command| command != "help").chain([""]) {
        let line = format!("help {command}");
        let help =
            sandbox.run(&format!("--lang ko {line}")).exits(0).prints("사용법: banrye").stdout;
        assert_eq!(entries(&help), entries(&sandbox.run(&line).stdout), "{help}");
        assert_eq!(sentence.find(&typed.replace_all(&help, "")).map(|it| it.as_str()), None);
        for line in help.lines() {
            assert!(line.width() <= 100 && (!line.ends_with(':') || has_hangul(line)), "{line}");
        }
    }
    korean(&sandbox, "stress -h").exits(0).prints("[기본값: corpus]");
    assert_korean(
        &sandbox.run("--lang ko").exits(2).stderr.lines().take(3).collect::<String>(),
        "OPTIONS COMMAND",
    );
}

#[test]
fn errors_of_usage_are_korean_and_name_their_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("stres", "'stress'"),
        ("stress --sed 1", "'--seed'"),
        ("stress --seed x", "0 이상의 정수"),
        ("stress --seed 99999999999999999999", "너무 큽니다"),
        ("stress --cases 0", "0보다 큰"),
        ("stress --jobs 0", "1024"),
        ("stress --time 0", "500ms"),
        ("stress --shard 3/2", "2/4"),
        ("stress --json=1", "'--json'"),
        ("stress --seed 1 --seed 2", "한 번만"),
        ("stress --command a --mistake b", "함께 쓸 수 없습니다"),
        ("stress --seed", "값이 필요합니다"),
        ("explain 21609 --steps 9-2", "2-9"),
        ("generate 21609 --count 2", "--out"),
        ("completions cmd", "'bash'"),
    ] {
        let told = sandbox.run(&format!("--lang ko {line}")).exits(2).says(cause).stderr;
        let unquoted = Regex::new("'[^']*'").unwrap().replace_all(&told, "").into_owned();
        assert_korean(&unquoted, "OPTIONS COMMAND");
        sandbox.run(line).exits(2);
    }
}

#[test]
fn an_unknown_number_gets_commands_for_a_checkout_and_for_loose_files() {
    let sandbox = Sandbox::new();
    for lang in ["en", "ko"] {
        (sandbox.run(&format!("stress 1260 'my dfs.py' --lang {lang}")).exits(2))
            .says("git clone ")
            .says("  banrye stress testcase-ac/testcase/boj/1260 'my dfs.py'\n")
            .says("  banrye stress 'my dfs.py' brute.py gen.py\n")
            .says("  banrye stress 'my dfs.py' brute.py --format ");
    }
    sandbox.write("testcase-ac/testcase/boj/1000/correct.py", "");
    let told = sandbox.run("show 1000").exits(2).says("boj/1000 my.cpp").stderr;
    assert!(!told.contains("git clone"), "{told}");
    assert!(!sandbox.run("stress shrak").exits(2).stderr.contains("testcase"));
}
