//! A wrong answer is traced to the step, and the code, at which the program's own board goes wrong.

use serde_json::{Value, json};

use super::marked::Marked;
use crate::common::{Ran, Sandbox, has};

/// A problem, and the name and the text of a right solution.
pub type Solution = (&'static str, &'static str, &'static str);

pub const PYTHON: Solution = ("21609", "blocks.py", include_str!("programs/blocks.py"));
pub const JAVA: Solution = ("20056", "Fireballs.java", include_str!("programs/Fireballs.java"));
pub const CPP: Solution = ("17143", "angler.cpp", include_str!("programs/angler.cpp"));
pub const C: Solution = ("21610", "rain.c", include_str!("programs/rain.c"));
pub const LONG_GAME: Solution = ("19237", "scents.py", include_str!("programs/scents.py"));
const CUBE: Solution = ("5373", "cube.py", include_str!("programs/cube.py"));
const TILES: Solution = ("20061", "tiles.py", include_str!("programs/tiles.py"));
const PACKED: Solution = ("20061", "packed_tiles.py", include_str!("programs/packed_tiles.py"));

const FALLS_ONE_CELL: (&str, &str) = ("y += 1", "break");

/// Nothing if the toolchain is missing.
pub fn stress(solution: Solution, slip: (&str, &str), options: &str) -> Option<Ran> {
    run(solution, slip, options, "0")
}

fn run(
    (problem, name, text): Solution,
    (right, wrong): (&str, &str),
    options: &str,
    fix: &str,
) -> Option<Ran> {
    assert_eq!(text.matches(right).count(), 1, "{right}");
    let sandbox = Some(Sandbox::new()).filter(|_| Marked { name, text }.has_toolchain())?;
    sandbox.write(name, text.replace(right, wrong));
    let line = shlex::split(&format!("stress {problem} {name} --seed 1 --cases 500 {options}"));
    Some(Ran::of(sandbox.command(line?).env("BANRYE_FIX", fix), b"").exits(1))
}

/// With the search for a fix.
pub fn repaired(solution: Solution, slip: (&str, &str)) -> Option<Value> {
    run(solution, slip, "--json --time 30s", "1").map(|ran| ran.json())
}

pub fn report(solution: Solution, slip: (&str, &str)) -> Option<Value> {
    stress(solution, slip, "--json").map(|ran| ran.json())
}

/// The line of the first suspect, as it reads in the right solution.
fn first_suspect((.., text): Solution, report: &Value) -> &'static str {
    let line = report["suspects"][0]["line"].as_u64().unwrap_or_else(|| panic!("{report:#}"));
    text.lines().nth(line as usize - 1).unwrap().trim()
}

#[track_caller]
fn assert_parts(report: &Value, variable: &str, step: &str, function: &str) {
    let (watched, divergence) = (&report["watched"], &report["watched"]["parting"]);
    assert_eq!(
        (&watched["result"], &divergence["variable"]),
        (&json!("differs"), &json!(variable)),
        "{report:#}"
    );
    assert!(divergence["title"].as_str().unwrap().contains(step), "{report:#}");
    assert_ne!(divergence["differing"], json!([]));
    assert_eq!(report["suspects"][0]["function"], function, "{report:#}");
}

#[test]
fn a_padded_python_board_is_shown_beside_the_right_one_after_the_counterexample() {
    let Some(ran) = stress(PYTHON, FALLS_ONE_CELL, "") else { return };
    let parts = [
        "Expected ",
        "Your `board` differs from the right game at step ",
        "gravity",
        "Your `board`, ",
        "*",
        "Look at    gravity(), lines 33-39\n           38 | board[y + 1][c], board[y][c] = ",
    ];
    parts.iter().fold(&ran.stdout[..], |rest, part| {
        &rest[rest.find(part).unwrap_or_else(|| panic!("no {part:?} in order:\n{}", ran.stdout))..]
    });
}

