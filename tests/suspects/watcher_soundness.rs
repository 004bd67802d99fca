//! What the watcher says is true of the program's real run.
//!
//! The trace that it is held to owes nothing to the watcher: a print is put in at each place that
//! the report names, and the wrong program and the right one are run by their own toolchain.

use std::process::Command;

use serde_json::{Value, json};

use super::watching::{C, CPP, JAVA, LONG_GAME, PYTHON, Solution, repaired, report, stress};
use crate::common::{Ran, Sandbox};

const SEARCH: Solution = ("19236", "hunt.py", include_str!("programs/hunt.py"));
const BORDERS: Solution = ("16234", "borders.py", include_str!("programs/borders.py"));
const TAXI: Solution = ("19238", "taxi.py", include_str!("programs/taxi.py"));

/// A variable, what it really holds, and code that prints its cells in a line, `.` for an empty
/// one.
type Meaning = (&'static str, &'static str, &'static str);

const BLOCKS: &[Meaning] = &[
    (
        "board",
        "the blocks",
        "print(*['.' if v is None else v for w in board[1:-1] for v in w[1:-1]])",
    ),
    ("score", "the score", "print(score)"),
    (
        "best",
        "the chosen group",
        "of = locals().get('best'); \
         print(*['.1'[(v // n + 1, v % n + 1) in of[4]] if of else '?' for v in range(n * n)])",
    ),
];
const RIDES: &[Meaning] = &[
    ("fuel", "the fuel", "print(fuel)"),
    ("row", "the taxi's row", "print(row)"),
    ("column", "the taxi's column", "print(column)"),
];
const SHARKS: &[Meaning] = &[
    (
        "sea",
        "the sharks' sizes",
        r#"EACH(i, rows) EACH(j, columns) printf(sea[i][j].size ? "%d " : ". ", sea[i][j].size); puts("");"#,
    ),
    ("caught", "the catch", r#"printf("%d\n", caught);"#),
];
const WATER: &[Meaning] = &[(
    "water",
    "the water",
    r#"for (int i = 0; i < n * n; i++) printf(water[i / n][i % n] ? "%lld " : ". ", water[i / n][i % n]); puts("");"#,
)];
const SPEEDS: &[Meaning] = &[(
    "balls",
    "the sum of the speeds in each cell",
    r#"for (int i = 0; i < n * n; i++) { int sum = -1; for (var it : balls) if (it.r * n + it.c == i) sum = Math.max(sum, 0) + it.speed; System.out.print(sum < 0 ? ". " : sum + " "); } System.out.println();"#,
)];

/// A program, and the input on which it is traced.
struct Traced<'a> {
    name: &'a str,
    text: String,
    input: &'a str,
}

impl Traced<'_> {
    /// What `code` prints each time that it is reached, with the index of its place. A place is the
    /// number of the lines before it, and the line whose indentation it has.
    fn prints(&self, code: &str, places: &[(usize, usize)]) -> Vec<(usize, Vec<String>)> {
        let lines: Vec<&str> = self.text.lines().collect();
        let extension = self.name.rsplit('.').next().unwrap();
        let mut text = String::new();
        for (before, line) in lines.iter().enumerate() {
            for (index, &(_, like)) in places.iter().enumerate().filter(|it| it.1.0 == before) {
                let indent = lines[like - 1].len() - lines[like - 1].trim_start().len();
                let tag = match extension {
                    "py" => format!("print('@', {index}, end=' ');"),
                    "java" => format!(r#"System.out.print("@ {index} ");"#),
                    _ => format!(r#"printf("@ {index} ");"#),
                };
                text += &format!("{:indent$}{tag} {code}\n", "");
            }
            text += &format!("{line}\n");
        }
        let sandbox = Sandbox::new();
        let (source, built) = (sandbox.write(self.name, text), sandbox.path().join("traced.exe"));
        let mut command = Command::new(match extension {
            "py" => "python3".as_ref(),
            "java" => "java".as_ref(),
            _ => {
                let mut compiler = Command::new(if extension == "c" { "gcc" } else { "g++" });
                Ran::of(compiler.arg(&source).arg("-o").arg(&built), b"").exits(0);
                built.as_os_str()
            }
        });
        command.args((extension == "java").then_some("-Dfile.encoding=UTF-8")).arg(&source);
        let output = Ran::of(&mut command, self.input.as_bytes()).exits(0).stdout;
        let print = |line: &str| {
            let mut words = line.strip_prefix("@ ")?.split_whitespace().map(str::to_owned);
            Some((words.next()?.parse().unwrap(), words.collect()))
        };
        output.lines().filter_map(print).collect()
    }
}

/// The place that the caption of a still names.
fn place(still: &Value) -> (usize, usize) {
    let (line, caption) = (number(&still["line"]), still["caption"].as_str().unwrap());
    match caption.split_once("after lines ") {
        Some((_, lines)) => (lines.split_once('-').unwrap().1.parse().unwrap(), line),
        None if caption.contains(", after ") => (line, line),
        None if caption.contains(", before ") => (line - 1, line),
        None => (line, line + 1),
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn cells(board: &Value) -> Vec<String> {
    let cells = board["rows"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap());
    cells.map(|it| it["text"].as_str().unwrap_or(".").to_owned()).collect()
}

/// Holds every board, value, step and last write of the report to the trace, and returns `watched`.
/// A layer with no meaning is not looked at, unless it is the one that differs.
fn traced(solution: Solution, slip: (&str, &str), meanings: &[Meaning]) -> Option<Value> {
    let (report, (_, name, text)) =
        (stress(solution, slip, "--json --max-size 4")?.json(), solution);
    let (watched, input) = (&report["watched"], report["counterexample"]["input"].as_str()?);
    let [right, wrong] =
        [text.to_owned(), text.replace(slip.0, slip.1)].map(|text| Traced { name, text, input });
    let code = |still: &Value| {
        let meaning = meanings.iter().find(|it| still["holds"] == it.1)?;
        assert_eq!(still["variable"], meaning.0, "{report:#}");
        Some(meaning.2)
    };
    // The visits to its place, in both programs, until they first differ.
    let visits = |still: &Value, code: &str| {
        let [right, wrong] = [&right, &wrong].map(|it| it.prints(code, &[place(still)]));
        let pairs: Vec<_> = right.into_iter().zip(wrong).map(|(a, b)| (a.1, b.1)).collect();
        let alike = pairs.iter().take_while(|(right, wrong)| right == wrong).count();
        pairs[..pairs.len().min(alike + 1)].to_vec()
    };
    // Each place is passed once a round. The top of the loop shows the round before.
    let visit_of = |still: &Value| {
        let mut words = still["title"].as_str().unwrap().split([' ', ':']);
        let round = words.find_map(|it| it.parse::<usize>().ok()).unwrap_or(1);
        round - usize::from(!still["caption"].as_str().unwrap().contains("loop's top"))
    };
    let is_seen = |still: &Value, code: &str| {
        let shown = (cells(&still["right"]), cells(&still["actual"]));
        assert_eq!(visits(still, code).get(visit_of(still)), Some(&shown), "{still:#}");
    };
    for still in watched["last_right"].as_array().unwrap() {
        assert_eq!(still["differing"], json!([]));
        code(still).inspect(|code| is_seen(still, code));
    }

    let divergence = &watched["parting"];
    let code = code(divergence).unwrap_or_else(|| panic!("{report:#}"));
    is_seen(divergence, code);
    if let Some(line) = divergence["writer"].as_u64().map(|it| it as usize) {
        let (right, actual) = (cells(&divergence["right"]), cells(&divergence["actual"]));
        let wrong_cells = |all: &[String]| -> Vec<String> {
            (0..right.len())
                .filter(|&it| right[it] != actual[it])
                .map(|it| all[it].clone())
                .collect()
        };
        let prints = wrong.prints(code, &[(line - 1, line), (line, line), place(divergence)]);
        let ends = (0..prints.len()).filter(|&it| prints[it].0 == 2);
        let until = ends.clone().nth(visit_of(divergence)).unwrap();
        let change =
            prints[..=until].windows(2).rfind(|it| wrong_cells(&it[0].1) != wrong_cells(&it[1].1));
        assert_eq!(change.map(|it| (it[0].0, it[1].0)), Some((0, 1)), "{divergence:#}");
    }
    Some(watched.clone())
}

#[test]
fn a_python_board_its_step_and_its_last_write_are_those_of_the_real_run() {
    let Some(watched) = traced(PYTHON, ("y += 1", "break"), BLOCKS) else { return };
    assert_eq!(watched["parting"]["writer"], 38, "{watched:#}");
}

#[test]
#[ignore = "slow"]
fn the_last_write_is_of_the_variable_that_is_shown_and_not_of_its_like() {
    let slip = ("shark.size > after[y][x].size", "shark.size");
    let Some(watched) = traced(CPP, slip, SHARKS) else { return };
    // The wrong shark is written to `after`, and that cell of `sea` stays as it was.
    assert_eq!(watched["parting"]["variable"], "sea", "{watched:#}");
    assert_eq!(watched["parting"]["writer"], Value::Null, "{watched:#}");
}

#[test]
#[ignore = "slow"]
fn boards_in_c_and_java_are_those_of_the_real_run() {
    traced(C, ("water[y][x] > 0", "water[y][x] > 1"), WATER);
    traced(JAVA, ("mass / 5, speed / crowd.size()", "mass / 5, speed / 2"), SPEEDS);
}

#[test]
#[ignore = "slow"]
fn a_value_that_is_shown_is_the_variables_own() {
    let Some(watched) = traced(TAXI, ("it[1], it[2]", "it[1], -it[2]"), RIDES) else { return };
    assert_eq!(watched["parting"]["variable"], "column", "{watched:#}");
}

#[test]
#[ignore = "slow"]
fn a_board_that_is_wrong_before_the_step_that_is_shown_is_named_as_unchecked() {
    // Each with the step at which the board is first wrong.
    for (slip, step) in [
        (("range(n - 1, 0, -1)", "range(n - 1, 1, -1)"), 4),
        (("for r, c in group:", "for r, c in group[1:]:"), 1),
    ] {
        let Some(watched) = traced(PYTHON, slip, BLOCKS) else { return };
        let mut stills =
            watched["unchecked"].as_array().unwrap().iter().chain([&watched["parting"]]);
        assert!(stills.any(|it| it["holds"] == "the blocks" && it["step"] == step), "{watched:#}");
    }
}

#[test]
#[ignore = "slow"]
fn a_group_is_not_said_to_be_in_the_problems_numbers() {
    let Some(ran) = stress(PYTHON, ("for r, c in group:", "for r, c in group[1:]:"), "") else {
        return;
    };
    let text = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("the chosen group; * differs. A 1 is a cell"), "{text}");
    assert!(text.contains("Unchecked from step 1: "), "{text}");
}

#[test]
#[ignore = "slow"]
fn a_search_that_takes_another_branch_is_not_compared_with_the_right_one() {
    let Some(report) = report(SEARCH, ("0, 0, 0, 0))", "0, 0, 0, 1))")) else { return };
    assert_eq!(report["watched"]["parting"], Value::Null, "{report:#}");
    assert_eq!(report["watched"]["followed"][0]["variable"], "sea", "{report:#}");
}

#[test]
#[ignore = "slow"]
fn a_cell_of_a_board_is_not_taken_for_the_score() {
    let Some(report) = report(SEARCH, ("score += meal", "score += start[0][0][0]")) else { return };
    let mut followed = report["watched"]["followed"].as_array().unwrap().iter();
    assert!(followed.all(|it| it["holds"] != "the score" || it["variable"] == "score"));
    assert_eq!(report["watched"]["parting"], Value::Null, "{report:#}");
}

#[test]
#[ignore = "slow"]
fn times_of_expiry_are_not_read_as_time_left() {
    let Some(report) = report(LONG_GAME, ("owner[y][x] == shark", "owner[y][x]")) else { return };
    let followed = report["watched"]["followed"].as_array().unwrap();
    let ends = json!({"variable": "until", "holds": "the seconds at which the scents end"});
    assert!(followed.contains(&ends), "{report:#}");
    assert!(followed.iter().all(|it| it["holds"] != "the scents' seconds left"), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn the_counter_of_a_loop_over_the_rows_is_not_taken_for_the_days() {
    // It has no count of the days, and no board that can be followed.
    let guess = "n = int(input().split()[0])\nfor row in range(n):\n    input()\nprint(n % 2)\n";
    let Some(report) = report(("16234", "guess.py", guess), ("n % 2", "n % 3")) else { return };
    assert_eq!(report["watched"]["followed"], json!([]), "{report:#}");
}

const PRINTS_AFTER: (&str, &str) = ("print(days)", "print(days)\nprint(people)");

#[test]
#[ignore = "slow"]
fn a_game_of_no_days_is_not_said_to_go_on() {
    let text = BORDERS.2.replace("abs(people[r][c] -", "abs(people[union[0][0]][union[0][1]] -");
    let Some(report) = report((BORDERS.0, BORDERS.1, text.leak()), PRINTS_AFTER) else { return };
    assert_eq!(report["counterexample"]["expected"], "0");
    assert_eq!(report["watched"]["parting"], Value::Null, "{report:#}");
}

#[test]
#[ignore = "slow"]
fn an_edit_that_only_moves_a_debug_print_gives_way_to_one_that_passes() {
    let Some(report) = repaired(BORDERS, PRINTS_AFTER) else { return };
    let patch = report["fix"]["patch"].as_str().unwrap_or_default();
    assert!(patch.contains("\n-print(people)") && !patch.contains("\n+print"), "{report:#}");
}

#[test]
#[ignore = "slow"]
fn an_edit_that_mends_only_the_small_games_is_not_shown() {
    let text = BORDERS.2.replace("print(days)", "print(days + (n > 30))");
    let slip = ("low <= abs", "low < abs");
    let Some(report) = repaired((BORDERS.0, BORDERS.1, text.leak()), slip) else { return };
    assert_eq!(report["suspects"][0]["function"], "find_unions", "{report:#}");
    assert_eq!(report["fix"], Value::Null, "{report:#}");
}

#[test]
#[ignore = "slow"]
fn the_boards_of_a_diagnosis_are_not_followed_by_word_that_all_agrees() {
    let Some(ran) = stress(BORDERS, ("days += 1", "days += len(unions)"), "") else { return };
    let text = ran.prints("Diagnosis").stdout;
    let says_all_is_right = text.contains("Watched") || text.contains("Last right");
    assert!(text.contains("Your `days` differs") || !says_all_is_right, "{text}");
}
