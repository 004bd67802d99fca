//! Enough of the notation to write a format without the manual.

use crate::i18n::{Message, say};

/// Formats, some with what they mean.
const EXAMPLES: [(&str, Option<Message>); 12] = [
    ("n:1..2e5; a[n]:-1e9..1e9", Some(say!("n, then a line of n integers"))),
    ("t:1..1e4; repeat t { n:1..2e5, k:1..n; a[n]:1..1e9 }; sum(n) <= 2e5", None),
    ("n:1..20, m:1..5; b[n][n]:-1..m", Some(say!("n lines of n integers"))),
    (r#"n:1..50, m:1..50; g[n]:str(m, ".#S"); count(g == "S") == 1"#, None),
    (r#"s:str(1..1e6, "a-z"); c:char("A-Z"), op:{add, del}, x:real(0..1, 6)"#, None),
    ("n:1..1e5; p:perm(n); a[n]:1..1e9 distinct sorted", None),
    (r#"n:1..1e5; a[2*n]:1..n occurs 2; s:str(2*n, "()") balanced"#, None),
    ("n:1..1e5; repeat n { x:0..1e9, y:x..1e9 } distinct", None),
    ("n:2..1e5; tree(n); parent[n-1 as i]:1..i", Some(say!("n-1 lines of two vertices, from 1"))),
    ("n:2..1e5, m:n-1..2e5; graph(n, m, simple, connected) with w:1..1e9", None),
    ("n:1..9, q:1..1e5; repeat q { either { 1, i:1..n, x:0..9 | 2, l:1..n, r:l..n } }", None),
    ("repeat 1..100 { n:1..1e18 where n % 2 == 1 } until 0", None),
];

/// In the reader's language.
pub(crate) fn cheat_sheet() -> String {
    let opening = say!(
        "A format copies the statement's constraints. `;` starts a new input line and `,` \
         continues one."
    );
    let examples = EXAMPLES.map(|(format, meaning)| match meaning {
        Some(meaning) => format!("  {format:44} {meaning}\n"),
        None => format!("  {format}\n"),
    });
    let graphs = say!(
        "Graphs: simple, loopless, connected, acyclic, directed, ordered (u < v), rooted, from 0."
    );
    let terms = say!(
        "Bounds and conditions: + - * / % ^ < <= == != and or not, a[i] (from 1), len(s), \
         sum(a),\nmin(a), max(a), count(a > 0), min(x, y), max(x, y), abs, gcd, sqrt, prime."
    );
    let functions = say!(
        "For a function, the names are its parameters, and the input is JSON: n:1..1e5; nums[n]:0..9; k:1..n"
    );
    format!("{opening}\n\n{}\n{graphs}\n{terms}\n{functions}\n", examples.concat())
}