#[test]
#[ignore = "slow"]
fn a_known_mistake_is_shown_on_the_programs_own_boards_alone() {
    let Some(ran) = stress(PYTHON, ("gravity()  # again", "pass"), "") else { return };
    let report = ran.prints("Diagnosis  no-second-gravity").prints("Your `board`").stdout;
    assert!(!report.contains("Mistaken"), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_wrong_choice_is_blamed_on_what_chooses_and_not_on_what_removes() {
    let Some(report) = repaired(PYTHON, ("rainbows, r, c, cells))", "rainbows, c, r, cells))"))
    else {
        return;
    };
    assert_eq!(report["watched"]["result"], "differs");
    assert_eq!(report["suspects"][0]["function"], "choose", "{report:#}");
}

#[test]
#[ignore = "slow"]
fn a_step_that_is_always_wrong_is_the_first_that_goes_unchecked() {
    let slip = ("[list(row) for row in zip(*board, strict=True)][::-1]", "board[::-1]");
    let Some(report) = report(PYTHON, slip) else { return };
    // A program may turn and fall in one, so it is not said which of the two is wrong.
    let unchecked = report["watched"]["unchecked"].as_array().unwrap();
    assert!(unchecked.contains(&json!({"holds": "the blocks", "step": 3})), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn a_step_that_is_left_out_is_the_one_that_differs() {
    let Some(report) = report(PYTHON, ("gravity()  # again", "pass")) else { return };
    assert!(
        report["watched"]["parting"]["title"].as_str().unwrap().ends_with("gravity again"),
        "{report:#}"
    );
}

#[test]
#[ignore = "slow"]
fn boards_that_agree_are_said_to_and_the_score_is_blamed() {
    let Some(report) = repaired(PYTHON, ("len(group) ** 2", "len(group) ** 3")) else { return };
    assert_eq!(report["watched"]["result"], "agrees", "{report:#}");
    assert_eq!(
        report["watched"]["followed"][0],
        json!({"variable": "board", "holds": "the blocks"})
    );
    assert_eq!(first_suspect(PYTHON, &report), "score += len(group) ** 2");
}

#[test]
#[ignore = "slow"]
fn a_right_score_alone_does_not_vouch_for_the_boards() {
    let Some(report) = report(PACKED, ("board >>= 4", "board >>= 8")) else { return };
    assert_eq!(report["watched"]["result"], "unknown", "{report:#}");
    assert_eq!(report["watched"]["followed"][0]["variable"], "score", "{report:#}");
}

#[test]
#[ignore = "slow"]
fn a_right_game_with_a_wrong_print_is_never_said_to_part() {
    let Some(ran) = stress(PYTHON, ("print(score)", "print(score * 2)"), "") else { return };
    let ran = ran.prints("Watched    Your `score` ends as the right answer");
    assert!(!ran.stdout.contains("differs from the right game"));
}

#[test]
#[ignore = "slow"]
fn a_game_that_ends_too_soon_is_blamed_on_its_way_out() {
    let Some(report) = repaired(PYTHON, ("if not group:", "if len(group) < 3:")) else { return };
    assert_eq!(report["watched"]["result"], "stops", "{report:#}");
    assert_eq!(first_suspect(PYTHON, &report), "if not group:");
}

#[test]
#[ignore = "slow"]
fn playing_past_the_last_second_is_not_held_against_a_program() {
    let Some(report) = repaired(LONG_GAME, ("else -1", "else 0")) else { return };
    assert_eq!(report["watched"]["result"], "agrees", "{report:#}");
    let print = LONG_GAME.2.lines().count();
    let mut suspects = report["suspects"].as_array().unwrap().iter();
    assert!(suspects.any(|it| it["line"] == print), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn java_objects_in_a_list_are_read_as_a_board() {
    let Some(report) = repaired(JAVA, ("mass / 5, speed / crowd.size()", "mass / 5, speed / 2"))
    else {
        return;
    };
    assert_parts(&report, "balls", "the split", "split");
    assert_eq!(report["watched"]["parting"]["holds"], "the sum of the speeds in each cell");
}

#[test]
fn a_cpp_board_that_is_made_in_a_copy_names_the_line_that_wrote_the_copy() {
    let Some(report) = repaired(CPP, ("shark.size > after[y][x].size", "shark.size")) else {
        return;
    };
    assert_parts(&report, "sea", "the swim", "swim");
    assert!(first_suspect(CPP, &report).ends_with("after[y][x] = shark;"), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn the_copy_builds_with_clang_and_its_library() {
    if has("clang++") {
        let options = "--json --time 60s --compiler 'clang++ -stdlib=libc++'";
        let Some(ran) = run(CPP, ("shark.size > after[y][x].size", "shark.size"), options, "1")
        else {
            return;
        };
        assert_parts(&ran.json(), "sea", "the swim", "swim");
    }
}

#[test]
#[ignore = "slow"]
fn c_arrays_of_a_variable_length_are_followed_into_functions() {
    let Some(report) = repaired(C, ("water[y][x] > 0", "water[y][x] > 1")) else { return };
    assert_parts(&report, "water", "copy", "copy");
}

#[track_caller]
fn assert_mended(solution: Solution, slip @ (right, _): (&str, &str)) {
    let Some(report) = repaired(solution, slip) else { return };
    assert!(first_suspect(solution, &report).contains(right), "{report:#}");
    let mut patch = report["fix"]["patch"].as_str().unwrap_or_default().lines();
    assert!(patch.any(|it| it.starts_with('+') && it.contains(right)), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn an_edit_that_makes_every_game_right_is_the_fix_in_each_language() {
    assert_mended(PYTHON, ("range(n - 1, 0, -1)", "range(n - 1, 1, -1)"));
    assert_mended(JAVA, ("mass >= 5", "mass > 5"));
    assert_mended(CPP, ("shark.size > after[y][x].size", "shark.size < after[y][x].size"));
    assert_mended(C, ("water[y][x] > 0", "water[y][x] >= 0"));
}

#[test]
#[ignore = "slow"]
fn a_statement_too_many_is_named() {
    let slip = ("    board = turn()\n", "    board = turn()\n    board = turn()\n");
    let Some(report) = repaired(PYTHON, slip) else { return };
    assert!(
        report["fix"]["patch"].as_str().unwrap().contains("\n-    board = turn()\n"),
        "{report:#}"
    );
}

#[test]
#[ignore = "slow"]
fn a_solution_that_loops_over_tests_gets_a_fix_too() {
    let body = String::from_iter(PYTHON.2.lines().map(|it| format!("    {it}\n")));
    let looping = format!("for test in range(int(input())):\n{body}");
    assert_mended((PYTHON.0, PYTHON.1, looping.leak()), ("len(group) ** 2", "len(group) ** 3"));
}

#[test]
#[ignore = "slow"]
fn a_java_constructor_is_looked_into() {
    assert_mended(JAVA, ("this.speed = speed;", "this.speed = speed % n;"));
}

#[test]
#[ignore = "slow"]
fn a_constructor_that_takes_no_probes_does_not_stop_the_watch() {
    let (right, wrong) = ("mass / 5, speed / crowd.size()", "mass / 5, speed / 2");
    let strict =
        JAVA.2.replace("int r, c, mass, speed, way;", "int r, c; final int mass, speed, way;");
    let Some(report) = repaired((JAVA.0, JAVA.1, strict.leak()), (right, wrong)) else { return };
    assert_parts(&report, "balls", "the split", "split");
}

#[test]
#[ignore = "slow"]
fn an_edit_that_does_not_compile_costs_no_others() {
    // Java takes a long after `+=`, but not after `=`.
    let lossy = JAVA.2.replace("speed += ball.speed;", "speed += (long) ball.speed;");
    assert_mended((JAVA.0, JAVA.1, lossy.leak()), ("mass >= 5", "mass > 5"));
}

#[test]
fn a_program_that_keeps_no_board_gets_no_pointer() {
    let guess = ("21609", "guess.py", "import sys\nprint(len(sys.stdin.read()))\n");
    let Some(ran) = stress(guess, ("len(", "1 + len("), "") else { return };
    let ran = ran.prints("Watched    Your variables were watched on ");
    assert!(!ran.stdout.contains("Look at"));
}

#[test]
fn a_copy_that_behaves_differently_is_not_believed() {
    let slip = ("print(score)", "print(score + len(open(__file__).read()))");
    let Some(ran) = stress(PYTHON, slip, "") else { return };
    let ran = ran.prints("could not be watched");
    assert!(!ran.stdout.contains("Look at"));
}

#[test]
#[ignore = "slow"]
fn a_hidden_face_of_a_cube_is_followed_by_its_letters() {
    let Some(report) = repaired(
        CUBE,
        ("(6, 3, 0, 7, 4, 1, 8, 5, 2)]", "(6, 3, 0, 7, 4, 1, 8, 5, 2)] if face < 5 else cube[5]"),
    ) else {
        return;
    };
    assert_parts(&report, "cube", "move", "turn");
    assert_ne!(report["watched"]["parting"]["holds"].as_str().unwrap(), "the top face");
}

#[test]
#[ignore = "slow"]
fn a_board_that_is_the_only_field_of_an_object_is_followed() {
    let Some(report) = repaired(TILES, ("while any(", "if any(")) else { return };
    assert_eq!(report["watched"]["result"], "differs", "{report:#}");
    assert_eq!(report["suspects"][0]["function"], "overflow", "{report:#}");
}
