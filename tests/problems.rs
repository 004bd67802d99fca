//! What is particular to single problems: their guarantees, their limits and their vague points.

use crate::common::{Sandbox, has};
use banrye::BuiltIn;

fn problem(number: &str) -> BuiltIn {
    BuiltIn::find(number).unwrap()
}

#[test]
fn a_broken_constraint_is_named_with_its_line() {
    let board = "0 0 0 0\n".repeat(4);
    let room = |rest: &str| format!("2 2 1\n{rest}");
    for (number, input, complaint) in [
        ("5373", "1\n2\nU+ X-\n".into(), "line 3: expected one of"),
        ("15683", "3 3\n1 2 3\n4 5 1\n2 3 4\n".into(), "line 4: there may be 8 cameras at most"),
        ("16234", "1 5 4\n0\n".into(), "line 1: R is 4, but must be at least 5"),
        ("17822", "2 2 1\n1 2\n3 4\n2 0 2\n".into(), "line 4: k is 2, but must be 1"),
        (
            "17837",
            format!("4 4\n{board}1 1 1\n1 2 1\n1 1 2\n2 2 1\n"),
            "line 8: (r, c) is as on an earlier line",
        ),
        ("19238", "2 1 9\n0 1\n0 0\n1 2\n1 1 2 2\n".into(), "line 4: the taxi, an origin or a"),
        ("19238", "2 1 9\n0 1\n0 0\n1 1\n1 1 1 2\n".into(), "line 5: the taxi, an origin or a"),
        ("19238", "2 1 9\n0 0\n0 0\n1 1\n2 2 2 2\n".into(), "line 5: a destination must differ"),
        ("19238", "2 2 9\n0 0\n0 0\n1 1\n1 1 2 2\n1 1 1 2\n".into(), "line 6: (r1, c1) is as on"),
        ("20061", "1\n2 0 3\n".into(), "line 2: y is 3, but must be at most 2"),
        ("20061", "1\n3 3 0\n".into(), "line 2: x is 3, but must be at most 2"),
        ("23289", room("5 1\n0 0\n0\n"), "line 2: a heater may not face the edge"),
        ("23289", room("5 0\n0 0\n0\n"), "line 3: there must be at least one heater"),
        ("23289", room("1 0\n0 0\n0\n"), "line 3: there must be at least one probe"),
        ("23289", room("1 5\n0 0\n1\n1 1 0\n"), "line 5: a wall may not lie on the outline"),
        ("23289", room("1 5\n0 0\n1\n1 2 1\n"), "line 5: a wall may not lie on the outline"),
        ("23289", room("1 5\n0 0\n1\n1 1 1\n"), "line 5: a wall may not lie right in front"),
        ("23289", room("5 2\n0 0\n1\n1 1 1\n"), "line 5: a wall may not lie right in front"),
        ("23289", room("0 5\n3 0\n1\n2 1 0\n"), "line 5: a wall may not lie right in front"),
        ("23289", room("4 5\n0 0\n1\n2 1 0\n"), "line 5: a wall may not lie right in front"),
        ("23289", room("1 5\n0 0\n2\n2 1 0\n2 1 0\n"), "line 6: this was given before"),
    ] {
        let said = problem(number).validate(&input).unwrap_err().to_string();
        assert!(said.starts_with(complaint), "{number}: {said}");
        assert_eq!(problem(number).solve(&input).unwrap_err().to_string(), said);
    }
}

#[test]
fn people_may_not_move_for_more_than_2000_days() {
    // A corridor winds through every other row. The 1 sends a wave down it, and the 0 one back.
    let land = |side: usize| {
        let people = |r: usize, c: usize| match (r, c) {
            (0, 0) => "1",
            (_, 0) if r == side - 1 && r % 4 == 2 => "0",
            _ if r.is_multiple_of(2) || c == [side - 1, 0][r / 2 % 2] => "2",
            _ => "9",
        };
        let row = |r| Vec::from_iter((0..side).map(|c| people(r, c))).join(" ") + "\n";
        format!("{side} 1 1\n{}", String::from_iter((0..side).map(row)))
    };
    assert_eq!(problem("16234").reference(&land(3)).unwrap(), "11");
    let said = problem("16234").validate(&land(47)).unwrap_err().to_string();
    assert!(said.ends_with("2000 days at most, but move for 2299"), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_counterexample_that_rests_on_a_disputed_point_says_so() {
    let sandbox = Sandbox::new();
    for (subject, note) in [
        ("17837 --mistake stops-after-turn-999", "Accepted solutions disagree"),
        ("17837 --mistake plays-turn-1001", "Accepted solutions disagree"),
        ("17837 --mistake stuck-piece-turns-back", "published solutions differ"),
        ("20061 --mistake second-full-line-missed", "a published solution gets it wrong"),
    ] {
        let report = sandbox.run(&format!("stress {subject} --seed 1 --json")).exits(1).json();
        assert!(report["counterexample"]["vague"].to_string().contains(note), "{report}");
    }
}

#[test]
fn a_limit_that_is_a_guess_is_not_held_against_a_solution_in_silence() {
    if has("python3") {
        let sandbox = Sandbox::new();
        sandbox.write("stuck.py", "while True: pass\n");
        let stuck = sandbox.run("replay 23289 stuck.py --time-limit 0.1s --max-size 2 --tests one");
        stuck.exits(1).prints("time-limit").prints("limits are unconfirmed");
    }
}

#[test]
fn a_problem_with_tests_of_its_own_gets_no_second_count() {
    if has("python3") {
        let sandbox = Sandbox::new();
        sandbox.write("큐빙.py", "for _ in range(int(input())): print('www\\nwww\\nwww')\n");
        let ran = sandbox.run("stress 큐빙.py --seed 1 --json").exits(1);
        assert_eq!(ran.json()["counterexample"]["input"], "1\n1\nF+\n");
        assert!(!ran.stderr.contains("--tests"), "{}", ran.stderr);
        sandbox.run("stress 큐빙.py --tests several").exits(2).says("its number of tests already");
    }
}
