//! Nothing on the page is left unexplained, and nothing is left out in silence.

use super::browser::Browser;
use super::{BLOCKS, DESKTOP, PHONE};
use crate::common::{Sandbox, has};

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
fn a_diagnosis_has_the_key_and_the_legend_of_its_boards() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let mistake = &sandbox.run("list 17143 --json").json()["mistakes"][0]["name"];
    sandbox.run(&format!("stress 17143 --mistake {mistake} --seed 1 --html out.html")).exits(1);
    browser.open(&sandbox.path().join("out.html"), PHONE);
    assert!(browser.text(".divergence .legend").contains("speed as the second figure"));
    assert!(browser.text(".divergence .key").contains("second figure"));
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

#[test]
#[ignore = "slow"]
fn a_crash_and_a_second_result_are_told_with_their_labels() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("case.in", BLOCKS);
    let mut row = |script: &str, label: &str| {
        sandbox.write("solve.sh", script);
        // With --tests, no probe takes the first run.
        let command =
            "minimize 21609 --command 'sh solve.sh' --tests one --input case.in --html out.html";
        sandbox.run(command).exits(1);
        browser.open(&sandbox.path().join("out.html"), PHONE);
        let labels = "[...document.querySelectorAll('dt')]";
        let row = format!("{labels}.find((it) => it.textContent == {label:?}).nextElementSibling");
        browser.eval(&format!("{row}.textContent")).as_str().unwrap().to_owned()
    };
    assert!(row("echo 'IndexError: 9' >&2; exit 1", "Stderr").contains("IndexError: 9"));
    let mark = sandbox.path().join("ran");
    let then = row(&format!("if mkdir {mark:?}; then echo 777; else echo 888; fi"), "Then");
    let mut results = [browser.text("#actual"), then];
    results.sort();
    assert_eq!(results, ["777", "888"]);
}

#[test]
#[ignore = "slow"]
fn a_difference_deep_in_a_long_answer_is_marked_and_in_view() {
    let Some(mut browser) = Browser::start().filter(|_| has("python3")) else { return };
    let sandbox = Sandbox::new();
    sandbox.write("task/a.in", "1\n");
    for (gap, window) in [("\\n", DESKTOP), (" ", PHONE)] {
        let print = |item| format!("print(*({item} for i in range(9000)), sep='{gap}')\n");
        sandbox.write("task/correct.py", print("i"));
        sandbox.write("wrong.py", print("-1 if i == 5000 else i"));
        sandbox.run("stress task wrong.py --html out.html").exits(1);
        browser.open(&sandbox.path().join("out.html"), window);
        for (side, token) in [("#expected", "5000"), ("#actual", "-1")] {
            assert_eq!(browser.text(&format!("{side} mark")), token);
            let is_in_view = format!(
                "const [box, mark] = ['{side}', '{side} mark'].map((it) => $(it).getBoundingClientRect());
                 box.top <= mark.top && mark.bottom <= box.bottom && mark.right <= box.right"
            );
            assert_eq!(browser.eval(&is_in_view), true);
            assert!(browser.text(side).ends_with("8999"));
        }
    }
}

#[test]
fn a_text_that_is_wider_than_its_box_shows_where_it_is_cut() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let input = format!("2 50\n{}", format!("{}\n", "0 1 ".repeat(25)).repeat(2));
    sandbox.pipe("explain 17086 --html game.html", input).exits(0);
    let signs = "const { borderLeftColor, borderRightColor } = getComputedStyle($('#input'));
        [...[borderLeftColor, borderRightColor].map((it) => it != 'rgba(0, 0, 0, 0)'), $('.input').innerText.includes('Scroll')].join()";
    browser.open(&sandbox.path().join("game.html"), PHONE);
    assert_eq!(browser.eval(signs), "false,true,true");
    browser.eval("$('#input').scrollTo(9999, 0)");
    browser.wait_for(&format!("{signs} == 'true,false,true'"));
    assert!(!browser.eval("$('.answer').innerText").as_str().unwrap().contains("Scroll"));
}

#[test]
#[ignore = "slow"]
fn a_crash_opens_at_its_name_and_a_command_breaks_only_between_words() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let (prints, stack) = ("a `print`\n".repeat(40), "\tat Main.visit(Main.java:9)\n".repeat(90));
    let exception = "Exception in thread \"main\" java.lang.StackOverflowError";
    sandbox.write("crash.sh", format!("echo '{prints}{exception}\n{stack}' >&2; exit 1"));
    sandbox.write("case.in", BLOCKS);
    let command =
        "minimize 21609 --command 'sh crash.sh' --tests one --input case.in --html out.html";
    sandbox.run(command).exits(1);

    for width in [PHONE.0, 360, 390] {
        browser.open(&sandbox.path().join("out.html"), (width, 800));
        assert_eq!(browser.text(".quotation mark"), exception);
        let is_in_view = "const [box, mark] = ['.quotation pre', '.quotation mark'].map((it) => $(it).getBoundingClientRect());
             box.top <= mark.top && mark.bottom <= box.bottom";
        assert_eq!(browser.eval(is_in_view), true);
        let heights = "const words = [...document.querySelectorAll('.command span')].filter((it) => it.textContent.startsWith('--'));
             words.length >= 5 && words.every((it) => it.offsetHeight < 25 && it.getClientRects().length == 1)";
        assert_eq!(browser.eval(heights), true);
    }
    assert!(browser.text(".quotation").contains("a `print`"));
    browser.assert_no_trouble();
}
