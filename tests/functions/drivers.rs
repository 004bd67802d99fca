//! Each kind of value, through the driver of each language.

use super::{assert_agree, counterexample, stress};
use crate::solutions::draft::needs;

/// Python is quick. The other languages need a build each.
macro_rules! in_each_language {
    ($($test:ident: $reference:expr, $format:expr, $others:expr;)*) => {
        mod in_python {
            use super::*;
            $(#[test]
            fn $test() {
                assert_agree(("sol.py", $others[0].1), $reference, $format);
            })*
        }

        $(#[test]
        #[ignore = "slow"]
        fn $test() {
            needs!("gcc", "g++", "javac", "node");
            $others[1..].iter().for_each(|&it| assert_agree(it, $reference, $format));
        })*
    };
}

in_each_language! {
    plain_values_arrive_whole: DESCRIBE, DESCRIBE_FORMAT, DESCRIBERS;
    nested_lists_and_decimals_come_back: THIRDS, "n:1..3; grid[n][0..3]:-9..9", DIVIDERS;
    trees_and_linked_lists_go_both_ways: HANG, "root[0..7]:0..9; head[0..3]:0..9", HANGERS;
    a_node_may_be_given_by_its_value: CHILD, "n:1..6; p:1..n; root:perm(n)", CHILDREN;
    a_void_function_is_judged_on_its_argument: FLIP, "m:1..3, n:1..3; board[m]:str(n, \"XO\")", FLIPPERS;
    a_design_is_a_list_of_calls: TALLY, TALLY_FORMAT, TALLIES;
}

#[test]
#[ignore = "slow"]
fn an_array_from_c_counts_up_to_the_right_length() {
    needs!("gcc");
    let odd = "int* solution(int a[], size_t a_len) {\n    int *odd = malloc(9 * sizeof *odd), count = 0;\n    \
        for (int i = 0; i < a_len; i++) if (a[i] % 2) odd[count++] = a[i];\n    return odd;\n}\n";
    let reference = ("brute.py", "def solution(a):\n    return [it for it in a if it % 2]\n");
    let run = |solution: &str| {
        stress(&[("sol.c", solution), reference], "--format a[1..9]:-9..9 --cases 200 --json")
    };
    run(odd).exits(0);
    let report = run(&odd.replace("% 2", "% 2 == 1")).exits(1).json();
    assert_eq!(counterexample(&report), ["[-1]", "[-1]", "[0,0,0,0,0,0,0,0,0,\"…\"]"]);
    let fixed =
        odd.replace("int *odd = malloc(9 * sizeof *odd), count = 0", "static int odd[9], count");
    run(&fixed).exits(2).says("int* returnSize");
    stress(&[reference, ("sol.c", odd)], "--format a[1..9]:-9..9").exits(2).says("int* returnSize");
}

const DESCRIBE_FORMAT: &str =
    r#"big:-2^53..2^53; flag:0..1; s:str(0..5, "a가\"\\ "); words[1..3]:str(1..2, "a-c")"#;
const DESCRIBE: &str = "def solution(big, flag: bool, s, words):
    return '%d %d %s %s' % (big, flag, s, ''.join(words))
";
const DESCRIBERS: [(&str, &str); 5] = [
    ("sol.py", "solution = lambda b, f, s, w: f'{b} {int(f is True)} {s} ' + ''.join(w)\n"),
    (
        "sol.js",
        "const solution = (big, flag, s, words) => `${big} ${+flag} ${s} ${words.join('')}`;",
    ),
    (
        "Solution.java",
        r#"class Solution {
    public String solution(long big, boolean flag, String s, String[] words) {
        System.out.print("no line break");
        return big + " " + (flag ? 1 : 0) + " " + s + " " + String.join("", words);
    }
    public static void main(String[] arguments) { System.out.println("an example of its own"); }
}"#,
    ),
    (
        "sol.cpp",
        r#"#include <string>
#include <vector>
using namespace std;
string solution(long long big, bool flag, string s, vector<string> words) {
    string all = to_string(big) + " " + to_string(flag) + " " + s + " ";
    for (auto &word : words) all += word;
    return all;
}
int main() { return solution(1, true, "", {}).empty(); }"#,
    ),
    (
        "sol.c",
        r#"#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
char* solution(long long big, bool flag, const char* s, const char* words[], size_t words_len) {
    char* all = malloc(99);
    int length = sprintf(all, "%lld %d %s ", big, flag, s);
    for (size_t i = 0; i < words_len; i++) length += sprintf(all + length, "%s", words[i]);
    return all;
}"#,
    ),
];

