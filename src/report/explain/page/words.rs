//! The messages of the page's scripts. Those fill in each `{placeholder}` themselves, so a Korean
//! particle, which depends on the word before it, cannot follow one.

use serde_json::Value;

use crate::i18n::say;

pub(super) fn json() -> Value {
    let [step, title, count, range] = ["{step}", "{title}", "{count}", "{range}"];
    let (height, width, spans) = ("{height}", "{width}", "{spans}");
    let words = [
        ("chosen", say!("chosen")),
        ("rival", say!("other candidate")),
        ("path", say!("path")),
        ("changed", say!("changed")),
        ("differs", say!("differs")),
        ("direction", say!("direction")),
        ("wall", say!("wall")),
        ("secondFigure", say!("second figure, below the first")),
        ("shortened", say!("K, M and … shorten a figure: tap the cell for all of it")),
        ("before", say!("Before")),
        ("right", say!("Right")),
        ("mistaken", say!("Mistaken")),
        ("divergence", say!("The games part at step {step} · {title}", step, title)),
        ("ended", say!("Has ended, and answers {answer}", answer = "{answer}")),
        ("endless", say!("Never ends")),
        ("crashed", say!("Crashes: {reason}", reason = "{reason}")),
        ("copy", say!("Copy")),
        ("copied", say!("Copied")),
        ("notCopied", say!("Copy failed")),
        ("noOutput", say!("no output")),
        ("step", say!("Step {step}: {title}", step, title)),
        ("folded", say!("{count} folded:", count)),
        ("skipped", say!("Folded, and so skipped: {parts}.", parts = "{parts}")),
        ("skippedBefore", say!("{count} before this step ({range})", count, range)),
        ("skippedAfter", say!("{count} after this step ({range})", count, range)),
        ("both", say!("{others} and {last}", others = "{others}", last = "{last}")),
        ("part", say!("Part of the {height}×{width} board: {spans}.", height, width, spans)),
        ("rows", say!("rows {range}", range)),
        ("columns", say!("columns {range}", range)),
        ("scroll", say!("Scroll for more.")),
        ("window", say!("The page holds only {spans} of this step.", spans)),
        ("find", say!("Show the action")),
    ];
    let facing = [
        [say!("facing up-left"), say!("facing up"), say!("facing up-right")],
        [say!("facing left"), say!(""), say!("facing right")],
        [say!("facing down-left"), say!("facing down"), say!("facing down-right")],
    ];
    let mut json: Value = words.iter().map(|(name, text)| (*name, text.to_string())).collect();
    json["facing"] = facing.iter().flatten().map(ToString::to_string).collect();
    json
}
