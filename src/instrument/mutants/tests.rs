use super::weave::{WovenCopy, needs_own_build};
use super::*;

fn mutants(language: Language, source: &str) -> Vec<Mutant> {
    let dictionary = &Dictionary::of([source, "print `Yes`, modulo 998244353"]);
    let context = MutationContext { dictionary, has_large_numbers: true };
    mutants_of(&Syntax::parse(language, source).unwrap(), &context)
}

/// Each pair is a wrong piece of `source`, and its fix.
#[track_caller]
fn assert_proposes(language: Language, source: &str, fixes: &[(&str, &str)]) {
    let texts = Vec::from_iter(mutants(language, source).iter().map(|it| it.applied_to(source)));
    for (old, new) in fixes {
        assert!(source.contains(old) && texts.contains(&source.replacen(old, new, 1)), "{new}");
    }
}

#[test]
fn a_script_gets_the_usual_fixes_in_its_own_style() {
    let source = "n,k=map(int,input().split())\nmod=998255353\nbest=0\nfor i in range(n-1):\n    \
                  if i*k//2<best:\n        best=i\n        k-=1\nprint(best)\nprint('YES')\n";
    let fixes = [
        ("n,k=", "k,n="),
        ("998255353", "998244353"),
        ("range(n-1)", "range(n)"),
        ("<best", "<=best"),
        ("i*k//2", "i*(k//2)"),
        ("<best:", "<best and k>0:"),
        ("    if", "    while"),
        ("best=i", "best=max(best, i)"),
        ("        k-=1", "    k-=1"),
        ("print(best)", "print(best % mod)"),
        ("print(best)\n", ""),
        ("YES", "Yes"),
    ];
    assert_proposes(Language::Python, source, &fixes);
}

#[test]
fn a_wider_type_takes_its_reading_and_printing_along() {
    let java = "class A { void f() { int n = in.nextInt(); long sum = n * n; } }";
    assert_proposes(
        Language::Java,
        java,
        &[("int n = in.nextInt", "long n = in.nextLong"), ("n * n", "(long) n * n")],
    );
    let c = "int main() { int n; scanf(\"%d\", &n); }";
    assert_proposes(Language::C, c, &[("int n; scanf(\"%d", "long long n; scanf(\"%lld")]);
}

#[test]
fn no_mutant_changes_a_file_or_a_command() {
    assert_eq!(mutants(Language::Python, "os.remove('a' + 'b')\nopen('x', 'w')\n"), []);
}

#[test]
fn a_woven_mutant_has_lines_of_its_own_and_a_global_constant_needs_a_build() {
    let source = "int a[100];\nint main() { if (a[0] < 7) return 0; }";
    let (syntax, all) = (Syntax::parse(Language::C, source).unwrap(), mutants(Language::C, source));
    assert!(all.iter().all(|it| needs_own_build(&syntax, it) == (it.line == 1)));
    let woven = WovenCopy::of(&syntax, all.iter().enumerate());
    let index = all.iter().position(|it| it.applied_to(source).contains("<= 7")).unwrap();
    let line = woven.coverage.text.lines().nth(woven.lines[&index].start() - 1).unwrap();
    assert!(
        line.starts_with(&format!("banrye_mutant == {} ?", index + 1)) && line.ends_with("<= 7)")
    );
}
