//! Nothing on the page is left unexplained, and nothing is left out in silence.

use crate::browser::Browser;
use crate::common::Sandbox;
use crate::{BLOCKS, DESKTOP, PHONE};

#[test]
fn space_plays_after_a_click_on_any_button_but_presses_one_reached_by_tab() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.pipe("explain 17143 --html game.html", "2 100 0\n").exits(0);
    browser.open(&sandbox.path().join("game.html"), DESKTOP);
    for button in ["#back", "#forward", "#copy", "#theme", "#steps button"] {
        browser.click(button);
        for is_playing in ["true", "false"] {
            browser.press(" ");
            assert_eq!(browser.eval("$('#play').ariaPressed"), is_playing, "{button}");
        }
    }
    browser.press("Tab");
    browser.eval("$('#back').focus()");
    browser.press(" ");
    assert_eq!(browser.eval("$('#play').ariaPressed"), "false");
}

#[test]
fn a_step_beside_folded_ones_says_so() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.pipe("explain 21609 --steps 2-4 --html game.html", BLOCKS).exits(0);
    browser.open(&sandbox.path().join("game.html"), DESKTOP);
    assert!(browser.text("#folded").contains("2 before this step (0-1)"));
    browser.click("#forward");
    assert_eq!(browser.text("#folded"), "");
    browser.click("#forward");
    assert!(browser.text("#folded").contains("after this step (5-"));
    assert!(browser.text(".contents > p").starts_with("◆ a notable step"));
}

#[test]
fn a_diagnosis_has_the_key_and_the_legend_of_its_boards() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let mistake = &sandbox.run("list 17143 --json").json()["mistakes"][0]["name"];
    sandbox.run(&format!("stress 17143 --mistake {mistake} --seed 1 --html out.html")).exits(1);
    browser.open(&sandbox.path().join("out.html"), PHONE);
    assert!(browser.text(".parting .legend").contains("speed as the second figure"));
    assert!(browser.text(".parting .key").contains("second figure"));
}

#[test]
fn a_flood_of_output_keeps_its_last_line() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let flood: String = (1..=3000).map(|line| format!("debug line {line}\n")).collect();
    sandbox.write("flood.txt", flood + "777\n");
    sandbox.write("case.in", BLOCKS);
    sandbox
        .run("minimize 21609 --command 'cat flood.txt' --input case.in --html out.html")
        .exits(1);

    browser.open(&sandbox.path().join("out.html"), PHONE);
    let actual = browser.text("#actual");
    assert!(actual.starts_with("debug line 1\n") && actual.ends_with("debug line 3000\n777"));
    assert!(browser.text("#actual .cut").ends_with(" lines left out"));
    assert_eq!(browser.text("#actual + .length"), "3,001 lines. The last: 777");
}
