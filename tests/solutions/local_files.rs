//! Programs that use files where a judge has standard streams.

use super::draft::*;

#[test]
#[ignore = "slow"]
fn an_answer_in_a_file_is_the_output_with_a_warning() {
    needs!("g++", "python3", "javac", "node");
    let print = "printf(\"%d\", seconds);";
    let streams =
        cpp().top("#include <fstream>\nstd::ofstream fout(\"shark.out\"), notes(\"debug.txt\");");
    for (draft, file) in [
        (streams.replace(print, "fout << seconds; notes << 7;"), "shark.out"),
        (
            c().replace(print, "fprintf(fopen(\"/no/such/b.txt\", \"w\"), \"%d\", seconds);"),
            "/no/such/b.txt",
        ),
        (python().replace("board))\n#", "board), file=open('out', 'w'))\n#"), "out"),
        (python().start("task = 'shark'\nsys.stdout = open(task + '.out', 'w')"), "shark.out"),
        (
            java().replace(
                "System.out.println(seconds);",
                "File file = new File(\"data/output.txt\");\n\
                 try (PrintWriter out = new PrintWriter(file)) { out.println(seconds); }",
            ),
            "data/output.txt",
        ),
        (
            javascript().replace(
                "console.log(seconds)",
                "require('fs').writeFileSync('a.txt', '' + seconds)",
            ),
            "a.txt",
        ),
    ] {
        agreed(draft.try_tiny("--json"))
            .says(&format!("writes {file}, which a judge would not allow"));
    }
}

#[test]
fn a_log_is_not_mistaken_for_the_answer() {
    needs!("python3");
    let logging = python().start("print(0, file=open('output.txt', 'w'))");
    assert!(!logging.agrees().stderr.contains("judge"));
    for log in [
        "print(0, file=open('debug.log', 'w'))",
        "sys.stderr = open('a.txt', 'w'); print(0, file=sys.stderr)",
    ] {
        python().start(&format!("{log}\nexit()")).gets("wrong-answer", "");
    }
}

#[test]
#[ignore = "slow"]
fn a_file_that_is_used_only_away_from_the_judge_gets_no_warning() {
    needs!("gcc", "python3", "javac", "node");
    for draft in [
        c().start("\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif"),
        c().start("if (fopen(\"input.txt\", \"r\")) freopen(\"input.txt\", \"r\", stdin);"),
        python().start("# sys.stdin = open('input.txt')"),
        python().start("try: sys.stdin = open('C:/me/input.txt')\nexcept OSError: pass"),
        python().start(
            "import os\nif os.path.exists('input.txt'):\n    \
             sys.stdin = open('input.txt')\n    sys.stdout = open('output.txt', 'w')",
        ),
        java().start(
            "if (System.getProperty(\"ONLINE_JUDGE\") == null) {\n\
             System.setIn(new FileInputStream(\"input.txt\"));\n\
             System.setOut(new PrintStream(\"output.txt\")); }",
        ),
        javascript()
            .replace("\"/dev/stdin\"", "process.env.AT_HOME ? \"input.txt\" : \"/dev/stdin\""),
    ] {
        let ran = agreed(draft.try_tiny("--json"));
        assert!(!ran.stderr.contains(".txt"), "{}", ran.stderr);
    }
}

#[test]
fn a_guard_that_a_judge_does_not_stop_gets_the_warning() {
    needs!("node");
    let draft =
        javascript().replace("\"/dev/stdin\"", "process.platform ? \"input.txt\" : \"/dev/stdin\"");
    agreed(draft.try_tiny("--json")).says("reads input.txt, which a judge would not allow");
}

#[test]
#[ignore = "slow"]
fn a_crash_before_any_reading_gets_no_warning() {
    needs!("python3");
    let draft = python().start("1 / 0\nif len(sys.argv) > 1: sys.stdin = open('input.txt')");
    assert!(!draft.try_tiny("").exits(1).stderr.contains("judge"));
}

#[test]
#[ignore = "slow"]
fn a_slow_start_is_not_taken_for_a_missing_file() {
    needs!("gcc");
    let draft = c().top("#include <stdlib.h>\n#include <time.h>").start(
        "if (!fopen(\"input.txt\", \"r\")) while (clock() < CLOCKS_PER_SEC / 5) {}\nexit(4);",
    );
    assert!(!draft.try_tiny("--time-limit 100ms").exits(1).stderr.contains("judge"));
}
