//! Headless Chromium, worked through its DevTools pipe, and a web server on loopback.

use mode13_emulator_tests::{TempDir, folder};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

const DEADLINE: Duration = Duration::from_secs(120);
const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Serves a folder until the tests end, and returns its address.
pub fn serve(root: &Path) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let root = root.to_owned();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let root = root.clone();
            thread::spawn(move || answer(stream, &root));
        }
    });
    address
}

fn answer(mut stream: TcpStream, root: &Path) -> io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: String = lines.take_while(|it| !it.is_empty()).collect();
    let path = request.split([' ', '?']).nth(1).unwrap_or_default();
    let Ok(body) = fs::read(root.join(path.trim_start_matches('/'))) else {
        return stream.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n");
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n")?;
    stream.write_all(&body)
}

/// One tab, of 640 by 480.
pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    /// Every address that the page has asked for.
    pub requests: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = folder();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut child = Command::new("sh")
            .args(["-c", "exec \"$@\" 3<&0 4>&1 </dev/null >/dev/null", "sh"])
            .arg(chromium())
            .args(["--headless", "--remote-debugging-pipe", "--disable-gpu"])
            .args(["--no-first-run", "--disable-background-networking"])
            .args(["--disable-component-update", "--disable-sync"])
            .args(["--disable-quic", "--mute-audio"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut texts = output.split(0).map_while(Result::ok);
            texts.try_for_each(|it| sender.send(serde_json::from_slice(&it).unwrap()))
        });
        let mut browser = Self {
            child,
            messages,
            session: None,
            last_id: 0,
            requests: Vec::new(),
            _profile: profile,
        };
        let mut tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        tab["flatten"] = true.into();
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        let size = json!({ "width": 640, "height": 480, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", size);
        browser.call("Network.enable", json!({}));
        browser
    }

    pub fn open(&mut self, url: &str) {
        self.eval("window.isOld = true");
        self.call("Page.navigate", json!({ "url": url }));
        self.wait_for("!window.isOld && document.readyState == 'complete'");
    }

    /// The value of a script, which is null if it throws.
    pub fn eval(&mut self, script: &str) -> Value {
        let script = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", script)["result"]["value"].take()
    }

    pub fn wait_for(&mut self, condition: &str) {
        let start = Instant::now();
        while self.eval(condition) != true {
            if start.elapsed() > DEADLINE {
                let text = self.eval("document.body.innerText");
                panic!("never true: {condition}\nThe page says {text}");
            }
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Taps a key, named as in `KeyboardEvent.code`.
    pub fn key(&mut self, code: &str) {
        for kind in ["keyDown", "keyUp"] {
            let event = json!({ "type": kind, "code": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Clicks the middle of an element.
    pub fn click(&mut self, selector: &str) {
        let mut event = self.eval(&format!(
            "{{ const box = document.querySelector('{selector}').getBoundingClientRect();
                ({{ x: box.x + box.width / 2, y: box.y + box.height / 2,
                    button: 'left', clickCount: 1 }}) }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            event["type"] = kind.into();
            self.call("Input.dispatchMouseEvent", event.clone());
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let reply = self.messages.recv_timeout(DEADLINE);
            let mut reply = reply.unwrap_or_else(|_| panic!("Chromium did not answer {method}"));
            if reply["id"] == self.last_id {
                return reply["result"].take();
            }
            let url = reply["params"]["request"]["url"].as_str();
            self.requests.extend(url.map(String::from));
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium quits, with all its processes, when its pipe closes.
        drop(self.child.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn chromium() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&path).flat_map(|it| NAMES.map(|name| it.join(name)));
    let found = places.find(|it| it.is_file());
    found.expect("Chromium is not on PATH: `make test` installs it")
}
