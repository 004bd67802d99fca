//! Where the arguments of a function come from, and what is refused.

use super::{File, counterexample, stress};
use crate::common::Sandbox;

const WRONG: File<'_> =
    ("sol.py", "def solution(nums, k):\n    return [it for it in nums if it > k]\n");
const RIGHT: File<'_> =
    ("brute.py", "def solution(nums, k):\n    return [it for it in nums if it >= k]\n");
const KOREAN: &str = "문제 설명
정수 배열 nums에서 k 이상인 수만 골라 return 하는 solution 함수를 완성해 주세요.

제한사항
1 ≤ nums의 길이 ≤ 100,000
nums의 원소는 1 이상 1,000 이하인 자연수입니다.
k는 1,000 이하의 자연수입니다.

입출력 예
nums\tk\tresult
[5, 1, 7]\t4\t[5, 7]
";

#[test]
fn a_pasted_statement_is_enough() {
    let report = stress(&[WRONG, RIGHT, ("problem.txt", KOREAN)], "--json").exits(1).json();
    assert_eq!(counterexample(&report), ["[1]\n1", "[1]", "[]"]);
}

#[test]
fn a_statement_may_allow_any_order_or_bound_the_answer() {
    let statement = |promise: &str| {
        format!(
            "{promise}\nExample 1:\nInput: nums = [5], k = 4\nOutput: [5]\nConstraints:\n1 <= nums.length <= 9\n1 <= nums[i], k <= 10^9\n"
        )
    };
    let sorted =
        ("sol.py", "def solution(nums, k):\n    return sorted(it for it in nums if it >= k)\n");
    stress(
        &[sorted, RIGHT, ("problem.txt", &statement("Return them in any order."))],
        "--cases 300",
    )
    .exits(0);
    stress(&[sorted, RIGHT, ("problem.txt", &statement("Return them."))], "").exits(1);

    let wraps = ("sol.py", "def solution(nums, k):\n    return sum(nums) % 2**31\n");
    let exact = ("brute.py", "def solution(nums, k):\n    return sum(nums)\n");
    let statement = |promise| statement(promise).replace("Output: [5]", "Output: 5");
    stress(
        &[
            wraps,
            exact,
            ("problem.txt", &statement("The answer is guaranteed to fit in a 32-bit integer.")),
        ],
        "--cases 300",
    )
    .exits(0);
    stress(&[wraps, exact, ("problem.txt", &statement("Return the sum."))], "").exits(1);
}

#[test]
fn a_generator_prints_json_and_is_shrunk() {
    let generator = "import random\nprint([random.randint(1, 50) for _ in range(random.randint(1, 20))])\nprint(random.randint(1, 50))\n";
    let report = stress(&[WRONG, RIGHT, ("gen.py", generator)], "--json").exits(1).json();
    assert_eq!(counterexample(&report), ["[1]\n1", "[1]", "[]"]);
    let ran = stress(
        &[WRONG, RIGHT, ("gen.py", "import random\nprint(2)\nprint(4, random.randint(1, 99))\n")],
        "",
    )
    .exits(2);
    ran.says("expected a line of JSON for each parameter");
}

#[test]
fn samples_alone_give_an_unconfirmed_counterexample() {
    let report =
        stress(&[WRONG, RIGHT, ("1.in", "[5, 1, 7]\n4\n"), ("2.in", "[2]\n3\n")], "--json")
            .exits(2)
            .json();
    assert_eq!(report["unconfirmed"]["input"], "[3]\n3\n");
}

#[test]
fn a_case_is_saved_replayed_and_minimized() {
    let sandbox = Sandbox::new();
    let files = [WRONG, RIGHT, ("problem.txt", KOREAN), ("big.txt", "[9, 8, 7,\n 6]\r\n7")];
    files.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
    let report = sandbox.run("minimize sol.py --input big.txt --json").exits(1).json();
    assert_eq!(counterexample(&report)[0], "[1]\n1");
    sandbox.run("replay sol.py").exits(1);
    sandbox.write("sol.py", RIGHT.1);
    sandbox.run("replay sol.py").exits(0);
    sandbox.write("big.txt", "[9, 0]\n7\n");
    sandbox.run("minimize sol.py --input big.txt").exits(2).says("line 1: nums[2] is 0");
}

#[test]
fn a_directory_may_hold_functions() {
    let sandbox = Sandbox::new();
    sandbox.write("filter/correct.py", RIGHT.1);
    sandbox.write("filter/format.txt", "nums[1..9]:1..9; k:1..9");
    sandbox.write("sol.py", WRONG.1);
    let report = sandbox.run("stress filter sol.py --json").exits(1).json();
    assert_eq!(counterexample(&report)[0], "[1]\n1");
}

#[test]
fn parts_that_do_not_belong_together_are_refused() {
    let format = ("format.txt", "nums[1..9]:1..9; k:1..9");
    stress(&[WRONG, RIGHT], "--format nums[1..9]:1..9").exits(2).says("the format has no `k`");
    stress(&[WRONG, ("brute.py", "def solution(nums):\n    return nums\n"), format], "")
        .exits(2)
        .says("cannot take the same input");
    stress(&[("sol.py", "print(input())"), RIGHT, format], "")
        .exits(2)
        .says("sol.py is a whole program");
    let other = KOREAN.replace("\tk", "").replace("\t4", "");
    stress(&[WRONG, RIGHT, ("problem.txt", &other)], "")
        .exits(2)
        .says("its examples give nums, but");
}
