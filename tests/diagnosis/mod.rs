//! What a report says of a wrong program that is no single known mistake.

mod claims;
mod prints;

/// The words of a report, however they were wrapped.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_reads(text: &str, sentence: &str) {
    assert!(unwrapped(text).contains(sentence), "no {sentence:?} in:\n{text}");
}
