use crate::inputs::statement::{Statement, Unread};

/// The format on one line, and what was not read.
fn read(text: &str) -> (String, Vec<String>) {
    let statement = Statement::of_function(text, None).unwrap();
    let reading =
        statement.format(&Vec::from_iter(statement.samples().iter().map(|it| &*it.input)));
    let unread = reading.unread.into_iter().map(|it| match it {
        Unread::Sentence(text) | Unread::Range(text) => text,
    });
    (reading.format.unwrap().replace("\n  ", " ").replace('\n', "; "), unread.collect())
}

fn english(story: &str, input: &str, constraints: &str) -> String {
    let constraints = constraints.replace("; ", "\n");
    format!("{story}\n\nExample 1:\n\nInput: {input}\nOutput: 1\n\nConstraints:\n\n{constraints}\n")
}

fn korean(table: &str, constraints: &str) -> String {
    format!(
        "문제 설명\n답을 구하세요.\n제한사항\n{}\n입출력 예\n{table}\n",
        constraints.replace("; ", "\n")
    )
}

#[test]
fn english_constraints_become_a_format() {
    for (story, input, constraints, format) in [
        (
            "",
            "nums = [3,1], k = 1",
            "n == nums.length; 1 <= k <= n <= 105; -231 <= nums[i] < k * 9; All the values of nums are unique.",
            "n:1..10^5, k:1..n; nums[n]:-2^31..k*9-1 distinct",
        ),
        (
            "You are given an m x n binary matrix grid.",
            "grid = [\n [0,1],\n [1,1]\n]",
            "1 <= m, n <= 50",
            "m:1..50, n:1..50; grid[m][n]:0..1",
        ),
        (
            "Each spans[i] = [lefti, righti] covers a road.",
            "spans = [[1,2]], s = \"ab\"",
            "1 <= spans.length, s.length <= 9; 0 <= lefti < righti <= s.length; s consists of only the letters 'a' and 'b'.",
            "spans_length:1..9, s_length:1..9; repeat spans_length { lefti:0..s_length-1, righti:lefti+1..s_length }; s:str(s_length, \"ab\")",
        ),
        (
            "There is an undirected tree, where edges[i] = [ui, vi, wi].",
            "n = 2, edges = [[0,1,5]]",
            "2 <= n <= 99; edges.length == n - 1; 0 <= ui, vi < n; 1 <= wi <= 9",
            "n:2..99; graph(n, n-1, acyclic, connected, from 0) with wi:1..9",
        ),
        (
            "Given the root of a binary search tree, return a sum.",
            "root = [2,1,null], key = 1",
            "The number of nodes in the tree is in the range [1, 50].; 0 <= Node.val <= 99; key will exist in the tree.",
            "root_length:1..50, key:0..99; root[root_length]:0..99 distinct sorted; count(root == key) >= 1",
        ),
        (
            "",
            "next = [1,0]",
            "2 <= next.length <= 9; 0 <= i < next.length; 0 <= next[i] < next.length; next[i] != i",
            "next_length:2..9; next[next_length as _i]:0..next_length-1 where next != (_i-1)",
        ),
        (
            "",
            "lanes = [0,2,0]",
            "lanes.length == n + 1; 1 <= n <= 9; 0 <= lanes[i] <= 3; lanes[0] == lanes[n] == 0",
            "n:1..9; lanes[n+1]:0..3; lanes[1] == lanes[n+1] and lanes[n+1] == 0",
        ),
        (
            "You are given two arrays of the same length.",
            "a = [1], b = [2]",
            "1 <= a.length, b.length <= 9; 1 <= a[i] <= b[i] <= 99",
            "a_length:1..9; a[a_length]:1..99; b[a_length as _i]:a[_i]..99",
        ),
        (
            "Box(int size) makes a box.\nvoid put(int item) fills it.\nint weigh() weighs it.",
            "\n[\"Box\",\"put\",\"weigh\"]\n[[3],[2],[]]",
            "1 <= size <= 9; 0 <= item < size; At most 100 calls will be made to put and weigh.",
            "size:1..9; repeat 1..100 { either { \"put\", item:0..size-1 | \"weigh\"; } }",
        ),
    ] {
        assert_eq!(read(&english(story, input, constraints)), (format.into(), Vec::new()));
    }
}