const THIRDS: &str = "def solution(grid):\n    return [[it / 3 for it in row] for row in grid]\n";
const DIVIDERS: [(&str, &str); 5] = [
    (
        "sol.py",
        "class Solution:
    def thirds(self, grid: List[List[int]]) -> List[List[float]]:
        return [deque(round(it / 3, 7) for it in row) for row in grid]
",
    ),
    ("sol.js", "var thirds = function(grid) { return grid.map(row => row.map(it => it / 3)); };"),
    (
        "Solution.java",
        "class Solution {
    public List<double[]> thirds(List<List<Integer>> grid) {
        List<double[]> all = new ArrayList<>();
        for (List<Integer> row : grid) all.add(row.stream().mapToDouble(this::third).toArray());
        return all;
    }
    double third(int value) { return value / 3.0; }
}",
    ),
    (
        "sol.cpp",
        "class Solution {
public:
    vector<vector<double>> thirds(vector<vector<int>>& grid) {
        vector<vector<double>> all;
        for (auto& row : grid) {
            all.emplace_back();
            for (int it : row) all.back().push_back(it / 3.0);
        }
        return all;
    }
};",
    ),
    (
        "sol.c",
        "double** thirds(int** grid, int gridSize, int* gridColSize, int* returnSize, int** returnColumnSizes) {
    double** all = malloc(gridSize * sizeof *all);
    *returnSize = gridSize, *returnColumnSizes = gridColSize;
    for (int i = 0; i < gridSize; i++) {
        all[i] = malloc(gridColSize[i] * sizeof **all);
        for (int j = 0; j < gridColSize[i]; j++) all[i][j] = grid[i][j] / 3.0;
    }
    return all;
}",
    ),
];

/// Each value of the list becomes a new root, with the old tree on its right.
const HANG: &str = "class Solution:
    def hang(self, root: Optional['TreeNode'], head: Optional[ListNode]) -> Optional[TreeNode]:
        return self.hang(TreeNode(head.val, None, root), head.next) if head else root
";
const HANGERS: [(&str, &str); 5] = [
    (
        "sol.py",
        "class Solution(object):
    def hang(self, root, head):
        while head:
            root, head = TreeNode(head.val, right=root), head.next
        return root
",
    ),
    (
        "sol.js",
        "/**
 * @param {TreeNode} tree
 * @param {ListNode} rest
 * @return {TreeNode}
 */
var hang = function(tree, rest) { return rest ? hang(new TreeNode(rest.val, null, tree), rest.next) : tree; };",
    ),
    (
        "Solution.java",
        "class Solution {
    public TreeNode hang(TreeNode root, ListNode head) {
        return head == null ? root : hang(new TreeNode(head.val, null, root), head.next);
    }
}",
    ),
    (
        "sol.cpp",
        "struct ListNode { int val; ListNode *next; ListNode(int x) : val(x), next(NULL) {} };
class Solution {
public:
    TreeNode* hang(TreeNode* root, ListNode* head) {
        return head ? hang(new TreeNode(head->val, nullptr, root), head->next) : root;
    }
};",
    ),
    (
        "sol.c",
        "struct TreeNode* hang(struct TreeNode* root, struct ListNode* head) {
    if (!head) return root;
    struct TreeNode* node = calloc(1, sizeof(struct TreeNode));
    node->val = head->val, node->right = root;
    return hang(node, head->next);
}",
    ),
];

