//! What the scripts write on a Korean page.

use super::PHONE;
use super::browser::Browser;
use crate::common::{Sandbox, english};

#[test]
fn a_korean_page_has_no_english_and_fits_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox
        .run("stress 19236 --mistake first-fish-not-counted --seed 1 --html wrong.html --lang ko")
        .exits(1);
    let large = sandbox.run("generate 20057 --seed 1 --size 31").exits(0).stdout;
    sandbox.pipe("explain 20057 --steps 5-9 --html large.html --lang ko", large).exits(0);

    for (name, word) in [("wrong.html", "실수한 진행"), ("large.html", "생략된 단계")] {
        browser.open(&sandbox.path().join(name), PHONE);
        let labels = "[...document.querySelectorAll('*')].map((it) => `${it.title ?? ''} ${it.ariaLabel ?? ''}`)";
        let text = browser.eval(&format!("document.body.innerText + {labels}.join('\\n')"));
        let text = text.as_str().unwrap();
        assert!(text.contains(word) && english::words(text, "").is_empty(), "{text}");
        assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    }
    browser.assert_no_trouble();
}
