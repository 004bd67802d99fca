//! Headless Chromium, driven through the DevTools protocol on a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::has;

/// Generous, because it is only ever spent by a test that fails.
const TIMEOUT: Duration = Duration::from_secs(90);

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    /// Nothing where Chromium is missing, which is a failure in CI.
    pub fn start() -> Option<Self> {
        if !has("chromium") {
            return None;
        }
        let profile = TempDir::new().unwrap();
        // Chromium talks on descriptors 3 and 4, and a shell is the plain way to set those up.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh", "chromium"])
            .args(FLAGS.split_whitespace())
            .args(is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .envs(["XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, profile.path())))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();

        let (sender, messages) = mpsc::channel();
        let replies = BufReader::new(child.stdout.take().unwrap()).split(0).map_while(Result::ok);
        let mut replies = replies.map(|reply| serde_json::from_slice::<Value>(&reply).unwrap());
        thread::spawn(move || replies.try_for_each(|reply| sender.send(reply)));

        let mut browser =
            Self { child, messages, last_id: 0, session: None, events: vec![], _profile: profile };
        browser.open_tab();
        Some(browser)
    }

    fn open_tab(&mut self) {
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        self.call("Browser.grantPermissions", json!({"permissions": permissions}));
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let target = json!({"targetId": tab["targetId"], "flatten": true});
        self.session = Some(self.call("Target.attachToTarget", target)["sessionId"].take());
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        for domain in ["Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.messages.recv_timeout(TIMEOUT).expect("Chromium should reply");
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{request} failed: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Loads a page in a window of this size in pixels.
    pub fn open(&mut self, page: &Path, (width, height): (u32, u32)) {
        let window =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", window);
        self.eval("window.isStale = true");
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        self.wait_for("!window.isStale && document.readyState === 'complete'");
    }

    /// The value of a script, in which `$` finds an element.
    pub fn eval(&mut self, script: &str) -> Value {
        let expression = format!("{{ const $ = (s) => document.querySelector(s); {script} }}");
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{script} threw: {reply}");
        reply["result"]["value"].take()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("$({selector:?}).textContent")).as_str().unwrap().trim().to_owned()
    }

    pub fn wait_for(&mut self, condition: &str) {
        let start = Instant::now();
        while self.eval(condition) != true {
            assert!(start.elapsed() < TIMEOUT, "never came true: {condition}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    pub fn click(&mut self, selector: &str) {
        self.click_along(selector, 0.5);
    }

    /// Clicks with the mouse, `share` of the way from the element's left edge to its right.
    pub fn click_along(&mut self, selector: &str, share: f64) {
        let point = self.eval(&format!(
            "$({selector:?}).scrollIntoView({{block: 'center'}});
             const box = $({selector:?}).getBoundingClientRect();
             [box.left + box.width * {share}, box.top + box.height / 2]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&point[0], &point[1]);
            let click = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// Asserts that no page so far threw, logged a complaint or asked for anything but itself.
    pub fn assert_no_trouble(&self) {
        let is_trouble = |event: &&Value| match event["method"].as_str() {
            Some("Runtime.exceptionThrown") => true,
            Some("Log.entryAdded") => event["params"]["entry"]["level"] == "error",
            Some("Network.requestWillBeSent") => event["params"]["type"] != "Document",
            _ => false,
        };
        assert_eq!(self.events.iter().find(is_trouble), None);
    }
}

impl Drop for Browser {
    /// Chromium takes a closed pipe as the sign to leave, and ends its own children.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < TIMEOUT / 10 {
            thread::sleep(Duration::from_millis(20));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Chromium's sandbox refuses to start as root.
fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(windows)]
    false
}
