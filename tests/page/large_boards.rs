//! Boards that do not fit their place.

use serde_json::json;

use super::browser::Browser;
use crate::common::{Sandbox, large_cases};

/// What a browser's own bars leave of two common phones.
const PHONES: [(u32, u32); 2] = [(390, 664), (360, 640)];

const SCROLL: &str = "[$('#board .viewport').scrollLeft, $('#board .viewport').scrollTop]";

/// The first label that is too small to read, or wider than its cell.
const ILLEGIBLE: &str = "[...document.querySelectorAll('#board :is(.cell, small, b, th)')].find((it) => {
    if (!it.firstChild?.data) return false;
    const text = document.createRange();
    text.selectNode(it.firstChild);
    const room = it.closest('.cell, th').offsetWidth;
    return parseFloat(getComputedStyle(it).fontSize) < 9 || text.getBoundingClientRect().width > room;
})?.outerHTML";

#[test]
fn a_board_stays_where_it_was_scrolled_and_offers_the_way_back_to_the_action() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let first_row = format!("1 1 {}\n", "-1 ".repeat(18));
    let input = format!("20 1\n{first_row}{}", format!("{}\n", "-1 ".repeat(20)).repeat(19));
    sandbox.pipe("explain 21609 --html game.html", input).exits(0);
    browser.open(&sandbox.path().join("game.html"), PHONES[0]);

    browser.eval("$('#board .viewport').scrollTo(90, 80)");
    for button in ["#forward", "#forward", "#back"] {
        browser.click(button);
        assert_eq!(browser.eval(SCROLL), json!([90, 80]));
    }
    assert!(browser.text("#board .extent").contains("columns 5–"));
    browser.click("#board .extent button");
    assert_eq!(browser.eval(SCROLL), json!([0, 0]));
    browser.assert_no_trouble();
}

#[test]
#[ignore = "slow"]
fn on_a_phone_every_problems_largest_board_shares_the_screen_and_says_where_it_is_cut() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    for (name, input) in large_cases(&sandbox) {
        sandbox.pipe(&format!("explain {name} --steps 0-3 --html game.html"), input).exits(0);
        for phone in PHONES {
            browser.open(&sandbox.path().join("game.html"), phone);
            for _ in 0..4 {
                let seen = browser.eval(
                    "const box = $('#board .viewport');
                     const edges = (part) => $(part).getBoundingClientRect();
                     ({
                       height: edges('#note').bottom - edges('#forward').top,
                       isCut: box.scrollWidth > box.clientWidth + 6 || box.scrollHeight > box.clientHeight + 6,
                       hasEdge: $('#board [class*=cut-]') != null,
                       extent: $('#board .extent').innerText,
                     })",
                );
                let extent = seen["extent"].as_str().unwrap();
                assert!(seen["height"].as_f64().unwrap() <= phone.1.into(), "{name}: {seen}");
                if seen["isCut"] == true {
                    assert!(seen["hasEdge"] == true && extent.contains("Scroll"), "{name}: {seen}");
                }
                assert!(!extent.contains("Show the action"), "{name}: {seen}");
                browser.press("ArrowRight");
            }
        }
        assert_eq!(browser.eval(ILLEGIBLE), json!(null), "{name}");
    }
    browser.assert_no_trouble();
}

#[test]
#[ignore = "slow"]
fn compared_boards_keep_all_their_columns_at_any_width() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    // Two boards of 5×5, and one of 7×7, each from the narrowest phone that has room for one.
    for (subject, narrowest) in [
        ("21611 --mistake one-run-at-a-time", 320),
        ("20057 --mistake visited-cells-lose-sand", 320),
        ("16236 --mistake nine-is-a-fish", 360),
    ] {
        sandbox.run(&format!("stress {subject} --seed 1 --html out.html")).exits(1);
        for width in [narrowest, 390, 480, 740, 900] {
            browser.open(&sandbox.path().join("out.html"), (width, 800));
            let hidden = browser.eval(
                "[...document.querySelectorAll('.divergence .viewport')]
                     .map((box) => box.scrollWidth - box.clientWidth + box.scrollHeight - box.clientHeight)",
            );
            let hidden = hidden.as_array().unwrap();
            assert!(hidden.len() >= 2 && hidden.iter().all(|it| it == 0), "{width}: {hidden:?}");
            assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        }
    }
    browser.assert_no_trouble();
}

#[test]
fn a_wide_board_scrolls_to_its_last_column() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let discs = format!("{}\n", "1 2 ".repeat(25)).repeat(25);
    sandbox.pipe("explain 17822 --html game.html", format!("25 50 1\n{discs}2 0 1\n")).exits(0);
    browser.open(&sandbox.path().join("game.html"), PHONES[0]);
    browser.eval("$('#board .viewport').scrollTo(9999, 0)");
    browser.wait_for("$('#board .extent').innerText.includes('–50.')");
    assert_eq!(browser.eval("$('#board .cut-left') != null && !$('#board .cut-right')"), true);
}

#[test]
#[ignore = "slow"]
fn a_window_says_that_it_is_one_and_where_scrolling_ends() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.pipe("explain 17143 --html game.html", "100 100 1\n98 20 1 3 9\n").exits(0);
    browser.open(&sandbox.path().join("game.html"), (1200, 1200));
    assert_eq!(browser.text("#board .piece"), "91");
    assert!(browser.text("#board .extent").starts_with("Part of the 100×100 board: rows 76–100"));
    browser.open(&sandbox.path().join("game.html"), PHONES[0]);
    assert!(browser.text("#board .extent").contains("holds only rows 76–100, columns 8–32"));
}

#[test]
#[ignore = "slow"]
fn a_crowded_cell_gets_a_short_label_and_tells_the_rest_when_tapped() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    // From each of the eight directions, at every distance, to (25, 25).
    let steps = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
    let ball = |(way, (down, right)): (usize, (i32, i32)), speed: i32| {
        format!("{} {} 999 {speed} {way}\n", 25 - down * speed, 25 - right * speed)
    };
    let balls =
        (1..=24).flat_map(|speed| steps.into_iter().enumerate().map(move |it| ball(it, speed)));
    let input = format!("50 192 1\n{}", balls.collect::<String>());
    sandbox.pipe("explain 20056 --html game.html", input).exits(0);

    browser.open(&sandbox.path().join("game.html"), PHONES[0]);
    browser.press("ArrowRight");
    assert_eq!(browser.text("#board .chosen"), "192:…2400");
    assert_eq!(browser.eval("$('#board .chosen').offsetWidth <= 50"), true);
    assert!(browser.text("#key").contains("shorten a figure"));
    browser.click("#board .chosen");
    assert!(browser.text("#board .extent").contains("192:191808 / 2400"));
    browser.press("ArrowRight");
    assert!(browser.text("#note").contains("and 186 more"));
    browser.assert_no_trouble();
}
