//! Wrong copies of a right text. A validator or a checker that refuses none of them is broken.

/// Past every limit, and past 64 bits.
const HUGE: &str = "100000000000000000003";

/// Copies of `text` that still read like it, but have wrong values.
pub(crate) fn corrupted(text: &str) -> Vec<String> {
    let tokens: Vec<&str> = text.split_ascii_whitespace().collect();
    let Some(last) = tokens.len().checked_sub(1) else { return Vec::new() };
    let with = |at: usize, new: &str| {
        let start = tokens[at].as_ptr().addr() - text.as_ptr().addr();
        format!("{}{new}{}", &text[..start], &text[start + tokens[at].len()..])
    };
    let mut places = vec![last, last / 2, 1.min(last), 0];
    places.dedup();
    let mut copies = Vec::new();
    for at in places {
        let token = tokens[at];
        let mut wrong = match token.parse::<f64>() {
            Ok(number) => vec![format!("-{HUGE}"), HUGE.into(), (number + 1.0).to_string()],
            Err(_) => vec!["?".repeat(token.len())],
        };
        wrong.extend(["0".repeat(token.len()), tokens[at.saturating_sub(1)].into()]);
        copies.extend(wrong.iter().map(|it| with(at, it)));
    }
    // Every line but the first the same: no distinct items, no tree, no polygon.
    if let [first, second, rest @ ..] = &text.lines().collect::<Vec<_>>()[..] {
        copies.push(format!("{first}\n{}", format!("{second}\n").repeat(1 + rest.len())));
    }
    copies.retain(|copy| copy.trim_end() != text.trim_end());
    copies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corrupted_copy_keeps_the_shape_and_changes_a_value() {
        for text in ["3\n5 7 9\n", "YES\n", "0.25", "2\nab\ncd\n"] {
            let shape = |text: &str| Vec::from_iter(text.lines().map(|it| it.split(' ').count()));
            let copies = corrupted(text);
            assert!(!copies.is_empty());
            assert!(copies.iter().all(|it| it != text && shape(it) == shape(text)), "{copies:?}");
        }
        assert!(corrupted("\n").is_empty());
    }
}
