//! What is particular to this problem: its constraints and the range of its answers.

use super::*;
use crate::builtin::kit::dyn_problem::read;
use crate::engine::choices::Seeded;

#[test]
fn each_student_has_one_line_and_likes_four_others() {
    for (line, fault) in [
        ("2 3 4 5 10", "student's number must be from 1 to 9, but is 10"),
        ("1 6 7 8 9", "student 1 must have one line, but has an earlier one too"),
        ("2 3 4 5 2", "student 2 must like four other students, but likes their own number"),
        ("2 3 4 5 4", "student 2 must like four different students, but likes one twice"),
    ] {
        let error = read::<SharkElementarySchool>(&format!("3\n1 2 3 4 5\n{line}\n")).unwrap_err();
        assert_eq!(error.to_string(), format!("line 3: {fault}"));
    }
}

#[test]
fn the_generator_reaches_a_class_where_nobody_likes_a_neighbour_and_one_where_all_like_all() {
    let answers: Vec<String> = (0..500)
        .map(|index| SharkElementarySchool::generate(&mut Seeded::new(1, index), 20).solve())
        .collect();
    let highest = 18 * 18 * 1000 + 4 * 18 * 100 + 4 * 10;
    assert!(answers.contains(&"0".to_owned()) && answers.contains(&highest.to_string()));
}
