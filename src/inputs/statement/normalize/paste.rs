//! Undoes what copying from a browser does to formulas.

use regex_lite::{Captures, Regex};

use crate::engine::text::pattern;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

/// The repairs that one statement needs, in order.
pub(in crate::inputs::statement) struct PasteRepairs {
    replacements: Vec<(Regex, &'static str)>,
    /// Finds the runs of signs that may be one formula twice, if the statement has such.
    doubled: Option<Regex>,
    lost_powers: Vec<(Regex, &'static str)>,
}

impl PasteRepairs {
    pub(in crate::inputs::statement) fn for_text(whole: &str, is_pasted: bool) -> Self {
        let compile = |rows: &[(&str, &'static str)]| {
            Vec::from_iter(rows.iter().map(|&(found, meant)| (pattern(found), meant)))
        };
        let mut replacements = compile(&[
            // KaTeX puts a subscript on a line of its own with an empty one below, and a
            // superscript on a line of its own.
            (r"(\S) \n([^\n]{1,20})\n\n ", "${1}_{$2}"),
            (r"([\w)]) \n(-?\w{1,3})\n ", "${1}^{$2}"),
            // It starts a line at each formula, and MathJax ends one after each.
            (r"([^.\s] |[(,] ?)\n(\S)", "$1$2"),
            (r"([^.\s])\n( \S|[,)]|\.[ \n]|\.$|-th)", "$1$2"),
            // Text that was wrapped by hand.
            (r"([a-z,])\n([a-z]{2,} [a-z]{2})", "$1 $2"),
            (r"(?m)^ *([-*•·※]|\d\.) +([^\d\s])", "$2"),
            (r"(?m)^ *[*•·※] *|^ *- +", ""),
            // The ends of the alphabet are no names.
            (r"['‘`]?\b([aA])['’`]? ?(?:~|부터) ?['‘`]?([zZ])\b['’`]?(?:까지의?)?", "`$1`-`$2`"),
        ]);
        let has_raised_lines = replacements[1].0.is_match(whole);
        replacements.drain(..if is_pasted { 0 } else { 4 });
        let run = pattern(r"[^\s()가-힣]*[^\s()가-힣.,]");
        let has_doubles = run.find_iter(whole).any(|it| half(it.as_str()).is_some_and(is_bound));
        // Where no power at all is written, 105 was 10⁵. A limit of 100 to 102 is as likely meant.
        let has_powers =
            whole.contains(|c| c == '^' || SUPERSCRIPTS.contains(c)) || has_raised_lines;
        let lost_powers = match has_powers {
            true => Vec::new(),
            false => compile(&[
                (r"(^|[^\d,.])10([3-9]|1[0-8])\b", "${1}10^{$2}"),
                (r"\b2(31|32|63|64) ?- ?([12])\b", "2^{$1}-$2"),
                (r"(?m)(^|[ (\[])-2(31|63)\b", "${1}-2^{$2}"),
            ]),
        };
        Self { replacements, doubled: has_doubles.then_some(run), lost_powers }
    }

    pub(in crate::inputs::statement) fn apply(&self, text: &str) -> String {
        let replace = |text: String, (found, meant): &(Regex, &str)| {
            found.replace_all(&text, *meant).into_owned()
        };
        let mut text = self.replacements.iter().fold(plain_signs(text), replace);
        if let Some(run) = &self.doubled {
            let once = |found: &Captures<'_>| half(&found[0]).unwrap_or(&found[0]).to_owned();
            text = run.replace_all(&text, once).into_owned();
        }
        self.lost_powers.iter().fold(text, replace)
    }
}

/// The half of a text that is one thing twice, as MathJax's `1≤t≤1041≤t≤104` is.
fn half(text: &str) -> Option<&str> {
    text.split_at_checked(text.len() / 2).filter(|(first, second)| first == second).map(|it| it.0)
}

fn is_bound(text: &str) -> bool {
    text.contains('≤')
}

/// One spelling for each sign.
fn plain_signs(text: &str) -> String {
    let digit = |digits: &str, c| digits.chars().position(|it| it == c);
    let mut out = String::new();
    for c in text.chars() {
        match c {
            _ if let Some(digit) = digit(SUPERSCRIPTS, c) => out += &format!("^{{{digit}\0"),
            _ if let Some(digit) = digit(SUBSCRIPTS, c) => out += &format!("_{{{digit}\0"),
            '≦' | '⩽' => out.push('≤'),
            '≧' | '⩾' => out.push('≥'),
            '⋅' | '·' | '∙' | '∗' if !out.is_empty() && !out.ends_with('\n') => {
                out.push('×')
            }
            '⋯' | '⋮' | '⋱' => out.push('…'),
            '∼' | '〜' => out.push('~'),
            '∣' => out.push('|'),
            'Σ' => out.push('∑'),
            '−' => out.push('-'),
            '′' => out.push('\''),
            '！'..='～' => out.extend(char::from_u32(c as u32 - '！' as u32 + '!' as u32)),
            // A browser's invisible operators, and the marks that phrases use.
            '\0' | '\u{200b}' | '\u{2061}'..='\u{2063}' | '\u{e000}'..='\u{f8ff}' => {}
            _ if c != '\n' && c.is_whitespace() => out.push(' '),
            _ => out.push(c),
        }
    }
    let out = out.replace("\0^{", "").replace("\0_{", "").replace('\0', "}");
    out.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠")
}
