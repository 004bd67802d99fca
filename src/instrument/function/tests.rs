use super::Language::{self, *};
use super::*;

/// Such as `Solution.f([i s) b`.
fn read(language: Language, text: &str) -> Option<String> {
    let Signature { class, entry, methods, .. } = Signature::read(language, text)?;
    let shown = [entry].into_iter().chain(methods).map(|it| {
        let codes = Vec::from_iter(it.arguments().map(|it| it.value_type.code())).join(" ");
        format!("{}({codes}) {}", it.name, it.result.value_type.code())
    });
    Some(class.map(|it| it + ".").unwrap_or_default() + &Vec::from_iter(shown).join(", "))
}

#[test]
fn the_entry_is_found_among_helpers() {
    for (language, text, signature) in [
        (
            Python,
            "def solution(a, k=1):\n    return solution(a)\nprint(solution([1]))\n",
            "solution(?) ?",
        ),
        (
            Python,
            "class Solution:\n  def walk(self, x):\n    return x\n  def f(self,\n    s: str,  # text\n    ) -> List[str]:\n    def inner(a): pass\n    return self.walk(s)\n",
            "Solution.f(s) [s",
        ),
        (
            Python,
            "class Solution(object):\n    def f(self, a):\n        '''\n        :type a: List[float]\n        :rtype: None\n        '''\n",
            "Solution.f([f) v",
        ),
        (
            Java,
            "class Solution { static class Node { int size(int a) { return a; } } private int g(int x) { return x; }\n\
             public List<List<String>> f(char[][] a, final long b) { if (b > 0) { g(1); } return null; } }",
            "Solution.f([[c i) [[s",
        ),
        (
            Cpp,
            "struct Heap { void push(int x) {} };\nclass Solution { int g(int x) { return x; }\npublic:\n\
             ListNode* f(const vector<ListNode*>& lists) { Heap h; g(1); return 0; } };",
            "Solution.f([l) l",
        ),
        (
            C,
            "int cmp(const void* a, const void* b) { return 0; }\nint f(char* s, char* t, int tSize) { qsort(s, 1, 1, cmp); return 0; }",
            "f(s [c) i",
        ),
        (
            C,
            "long long solution(int** a, size_t a_rows, size_t a_cols) { return 0; }",
            "solution([[i) i",
        ),
        (
            JavaScript,
            "const twice = x => 2 * x;\nvar f = function(a, b) { return twice(a); };",
            "f(? ?) ?",
        ),
        (
            JavaScript,
            "class Stack { constructor(size) {}\n push(x) { this.x = x; }\n top() { return this.x; } }",
            "Stack.Stack(?) v, push(?) v, top() ?",
        ),
    ] {
        assert_eq!(read(language, text).as_deref(), Some(signature), "{text}");
    }
}

#[test]
fn a_program_that_reads_its_input_is_no_function() {
    for (language, text) in [
        (Python, "def solution(n):\n    return n\nprint(solution(int(input())))\n"),
        (Python, "import sys\nread = sys.stdin.readline\ndef solution(n):\n    return n\n"),
        (Python, "def solution():\n    print(1)\nsolution()\n"),
        (Python, "def double(n):\n    return 2 * n\n"),
        (JavaScript, "function solution(n) {}\nsolution(require('fs').readFileSync(0));"),
        (
            Java,
            "class Solution { static int solution(int n) { return n; } public static void main(String[] a) { new Scanner(System.in); } }",
        ),
        (
            Java,
            "public class Solution { public static void main(String[] a) { System.out.println(1); } }",
        ),
        (Cpp, "int solution(int n) { return n; }\nint main() { int n; std::cin >> n; }"),
        (C, "int twice(int n) { return 2 * n; }\nint main(void) { return twice(0); }"),
        (Go, "func solution(n int) int { return n }"),
    ] {
        assert_eq!(read(language, text), None, "{text}");
    }
}

#[test]
fn an_input_has_to_fit_the_types() {
    let function =
        Signature::read(Java, "class Solution { public int f(int[] a, char c) {} }").unwrap();
    assert!(function.check_input("", "[1, -2147483648]\n\"x\"\n").is_ok());
    for input in ["[2147483648]\n\"x\"\n", "[1.5]\n\"x\"\n", "[1]\n\"xy\"\n", "[1]\n", "1 2\nx\n"] {
        assert!(function.check_input("", input).is_err(), "{input}");
    }
}

#[test]
fn prints_around_the_result_are_taken_away() {
    let mut stdout = "before\x1e[1]\nafter\n".to_owned();
    assert_eq!((&*take_prints(&mut stdout), &*stdout), ("beforeafter\n", "[1]\n"));
}
