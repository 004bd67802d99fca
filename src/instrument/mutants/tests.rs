use super::weave::WovenCopy;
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
        ("best=0", "best=-10**18"),
    ];
    assert_proposes(Language::Python, source, &fixes);
}

#[test]
fn a_wider_type_takes_its_reading_and_printing_along() {
    let java = "class A { void main() { int n = in.nextInt(); long sum = n * n; } }";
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
    assert!(all.iter().all(|it| it.switch.is_some() == (it.line == 2)));
    let woven = WovenCopy::of(&syntax, all.iter().enumerate());
    let index = all.iter().position(|it| it.applied_to(source).contains("<= 7")).unwrap();
    let line = woven.coverage.text.lines().nth(woven.lines[&index].start() - 1).unwrap();
    let number = all[index].switch.unwrap();
    assert!(line.starts_with(&format!("banrye_mutant == {number} ?")) && line.ends_with("<= 7)"));
}

#[test]
fn a_slip_may_be_made_twice_on_a_line() {
    let source = "a, b = 1, 2\nprint(0 < a < 9, a * a)\n";
    assert_proposes(
        Language::Python,
        source,
        &[("< a <", "<= a <="), ("a < 9, a * a", "b < 9, b * b")],
    );
}

#[test]
fn a_script_stays_a_script_with_any_mutant_woven_in() {
    let source = "def f(a, *b):\n    return max(a, *b, key=abs), [x for x in b if x > 0]\n\
                  n = m = 3\nc = [0] * n\nfor i in range(n):\n    c[i - 1] += i\n    i == 1\n\
                  print(*c[1:], sum(x for x in c), sep='')\n";
    let (syntax, all) =
        (Syntax::parse(Language::Python, source).unwrap(), mutants(Language::Python, source));
    assert!(all.iter().filter(|it| it.switch.is_some()).count() > all.len() / 2);
    let woven = WovenCopy::of(&syntax, all.iter().enumerate()).coverage.text;
    assert!(!Syntax::parse(Language::Python, &woven).unwrap().root().has_error(), "{woven}");
}

#[test]
fn a_body_may_follow_its_condition_without_a_space() {
    let source = "class A { int f(int a) { if(a<1)return 1;else a++;return a; } }";
    let (syntax, all) =
        (Syntax::parse(Language::Java, source).unwrap(), mutants(Language::Java, source));
    let woven = WovenCopy::of(&syntax, all.iter().enumerate()).coverage.text;
    assert!(!Syntax::parse(Language::Java, &woven).unwrap().root().has_error(), "{woven}");
}
