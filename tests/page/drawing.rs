//! Boards look as their rules say, in letters that can be read.

use serde_json::json;

use super::browser::Browser;
use super::{DESKTOP, PHONE};
use crate::common::Sandbox;

/// Defines `colour`, which names the colour in which the browser paints a cell.
const COLOUR: &str = "const colour = (cell) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    pen.fillStyle = getComputedStyle(cell).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
    if (Math.max(r, g, b) - Math.min(r, g, b) < 30) return r > 230 ? 'w' : 'grey';
    if (r < g || r < b) return g > b ? 'g' : 'b';
    const yellowness = (g - b) / (r - b);
    return yellowness > 0.75 ? 'y' : yellowness > 0.3 ? 'o' : 'r';
};";

/// Opens the last step of a game.
fn open(browser: &mut Browser, problem: &str, input: &str, window: (u32, u32)) {
    let sandbox = Sandbox::new();
    sandbox.pipe(&format!("explain {problem} --html game.html"), input).exits(0);
    browser.open(&sandbox.path().join("game.html"), window);
    browser.eval("$('#player').scrollIntoView()");
    browser.press("End");
}

#[test]
#[ignore = "slow"]
fn a_colour_that_the_rules_name_is_painted_in_both_themes() {
    let Some(mut browser) = Browser::start() else { return };
    let pieces = "4 4\n0 0 1 2\n0 0 0 0\n0 0 0 0\n1 0 0 2\n1 1 1\n1 2 1\n3 3 3\n3 4 2\n";
    for (problem, input, letters) in
        [("5373", "1\n1\nF+\n", "bgorwy"), ("17837", pieces, "br"), ("20061", "1\n1 1 1\n", "bg")]
    {
        open(&mut browser, problem, input, DESKTOP);
        for theme in ["light", "dark"] {
            let pairs = browser.eval(&format!(
                "{COLOUR} document.documentElement.dataset.theme = '{theme}';
                 const cells = [...document.querySelectorAll('#board .cell')].filter((it) => /^[a-z]$/i.test(it.textContent));
                 [...new Set(cells.map((it) => it.textContent.toLowerCase() + colour(it)))].sort()"
            ));
            let expected = Vec::from_iter(letters.chars().map(|it| format!("{it}{it}")));
            assert_eq!(pairs, json!(expected), "{problem}, {theme}");
        }
    }
}

#[test]
fn a_pile_is_stacked_from_the_bottom_and_can_be_read_on_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let input = format!("4 4\n{}1 1 1\n1 2 1\n1 3 1\n1 4 2\n", "0 0 0 0\n".repeat(4));
    open(&mut browser, "17837", &input, PHONE);
    let pile = browser.eval(
        "[...document.querySelectorAll('#board .pile b')]
             .filter((it) => parseFloat(getComputedStyle(it).fontSize) >= 10)
             .sort((a, b) => b.getBoundingClientRect().top - a.getBoundingClientRect().top)
             .map((it) => it.textContent)",
    );
    assert_eq!(pile, json!(["4←", "3→", "2→", "1→"]));
    assert_eq!(browser.eval("$('#board .wild')"), json!(null));
}

#[test]
fn a_wall_lies_on_the_edge_between_its_two_cells() {
    let Some(mut browser) = Browser::start() else { return };
    open(&mut browser, "23289", "3 3 1\n0 0 0\n1 0 5\n0 0 0\n2\n3 2 0\n1 2 1\n", DESKTOP);
    // In cells, from the board's top left corner.
    let middles = browser.eval(
        "const first = $('#board .cell').getBoundingClientRect();
         [...document.querySelectorAll('#board .fence')].map((it) => it.getBoundingClientRect())
             .map((it) => [it.top + it.height / 2 - first.top, it.left + it.width / 2 - first.left])
             .map((middle) => middle.map((pixels) => (pixels / first.width).toFixed(1)).join())",
    );
    assert_eq!(middles, json!(["0.5,2.0", "2.0,1.5"]));
    assert!(browser.text("#key").contains("wall"));
    assert_eq!(browser.eval("$('#board .wild')"), json!(null));
}
