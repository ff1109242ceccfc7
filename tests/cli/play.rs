//! The server behind the page. `crates/play/tests` has the page itself, in a browser.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::Child;

use crate::*;

const TINY: &str = "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . .";

struct Served {
    child: Child,
    host: String,
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Served {
    fn start(desk: &Desk, options: &str) -> Served {
        let mut child = desk.command(&format!("play --port 0 {options}")).spawn().unwrap();
        let url = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let host = url.strip_prefix("http://").and_then(|rest| rest.strip_suffix('/')).unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Served { host: host.into(), child }
    }

    /// The status and the body of the reply.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let usual = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        // A refusal may come, and the connection close, before all is sent.
        let _ = write!(
            stream,
            "{request} HTTP/1.1\r\n{headers}{usual}\r\nConnection: close\r\n\r\n{body}"
        );
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, route: &str, question: Value) -> (u16, String) {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.host);
        self.send(&format!("POST /internal/{route}"), &headers, &question.to_string())
    }

    #[track_caller]
    fn ask(&self, route: &str, question: Value) -> Value {
        let (status, body) = self.post(route, question);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

#[test]
fn only_this_machines_page_is_served() {
    let served = Served::start(&Desk::new(), "");
    let (host, local) = (&served.host, served.host.replace("127.0.0.1", "localhost"));
    for (path, headers, status) in [
        ("/", format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\n"), 200),
        ("/main.js", format!("Host: {local}\r\nOrigin: http://{local}\r\n"), 200),
        ("/..%2fCargo.toml", format!("Host: {host}\r\n"), 404),
        ("/", String::new(), 403),
        ("/", format!("Host: {}\r\n", host.replace("127.0.0.1", "other.example")), 403),
        ("/", "Host: 127.0.0.1:1\r\n".into(), 403),
        ("/", format!("Host: {host}\r\nOrigin: http://other.example\r\n"), 403),
        ("/", format!("Host: {host}\r\nOrigin: null\r\n"), 403),
        ("/internal/catalogue", format!("Host: {host}\r\nSec-Fetch-Site: same-site\r\n"), 403),
    ] {
        assert_eq!(served.send(&format!("GET {path}"), &headers, "").0, status, "{path} {headers}");
    }
}

#[test]
fn requests_are_bounded_and_checked() {
    let served = Served::start(&Desk::new(), "--timeout 0.2 --max-clauses 5000");
    assert_eq!(served.post("open", json!({ "text": " ".repeat(1 << 20) })).0, 413);
    let wide = format!("nurikabe\n{}", format!("{}\n", ". ".repeat(100)).repeat(51));
    let (status, why) = served.post("open", json!({ "text": wide }));
    assert_eq!(
        (status, &*why),
        (400, "the board is 51x100, but the page takes at most 5000 cells")
    );
    assert_eq!(served.post("answer", json!({ "puzzle": endless() })).0, 422);
    assert_eq!(served.ask("verdict", json!({ "puzzle": endless() }))["status"], "unknown");
    assert_eq!(served.post("verdict", json!({ "text": TINY })).0, 400);
    assert_eq!(served.post("nothing", json!({})).0, 400);
    for (entries, at_stake) in [
        (json!([1, 2, 3]), 0),
        (json!([1, 2, 3, 10]), 0),
        (json!([[0], 2, 3, 1]), 0),
        (json!([1, 2, 3, 1]), 9),
    ] {
        let position = json!({ "puzzle": TINY, "entries": entries, "at_stake": [at_stake] });
        assert_eq!(
            served.post("view", position),
            (400, "the entries do not fit the puzzle".into())
        );
    }
}

#[test]
fn the_library_judges_the_board_and_solves_it() {
    let served = Served::start(&Desk::new(), "");
    let ask =
        |route, entries: Value| served.ask(route, json!({ "puzzle": TINY, "entries": entries }));
    assert_eq!(ask("view", json!([1, 2, 3, 1]))["finished"], true);
    let faults = ask("view", json!([1, 1, [], [1, 2]]))["faults"].clone();
    let messages = faults.as_array().unwrap().iter().map(|fault| &fault["message"]).collect_vec();
    assert_eq!(
        messages,
        ["the run across repeats the digit 1", "the run across adds up to 2, not 3"]
    );
    assert_eq!(faults[0]["cells"], json!([[2, 2], [2, 3]]));
    assert_eq!(ask("hint", json!([2, [], [], []]))["changes"], json!([[0, []]]));
    assert_eq!(ask("trace", json!([2, [], [], []]))["hint"]["hint"], "mistake");

    let (trace, mut entries) = (ask("trace", json!([[], [], 3, []])), json!([[], [], 3, []]));
    for change in trace["steps"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|step| step["changes"].as_array().unwrap())
    {
        entries[change[0].as_u64().unwrap() as usize] = change[1].clone();
    }
    assert_eq!(entries, json!([1, 2, 3, 1]));
    // Cells that are left alone count as unshaded.
    let sea = json!({ "puzzle": TWO_ANSWERS, "entries": [0, [], 1, 1] });
    assert_eq!(served.ask("view", sea)["finished"], true);
}

#[test]
fn the_page_gets_what_the_commands_give() {
    let desk = Desk::with(&[
        ("mine.txt", "nurikabe\n2 .\n"),
        ("bad.txt", "kakuro\n%"),
        ("draft.txt", TWO_ANSWERS),
    ]);
    let served = Served::start(&desk, "bad.txt mine.txt");
    let catalogue = served.ask("catalogue", json!({}));
    assert_eq!(
        catalogue["inputs"],
        json!([{ "id": "mine.txt", "genre": "nurikabe", "text": "nurikabe\n2 .\n" }])
    );
    for genre in ["kakuro", "nurikabe", "masyu", "cryptarithm", "shikaku", "star-battle"] {
        assert!(
            catalogue["examples"]
                .as_array()
                .unwrap()
                .iter()
                .any(|example| example["genre"] == genre)
        );
    }
    let cnf = desk.run("encode --encoding textbook mine.txt").stdout;
    let sizes = served.ask("sizes", json!({ "puzzle": desk.read("mine.txt") }));
    assert_eq!(sizes[1]["size"]["bytes"], cnf.len());
    let wanted = json!({ "puzzle": "nurikabe\n2 .", "encoding": "textbook" });
    assert_eq!(served.post("dimacs", wanted), (200, cnf));
    let made = served.ask("generate", json!({ "genre": "hitori", "size": " 5 x 5", "seed": 4 }));
    assert_eq!(made["text"], desk.run("generate hitori --size 5 --seed 4").stdout);

    let (puzzle, blank) = (desk.read("draft.txt"), json!([[], [], [], []]));
    let ask = |route| served.ask(route, json!({ "puzzle": puzzle, "entries": blank }));
    let printed = |command: &str| {
        let mut record = desk.run(&format!("{command} --json --jobs 1 draft.txt")).record();
        record
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["id", "seconds", "mend"].contains(&key.as_str()));
        record
    };
    assert_eq!(
        ask("why")["marks"].as_array().unwrap().len(),
        printed("solve --why")["why"]["cells"].as_array().unwrap().len()
    );
    let mut verdict = ask("verdict");
    let values = verdict.as_object_mut().unwrap().remove("values").unwrap();
    assert!(verdict.as_object_mut().unwrap().remove("svg").is_some());
    assert_eq!((verdict, values.as_array().unwrap().len()), (printed("solve"), 2));
    assert_eq!(ask("hint")["hint"], printed("explain --hint"));
    assert_eq!(ask("trace")["steps"][0]["step"], printed("explain")["steps"][0]);

    let port = served.host.rsplit(':').next().unwrap();
    desk.run(&format!("play --port {port}")).expect(2, "try --port 0");
    desk.run("play --port 0 bad.txt").expect(2, "bad.txt: line 2");
}
