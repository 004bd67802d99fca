use super::*;

fn copy(language: Language, text: &str) -> CoverageCopy {
    CoverageCopy::of(&Syntax::parse(language, text).unwrap(), true)
}

#[test]
fn a_script_gets_a_probe_where_a_block_starts() {
    let text = "n = 1\nif 0 <= n < a[n]: n += 1\nwhile next(it) < n:\n  if n:\n    n = 0\n";
    let expected = "n = 1\nif (banrye_compare(0, 0, n) and 0 <= n < a[n]): banrye_block(0); n += 1\n\
        banrye_block(1)\nwhile next(it) < n:\n  banrye_block(2)\n  if n:\n    banrye_block(3)\n    n = 0\n";
    assert_eq!(copy(Language::Python, text).text, expected);
}

#[test]
fn no_probe_parts_a_macro_from_its_body() {
    let text = "void f() { if (a) b(); rep(i, n) c(i); if (i++ < n) d(); else e(); }";
    let copy = copy(Language::Cpp, text).text.replace(C_PRELUDE, "").replace("banrye_", "");
    assert!(copy.contains("rep(i, n) c(i);"), "{copy}");
    assert!(copy.ends_with("if (i++ < n) {block(3); d();} else {block(4); e();} }"), "{copy}");
}

#[test]
fn lines_are_unreached_only_in_functions_that_ran() {
    let text = "def unused():\n  return 1\ndef f(x):\n  if x: return 2\n  if not x:\n    x = 3\n    x = 4\n";
    let copy = copy(Language::Python, text);
    let has_run = |block: usize| [&[4][..], &[5]].contains(&&*copy.blocks[block].lines);
    assert_eq!(copy.unreached_lines(has_run, false), [6, 7]);
}