const CHILD: &str = "class Solution:
    def child(self, root: TreeNode, p: TreeNode) -> TreeNode:
        return p.left or p
";
const CHILDREN: [(&str, &str); 5] = [
    (
        "sol.py",
        "class Solution:\n    def child(self, root: 'TreeNode', p: 'TreeNode') -> 'TreeNode':\n        return p.left or p\n",
    ),
    ("sol.js", "var child = function(root, p) { return p.left || p; };"),
    (
        "Solution.java",
        "class Solution { public TreeNode child(TreeNode root, TreeNode p) { return p.left == null ? p : p.left; } }",
    ),
    (
        "sol.cpp",
        "struct Solution { TreeNode* child(TreeNode* root, TreeNode* p) { return p->left ? p->left : p; } };",
    ),
    (
        "sol.c",
        "struct TreeNode* child(struct TreeNode* root, struct TreeNode* p) { return p->left ? p->left : p; }",
    ),
];

const FLIP: &str = "class Solution:
    def flip(self, board: List[List[str]]) -> None:
        board[0][0] = 'O' if board[0][0] == 'X' else 'X'
";
const FLIPPERS: [(&str, &str); 5] = [
    (
        "sol.py",
        "class Solution:\n    def flip(self, board):\n        board[0][0] = 'XO'[board[0][0] == 'X']\n",
    ),
    ("sol.js", "var flip = function(board) { board[0][0] = board[0][0] === 'X' ? 'O' : 'X'; };"),
    (
        "Solution.java",
        "class Solution { public void flip(char[][] board) { board[0][0] ^= 'X' ^ 'O'; } }",
    ),
    (
        "sol.cpp",
        "class Solution { public: void flip(vector<vector<char>>& board) { board[0][0] ^= 'X' ^ 'O'; } };",
    ),
    (
        "sol.c",
        "void flip(char** board, int boardSize, int* boardColSize) { board[0][0] ^= 'X' ^ 'O'; }",
    ),
];

const TALLY_FORMAT: &str =
    r#"start:0..9; repeat 1..6 { either { "add", amount:1..9, times:1..2 | "total" } }"#;
const TALLY: &str = "class Tally:
    def __init__(self, start: int):
        self.all = [start]

    def add(self, amount: int, times: int) -> None:
        self.all += [amount] * times

    def total(self) -> int:
        return sum(self.all)
";
const TALLIES: [(&str, &str); 5] = [
    (
        "sol.py",
        "class Tally(object):
    def __init__(self, start):
        self.sum = start

    def add(self, amount, times):
        self.sum += amount * times

    def total(self):
        return self.sum
",
    ),
    (
        "sol.js",
        "var Tally = function(start) { this.sum = start; };
Tally.prototype.add = function(amount, times) { this.sum += amount * times; };
Tally.prototype.total = function() { return this.sum; };",
    ),
    (
        "Tally.java",
        "class Tally {
    private int sum;
    public Tally(int start) { sum = start; }
    public void add(int amount, int times) { sum += amount * times; }
    public int total() { return sum; }
}",
    ),
    (
        "sol.cpp",
        "class Tally {
    int sum;
public:
    Tally(int start) : sum(start) {}
    void add(int amount, int times) { sum += amount * times; }
    int total() const { return sum; }
};",
    ),
    (
        "sol.c",
        "typedef struct { int sum; } Tally;
Tally* tallyCreate(int start) { Tally* obj = malloc(sizeof *obj); obj->sum = start; return obj; }
void tallyAdd(Tally* obj, int amount, int times) { obj->sum += amount * times; }
int tallyTotal(Tally* obj) { return obj->sum; }
void tallyFree(Tally* obj) { free(obj); }",
    ),
];
