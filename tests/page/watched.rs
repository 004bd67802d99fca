//! A watched program's board plays beside the right one.

use serde_json::{Value, json};

use super::browser::Browser;
use super::{DESKTOP, PHONE};
use crate::common::{Sandbox, has};

#[test]
#[ignore = "slow"]
fn it_opens_where_the_games_part_and_steps_back_to_where_they_agree() {
    let (Some(mut browser), true) = (Browser::start(), has("python3")) else { return };
    let sandbox = Sandbox::new();
    sandbox
        .write("my.py", include_str!("../suspects/programs/blocks.py").replace("y += 1", "break"));
    let report = sandbox
        .run("stress 21609 my.py --seed 1 --cases 500 --json --html why.html")
        .exits(1)
        .json();
    let divergence = &report["watched"]["parting"];
    let drawn = |side| {
        format!(
            "[...$('#watched figure:nth-child({side})').querySelectorAll('.cell')].map((it) => it.textContent)"
        )
    };
    let differing = "$('#watched').querySelectorAll('.board .differs').length";

    browser.open(&sandbox.path().join("why.html"), DESKTOP);
    for (side, board) in [(1, "right"), (2, "actual")] {
        let cells = divergence[board]["rows"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|row| row.as_array().unwrap());
        let texts: Value = cells.map(|cell| cell["text"].as_str().unwrap_or("")).collect();
        assert_eq!(browser.eval(&drawn(side)), texts);
    }
    assert_eq!(browser.eval(differing), 2 * divergence["differing"].as_array().unwrap().len());
    assert_eq!(browser.text("#step"), divergence["step"].to_string());

    let shown = browser.text(".details");
    assert!(shown.contains("The boards show the blocks.") && !shown.contains("* differs"));

    browser.click("#watched-back");
    assert_eq!(browser.eval(differing), 0);
    assert_eq!(browser.eval(&drawn(1)), browser.eval(&drawn(2)));

    for (card, other) in [("#watched", "#player"), ("#player", "#watched")] {
        let sliders =
            format!("['{card}', '{other}'].map((it) => $(`${{it}} input`).valueAsNumber)");
        let before = browser.eval(&format!("$('{card}').scrollIntoView(); {sliders}"));
        browser.press("ArrowRight");
        assert_eq!(browser.eval(&sliders), json!([before[0].as_u64().unwrap() + 1, before[1]]));
        browser.press("Home");
        browser.press(" ");
        assert_eq!(browser.eval(&format!("$('{other} .play').ariaPressed")), "false");
        assert_eq!(browser.eval(&format!("$('{card} input').value > 0")), true);
        browser.press("Home");
    }

    browser.open(&sandbox.path().join("why.html"), PHONE);
    assert!(browser.text("#watched .position").starts_with(&format!("{} /", divergence["step"])));
    assert!(browser.text("#watched .legend").contains("boards show"));
    assert!(browser.text("#watched .key").contains("differs"));
    assert_eq!(browser.eval("$('#watched .summary').getBoundingClientRect().bottom < 664"), true);
    assert_eq!(browser.eval("$('#watched figcaption code') != null"), true);
    assert_eq!(browser.eval("document.body.innerText.includes('`')"), false);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), json!(true));
}