#[test]
fn korean_constraints_become_a_format() {
    for (table, constraints, format) in [
        (
            "scores\tk\tresult\n[1, 2]\t1,000\t3",
            "배열 scores의 크기는 10만 이하입니다.; scores의 각 원소는 0보다 크고 100 미만인 정수입니다.; 1 ≤ k ≤ 10억; 동점이면 0을 return 합니다.",
            "scores_length:1..100000, k:1..1000000000; scores[scores_length]:1..99",
        ),
        (
            "| words | side | answer |\n|---|---|---|\n| [\"AE\", \"E\"] | \"left\" | 1 |",
            "1 ≤ words의 길이 ≤ 9; 1 ≤ words의 원소의 길이 ≤ 5; words의 원소는 알파벳 대문자 'A', 'E'로만 이루어져 있습니다.; side는 \"left\" 또는 \"right\" 입니다.",
            "words_length:1..9; words[words_length]:str(1..5, \"AE\"); side:{\"left\", \"right\"}",
        ),
    ] {
        assert_eq!(read(&korean(table, constraints)), (format.into(), Vec::new()));
    }
}

#[test]
fn what_may_constrain_the_input_is_quoted() {
    let bounds = "1 <= nums.length <= 9; 1 <= nums[i] <= 9";
    for sentence in [
        "It is guaranteed that an answer exists.",
        "You are given a rotated array nums.",
        "You are given distinct ids.",
    ] {
        assert_eq!(read(&english(sentence, "nums = [1,2]", bounds)).1, [sentence]);
    }
    for sentence in [
        "nums has one peak.",
        "nums is sorted in decreasing order.",
        "1 ≤ m ≤ 5",
        "nums[i] / 2 ≤ nums.length",
    ] {
        assert_eq!(
            read(&english("", "nums = [1,2]", &format!("{bounds}; {sentence}"))).1,
            [sentence]
        );
    }
    let two_lists = "1 <= a.length == b.length <= 9; 1 <= a[i], b[j] <= 9; a[i] ≠ b[j]";
    assert_eq!(read(&english("", "a = [1], b = [2]", two_lists)).1, ["a[i] ≠ b[j]"]);
    assert_eq!(read(&english("", "s = \"ab\"", "1 <= s.length <= 9")).1, ["s"]);
    for sentence in [
        "k는 항상 만들 수 있는 값입니다.",
        "답이 없는 경우는 주어지지 않습니다.",
        "가로가 세로보다 깁니다.",
    ] {
        assert_eq!(
            read(&korean("k\tresult\n1\t1", &format!("1 ≤ k ≤ 9; {sentence}"))).1,
            [sentence]
        );
    }
}

#[test]
fn a_page_reads_as_its_pasted_text_does() {
    let page = "<p>Return the list in <strong>any order</strong>.</p><p><strong>Example 1:</strong></p>\
        <pre><strong>Input:</strong> s = &quot;a&quot;\n<strong>Output:</strong> [1]\n</pre>\
        <p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= s.length &lt;= 10<sup>4</sup></code></li>\
        <li><code>s</code>&nbsp;consists of lowercase English letters.</li></ul><p>Follow up: be quick.</p>";
    assert_eq!(read(page), ("s_length:1..10^4; s:str(s_length, \"a-z\")".into(), Vec::new()));
    let statement = Statement::of_function(page, None).unwrap();
    assert!(statement.judging().ignores_order && !statement.judging().has_several_answers);
    assert_eq!(statement.samples()[0].answer.as_deref(), Some("[1]\n"));
}

#[test]
fn a_solution_may_have_its_own_names() {
    use crate::instrument::{Language, function::Signature};
    let source = "class Box:\n    def __init__(self, n): pass\n    def put(self, x): pass\n";
    let story = "Box(int size) makes a box.\nvoid put(int item) fills it.";
    let text = english(story, "\n[\"Box\",\"put\"]\n[[3],[2]]", "0 <= item < size <= 9");
    let statement =
        Statement::of_function(&text, Signature::read(Language::Python, source).as_ref()).unwrap();
    let reading = statement.format(&[&statement.samples()[0].input]);
    assert_eq!(
        reading.format.unwrap(),
        "n:1..9\nrepeat 1..1 { either {\n  \"put\", item:0..n-1\n} }"
    );
}
