//! What a report says of a wrong function.

use super::{File, counterexample, stress};
use crate::common::{Ran, Sandbox};
use crate::solutions::draft::needs;

const FORMAT: File<'_> = ("format.txt", "n:1..1e5; nums[n]:-1e9..1e9; k:1..n");
const RIGHT: File<'_> =
    ("brute.py", "def solution(a, count):\n    return sum(sorted(a)[-count:])\n");
const SMALL: File<'_> = ("format.txt", "n:1..9; nums[n]:0..9; k:1..n");

#[test]
fn prints_are_debug_output_and_never_the_answer() {
    let wrong = "def solution(nums, k):\n    print('sorted:', sorted(nums))\n    return sum(sorted(nums)[:k])\n";
    let files = [("sol.py", wrong), RIGHT, FORMAT];
    assert_eq!(counterexample(&stress(&files, "--json").exits(1).json()), ["[0,1]\n1", "1", "0"]);
    stress(&files, "--show-prints").exits(1).prints("sorted: [0, 1]");
}

/// The report on `solution`, with a search for a fix.
fn diagnosed(solution: File<'_>) -> serde_json::Value {
    let sandbox = Sandbox::new();
    [solution, RIGHT, SMALL].iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
    let mut command =
        sandbox.command(["stress", solution.0, "--json", "--seed", "1", "--time", "60s"]);
    Ran::of(command.env_remove("BANRYE_FIX"), b"").exits(1).json()
}

#[track_caller]
fn assert_suspects(solution: File<'_>, verdict: &str, line: usize) -> serde_json::Value {
    let report = diagnosed(solution);
    let found = (&report["verdict"], &report["suspects"][0]["line"]);
    assert_eq!(found, (&verdict.into(), &line.into()), "{report:#}");
    report
}

#[test]
fn a_python_function_gets_its_fix_and_the_line_of_its_crash() {
    let wrong =
        "def solution(nums, k):\n    nums.sort()\n    return sum(nums[len(nums) - k + 1:])\n";
    let report = assert_suspects(("sol.py", wrong), "wrong-answer", 3);
    assert!(report["fix"]["patch"].is_string(), "{report:#}");
    let crashing =
        "def solution(nums, k):\n    nums.sort()\n    return sum(nums[-k:]) + 0 * nums[k]\n";
    assert_suspects(("sol.py", crashing), "runtime-error", 3);
}

#[test]
#[ignore = "slow"]
fn compiled_functions_keep_their_line_numbers() {
    needs!("g++", "javac", "node");
    let java = "class Solution {\n    public int best(int[] nums, int k) {\n        Arrays.sort(nums);\n        \
        int sum = 0;\n        for (int i = 1; i <= k; i++) {\n            sum += nums[nums.length - i];\n        \
        }\n        return sum;\n    }\n}\n";
    let cpp = "class Solution {\n    public: int best(vector<int>& nums, int k) {\n        sort(nums.begin(), nums.end());\n        \
        int sum = 0;\n        for (int i = 1; i <= k; i++) {\n            sum += nums[nums.size() - i];\n        \
        }\n        return sum;\n    }\n};\n";
    for (name, text) in [("Solution.java", java), ("sol.cpp", cpp)] {
        let report = assert_suspects((name, &text.replace("i <= k", "i < k")), "wrong-answer", 5);
        let patch = report["fix"]["patch"].as_str().unwrap();
        assert!(patch.contains("+        for (int i = 1; i <= k; i++) {"), "{patch}");
        for (right, wrong, line) in [("- i]", "- i * 99999999]", 6), ("i++", "i *= 1", 5)] {
            let files = [(name, &*text.replace(right, wrong)), RIGHT, SMALL];
            let report = stress(&files, "--json --time-limit 1s").exits(1).json();
            assert_eq!(report["suspects"][0]["line"], line, "{report:#}");
        }
        stress(&[(name, &text.replace("return sum", "return nothing")), RIGHT, SMALL], "")
            .exits(2)
            .says(&format!("{name}:8:"));
    }
    assert_suspects(
        ("sol.js", "function solution(nums, k) {\n  return nums[k].valueOf();\n}\n"),
        "runtime-error",
        2,
    );
}

#[test]
fn a_tree_and_a_list_of_calls_are_shrunk() {
    let depth = |body: &str| {
        format!(
            "class Solution:\n    def depth(self, root):\n        return {body} if root else 0\n"
        )
    };
    let wrong =
        depth("1 + max(self.depth(root.left), self.depth(root.right and root.right.right))");
    let right = depth("1 + max(self.depth(root.left), self.depth(root.right))");
    let files =
        [("sol.py", &*wrong), ("brute.py", &right), ("format.txt", "n:0..1e4; root[n]:-100..100")];
    assert_eq!(counterexample(&stress(&files, "--json").exits(1).json()), ["[0,null,0]", "2", "1"]);

    let right = "class Best:\n    def __init__(self):\n        self.best = 0\n    def add(self, x):\n        \
        self.best = max(self.best, x)\n    def get(self):\n        return self.best\n";
    let format = r#"repeat 1..1e4 { either { "add", x:0..1e9 | "get" } }"#;
    let files = [
        ("sol.py", &*right.replace("max(self.best, x)", "x")),
        ("brute.py", right),
        ("format.txt", format),
    ];
    assert_eq!(
        counterexample(&stress(&files, "--json").exits(1).json()),
        [
            "[\"Best\",\"add\",\"add\",\"get\"]\n[[],[1],[0],[]]",
            "[null,null,null,1]",
            "[null,null,null,0]"
        ]
    );
}
