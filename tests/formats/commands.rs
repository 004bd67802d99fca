//! `generate` and `validate` with a format.

use crate::common::Sandbox;

const FORMAT: &str = "--format 'n:1..2e5; a[n]:-1e9..1e9'";

#[test]
fn the_largest_input_is_valid_and_follows_the_seed() {
    let sandbox = Sandbox::new();
    let largest =
        |seed| sandbox.run(&format!("generate {FORMAT} --size max --seed {seed}")).exits(0).stdout;
    let input = largest(1);
    assert!(input.starts_with("200000\n") && input == largest(1) && input != largest(2));
    sandbox.pipe(&format!("validate {FORMAT}"), input).exits(0);
}

#[test]
fn an_invalid_input_is_refused_with_its_line_variable_and_constraint() {
    let ran = Sandbox::new().pipe(&format!("validate {FORMAT}"), "2\r\n5 1000000001\r\n");
    ran.exits(2).says("line 2: a[2] is 1000000001, but must be at most 1000000000 (`-1e9..1e9`)");
}

#[test]
fn a_wrong_format_is_shown_with_its_file_and_place() {
    let sandbox = Sandbox::new();
    sandbox.write("format.txt", "n:1..9\r\na[m]:1..9\r\n");
    let ran = sandbox.run("generate --format format.txt").exits(2);
    ran.says("`m` is not declared").says("format.txt:2:3").says("2 | a[m]:1..9\n");
}

#[test]
fn a_copied_constraint_is_taken_for_text_and_a_missing_file_for_a_file() {
    let generate = |spec| Sandbox::new().run(&format!("generate --format '{spec}'")).exits(2);
    generate("1 <= N <= 2×10^5").says("write `N:1..2×10^5`");
    generate("n 1..100").says("--> --format:1:");
    for file in ["format (1).txt", "C:/banrye/format", "../format"] {
        generate(file).says(&format!("{file}: no such file"));
    }
}
