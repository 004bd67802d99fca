//! The page that `--html` writes, used in a real browser.

mod browser;
mod drawing;
mod korean;
mod large_boards;
mod reading;
mod watched;

use crate::common::Sandbox;
use browser::Browser;
use serde_json::json;

const DESKTOP: (u32, u32) = (1200, 800);
const PHONE: (u32, u32) = (340, 800);

const BLOCKS: &str = "3 3\n1 0 2\n1 -1 2\n3 3 2\n";

#[test]
#[ignore = "slow"]
fn the_controls_step_through_the_game() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let playback = sandbox.pipe("explain 21609 --json --html game.html", BLOCKS).exits(0).json();
    let frames = playback["frames"].as_array().unwrap();
    let last = frames.len() - 1;
    let assert_at = |browser: &mut Browser, step: usize| {
        let frame = &frames[step];
        assert_eq!(browser.text("#step"), step.to_string());
        assert_eq!(browser.eval("$('#slider').valueAsNumber"), step);
        assert_eq!(browser.text("#note"), frame["note"]);
        let cells = frame["board"]["rows"].as_array().unwrap().iter();
        let cells = cells.flat_map(|row| row.as_array().unwrap());
        let texts: Vec<&str> = cells.map(|cell| cell["text"].as_str().unwrap_or("")).collect();
        let drawn = "[...$('#board').querySelectorAll('.cell')].map((cell) => cell.textContent)";
        assert_eq!(browser.eval(drawn), json!(texts));
        let changed = frame["changed"].as_array().unwrap().len();
        assert_eq!(browser.eval("$('#board').querySelectorAll('.changed').length"), changed);
    };
    browser.open(&sandbox.path().join("game.html"), DESKTOP);
    assert_at(&mut browser, 0);

    let keys = ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowRight", "Home"];
    for (key, step) in keys.into_iter().zip([0, 1, 2, 1, last, last, 0]) {
        browser.press(key);
        assert_at(&mut browser, step);
    }
    for (button, step) in [("#steps li:nth-child(3) button", 2), ("#forward", 3), ("#back", 2)] {
        browser.click(button);
        assert_at(&mut browser, step);
    }
    browser.click_along("#slider", 0.995);
    assert_at(&mut browser, last);
    browser.press("ArrowLeft");
    browser.press("ArrowLeft");
    assert_at(&mut browser, last - 2);

    browser.click("#play");
    browser.wait_for(&format!("$('#slider').value == {last} && $('#play').ariaPressed == 'false'"));
    assert_at(&mut browser, last);

    browser.click("#copy");
    browser.wait_for("navigator.clipboard.readText().then(Boolean)");
    assert_eq!(browser.eval("navigator.clipboard.readText()"), BLOCKS);

    let paper = "getComputedStyle(document.body).backgroundColor";
    let [light, dark] = ["light", "dark"].map(|scheme| {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        browser.call("Emulation.setEmulatedMedia", json!({"features": features}));
        browser.eval(paper)
    });
    assert_ne!(light, dark);
    browser.click("#theme");
    assert_eq!(browser.eval(paper), light);
    browser.assert_no_trouble();
}

#[test]
#[ignore = "slow"]
fn every_problem_and_a_diagnosis_fit_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let mut assert_fits = |name: &str| {
        browser.open(&sandbox.path().join(format!("{name}.html")), PHONE);
        assert_eq!(browser.eval("$('#board .cell').offsetWidth >= 20"), true, "{name}");
        let overflow =
            "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(browser.eval(overflow), 0, "{name}");
    };
    for problem in sandbox.run("list --json").exits(0).json_lines() {
        let name = problem["problem"].as_str().unwrap();
        let input = sandbox.run(&format!("generate {name} --seed 1")).exits(0).stdout;
        sandbox.pipe(&format!("explain {name} --steps 0-3 --html {name}.html"), input).exits(0);
        assert_fits(name);
    }
    let largest = format!("20 1\n{}", format!("{}\n", "1 ".repeat(20)).repeat(20));
    sandbox.pipe("explain 21609 --html largest.html", largest).exits(0);
    assert_fits("largest");

    sandbox.run("stress 21609 --mistake rainbow-stays-visited --seed 1 --html wrong.html").exits(1);
    assert_fits("wrong");
    assert_eq!(browser.text(".diagnosis h2 code"), "rainbow-stays-visited");
    assert_ne!(browser.text("#expected"), browser.text("#actual"));
    assert_ne!(browser.text(".divergence .right"), browser.text(".divergence .wrong"));
    assert_eq!(browser.eval("$('.divergence .wrong .differs') != null"), true);
    browser.assert_no_trouble();
}

#[test]
fn a_programs_output_and_name_stay_text() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let markup = "</code></pre></script><script>window.ran = 1</script><img src=x><!-- &amp;";
    let long_word = "9".repeat(400);
    sandbox.write("<b id=name>.txt", format!("{markup}\u{1b}[31m\u{202e}상어{long_word}\n"));
    sandbox.write("case.in", BLOCKS);
    let command = r#"--command "cat '<b id=name>.txt'""#;
    sandbox.run(&format!("minimize 21609 {command} --input case.in --html out.html")).exits(1);

    browser.open(&sandbox.path().join("out.html"), PHONE);
    assert_eq!(browser.text("#actual"), format!("{markup}\\u{{1b}}[31m\\u{{202e}}상어{long_word}"));
    assert!(browser.text("#subject").contains("<b id=name>.txt"));
    assert_eq!(browser.eval("[window.ran, $('img'), $('#name')]"), json!([null, null, null]));
    assert_eq!(browser.eval("$('#board .cell') != null"), true);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    browser.assert_no_trouble();
}
