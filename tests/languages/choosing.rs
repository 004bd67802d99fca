//! Which language is chosen.

use super::has_hangul;
use crate::common::{Ran, Sandbox};

fn is_korean(words: &str, variables: &str) -> bool {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(words.split(' '));
    command.envs(["BANRYE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"].map(|name| (name, "")));
    command.envs(variables.split(' ').map(|it| it.split_once('=').unwrap()));
    let ran = Ran::of(&mut command, b"");
    has_hangul(&(ran.stdout + &ran.stderr))
}

#[test]
fn the_option_outranks_the_variable_and_that_the_locale() {
    for words in ["--help", "stress --help", "solve", "explain 21609"] {
        assert!(is_korean(&format!("--lang ko {words}"), "BANRYE_LANG=en"));
        assert!(!is_korean(&format!("{words} --lang en"), "BANRYE_LANG=nonsense LANG=ko_KR.UTF-8"));
        assert!(is_korean(words, "BANRYE_LANG=ko LC_ALL=en_US.UTF-8"));
        assert!(!is_korean(words, "BANRYE_LANG=en LC_ALL=ko_KR.UTF-8"));
        assert!(is_korean(words, "LANG=ko_KR.UTF-8"));
        assert!(is_korean(words, "LC_MESSAGES=ko LANG=en_US.UTF-8"));
        assert!(!is_korean(words, "LC_ALL=C LC_MESSAGES=ko_KR"));
        assert!(!is_korean(words, "LANG=kok_IN"));
    }
}

#[test]
fn the_option_counts_wherever_it_stands_but_not_as_a_value() {
    let english = "BANRYE_LANG=en";
    assert!(is_korean("stress --help --lang ko", english));
    assert!(is_korean("stress --no-such-option --lang=ko", english));
    assert!(!is_korean("stress --flags --lang=ko --help", english));
    assert!(!is_korean("solve -- --lang=ko", english));
}

#[test]
fn a_bad_variable_is_refused_in_the_language_of_the_locale() {
    assert!(is_korean("solve 21609", "BANRYE_LANG=fr LANG=ko_KR.UTF-8"));
    assert!(!is_korean("solve 21609", "BANRYE_LANG=fr LANG=C"));
}
