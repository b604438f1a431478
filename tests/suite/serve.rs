//! `pegout serve`, over HTTP. The pages themselves are tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::scratch::{PEGOUT, Scratch};

pub struct Server {
    process: Child,
    host: String,
    token: String,
    folder: Scratch,
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Server {
    pub fn start(config: &str) -> Self {
        let folder = Scratch::with(config);
        let mut command = folder.command("serve --port 0 --seed 1 --config c.toml");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let address = address.trim().strip_prefix("http://127.0.0.1:").unwrap();
        let (port, token) = address.split_once("/?token=").unwrap();
        Self { process, host: format!("127.0.0.1:{port}"), token: token.into(), folder }
    }

    /// The header that a browser sends once it has opened the printed address.
    fn cookie(&self) -> String {
        format!("Cookie: pegout-{}={}\r\n", self.host.split_once(':').unwrap().1, self.token)
    }

    fn exchange(&self, line: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn send(&self, line: &str, body: &str) -> Response {
        self.exchange(line, &format!("Host: {}\r\n{}", self.host, self.cookie()), body)
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), "")
    }

    fn post(&self, path: &str, body: &str) -> Value {
        let response = self.send(&format!("POST {path}"), body);
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    /// The path of a new tab.
    fn open(&self, kind: &str) -> String {
        format!("/api/tabs/{}", self.post(&format!("/api/new/{kind}"), "")["id"].as_str().unwrap())
    }

    fn command(&self, tab: &str, command: Value) -> Value {
        self.post(&format!("{tab}/command"), &command.to_string())
    }

    /// The properties once `is_done` holds for an answer.
    fn advance_until(&self, tab: &str, is_done: impl Fn(&Value) -> bool) -> Value {
        let mut answers = (0..3000).map(|attempt| {
            std::thread::sleep(std::time::Duration::from_millis(attempt.min(10)));
            self.post(&format!("{tab}/advance"), "")
        });
        answers.find(is_done).expect("it never happened")["properties"].take()
    }

    pub fn settle(&self, tab: &str) -> Value {
        self.advance_until(tab, |answer| answer["busy"] == false)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn every_page_and_all_that_it_needs_comes_from_the_binary() {
    let server = Server::start("");
    let (mut pending, mut seen) = (vec!["/".to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        if seen.contains(&path) {
            continue;
        }
        let Response { status, head, body } = server.get(&path);
        assert_eq!(status, 200, "{path}");
        assert!(head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(!body.contains("innerHTML"), "{path}");
        let folder = &path[..path.rfind('/').unwrap()];
        for (opening, base) in [("href=\"", ""), ("src=\"", ""), ("from \".", folder)] {
            let links = body.split(opening).skip(1).filter_map(|rest| rest.split('"').next());
            pending.extend(links.filter(|link| *link != "#main").map(|link| [base, link].concat()));
        }
        seen.push(path);
    }
    assert!(seen.contains(&"/scripts/lib/snake.js".to_owned()), "{seen:?}");
    assert_eq!(server.get("/nothing").status, 404);
    assert_eq!(server.send("HEAD /", "").status, 200);
    let refused = server.get("/api/new/trains");
    assert!(refused.status == 405 && refused.head.contains("allow: POST"));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let (host, local) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}\r\n"), 200),
        (format!("Host: {local}\r\nOrigin: http://{local}\r\n"), 200),
        (String::new(), 403),
        (format!("Host: {}\r\n", host.replace("127.0.0.1", "127.0.0.1.example")), 403),
        (format!("Host: {host}\r\nOrigin: http://elsewhere.example\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
    ] {
        for line in ["GET /", "GET /api/reports", "POST /api/new/trains"] {
            let headers = headers.clone() + &server.cookie();
            assert_eq!(server.exchange(line, &headers, "").status, status, "{line} {headers}");
        }
    }
}

#[test]
fn nothing_is_served_without_the_token_of_this_very_server() {
    let [server, other] = [(); 2].map(|()| Server::start(""));
    server.folder.write("results/class/report.html", "the marks");
    let host = format!("Host: {}\r\n", server.host);
    let wrong = host.clone() + &server.cookie().replace(&server.token, &other.token);
    for line in [
        "GET /",
        "GET /?token=",
        &format!("GET /?token={}", other.token),
        "GET /scripts/lib/snake.js",
        "GET /results/class/report.html",
        "GET /results/class",
        "GET /results/",
        "GET /api/reports",
        "POST /api/new/trains",
        "GET /nothing",
    ] {
        for headers in [&host, &wrong] {
            assert_eq!(server.exchange(line, headers, "").status, 403, "{line}");
        }
    }
    let first = server.exchange(&format!("GET /?token={}", server.token), &host, "");
    assert_eq!(first.status, 200);
    assert!(first.head.contains(&format!("{}; Path=/; HttpOnly", server.token)), "{}", first.head);
    assert_eq!(server.get("/results/class/report.html").body, "the marks");
}

#[test]
fn reports_are_listed_and_no_file_outside_their_folder_is_served() {
    let server = Server::start("");
    server.folder.write("results/my run/report.html", "the report");
    server.folder.write("results/my run/pairings.csv", "player");
    server.folder.write("private/report.html", "private");
    server.folder.write("private/findings.json", r#"{"title":"private"}"#);
    let outside = server.folder.path("private");
    #[cfg(unix)]
    for (target, link) in [
        ("report.html", "my run/design.html"),
        ("findings.json", "my run/findings.json"),
        (".", "linked"),
    ] {
        let link = server.folder.path("results").join(link);
        std::os::unix::fs::symlink(outside.join(target), link).unwrap();
    }

    let listed: Value = serde_json::from_str(&server.get("/api/reports").body).unwrap();
    let [only] = &listed["reports"].as_array().unwrap()[..] else { panic!("{listed}") };
    assert_eq!(
        json!([only["path"], only["title"], only["files"], only["empty"]]),
        json!([["my run"], null, ["pairings.csv", "report.html"], ["pairings.csv"]])
    );
    let report = server.get("/results/my%20run/report.html");
    assert_eq!(report.body, "the report");
    assert!(report.head.contains("default-src 'none'") && !report.head.contains("script-src"));
    for path in [
        "../private/report.html",
        "%2e%2e%2fprivate%2freport.html",
        "my%20run/../../private/report.html",
        &format!("{}/report.html", outside.display()).replace(' ', "%20"),
        "my%20run/design.html",
        "linked/report.html",
        "linked/",
        "../private",
        "my%20run/plots/",
        "%ff",
    ] {
        let Response { status, head, body } = server.get(&format!("/results/{path}"));
        assert!(status == 404 && body.contains("See all reports"), "{path}");
        assert!(head.contains("content-security-policy: default-src 'none'"), "{path}");
    }
}

#[test]
fn a_folder_leads_to_its_report_which_gains_links_as_it_is_served() {
    let server = Server::start("");
    let page = "<head></head><body>the report</body>";
    server.folder.write("results/a&b #1/report.html", page);
    server.folder.write("results/a&b #1/manifest.json", "damaged");
    let report = "/results/a%26b%20%231/report.html";
    for (path, target) in [
        ("/results/a&b%20%231", report),
        ("/results/a&b%20%231/", report),
        ("/results", "/reports"),
        ("/results/", "/reports"),
    ] {
        let Response { status, head, .. } = server.get(path);
        assert!(status == 303 && head.contains(&format!("location: {target}\r\n")), "{head}");
    }
    assert!(server.get("/api/reports").body.contains(r#""title":null,"game":null"#));
    let served = server.get(report).body;
    assert!(served.contains(r#"href="/reports""#) && served.ends_with("the report</body>"));
    assert!(served.contains("pegout report 'results/a&amp;b #1' --pdf"), "{served}");
    assert_eq!(server.folder.read("results/a&b #1/report.html"), page);

    server.folder.write("results/a&b #1/report.pdf", "");
    let served = server.get(report).body;
    assert!(served.contains(r#"href="report.pdf""#) && !served.contains("--pdf"));
    server.folder.write("results/report.html", page);
    assert!(server.get("/results/").head.contains("location: /results/report.html"));
}

#[test]
fn two_tabs_are_two_games_and_a_refusal_changes_nothing() {
    let server = Server::start("");
    let (one, other) = (server.open("tic-tac-toe"), server.open("tic-tac-toe"));
    let corner = json!({ "command": "choose", "row": 0, "column": 0 });
    let played = server.command(&one, corner.clone());
    assert_eq!(played["properties"]["cells"][0]["mark"], "X");
    let refused = server.command(&one, corner);
    assert_eq!(refused["refusal"], "It is not your turn: the computer is thinking.");
    assert_eq!(refused["properties"], played["properties"]);
    assert_eq!(server.settle(&other)["cells"][0]["mark"], Value::Null);
}

#[test]
fn requests_and_games_are_bounded() {
    let server = Server::start("");
    let tabs: Vec<_> = (0..64).map(|_| server.open("trains")).collect();
    let command = format!("POST {}/command", tabs[0]);
    assert_eq!(server.send(&command, &" ".repeat(4097)).status, 413);
    assert_eq!(server.send(&command, r#"{"command":"go-to","step":-1}"#).status, 400);
    assert_eq!(server.send("POST /api/new/trains", "").status, 429);
    assert_eq!(server.send(&format!("DELETE {}", tabs[0]), "").status, 204);
    assert_eq!(server.send(&command, "").status, 404);
    server.open("trains");
}

#[test]
fn only_a_file_may_be_large_and_every_refusal_carries_the_policy() {
    let server = Server::start("");
    let (tab, large) = (server.open("trains"), " ".repeat(3 << 20));
    assert!(server.post(&format!("{tab}/file"), &large)["refusal"].is_string());
    for (line, body, status, header) in [
        ("GET /", &large[..4097], 413, "text/plain"),
        ("POST /nothing", "", 405, "allow: GET,HEAD"),
        (&format!("GET {tab}"), "", 405, "allow: DELETE"),
        (&format!("GET {tab}/file"), "", 405, "allow: POST"),
        ("POST /api/new/chess", "", 404, "text/plain"),
    ] {
        let Response { status: found, head, .. } = server.send(line, body);
        assert!(found == status && head.contains(header), "{line}: {head}");
        assert!(head.contains("content-security-policy: default-src 'none'"), "{line}: {head}");
    }
}

#[test]
fn a_fifth_search_waits_until_a_tab_closes() {
    let server = Server::start("");
    let endless =
        json!({ "command": "new-game", "size": 8, "first": "computer", "model": "pure-minimax" });
    let tabs = [(); 5].map(|()| server.open("tic-tac-toe"));
    tabs.iter().for_each(|tab| _ = server.command(tab, endless.clone()));
    let is_waiting = |tab: &&String| {
        server.post(&format!("{tab}/advance"), "").to_string().contains("another game's search")
    };
    let waiting = |count| {
        let found = || tabs.iter().filter(is_waiting).collect::<Vec<_>>();
        std::iter::repeat_with(found).take(3000).find(|found| found.len() == count).unwrap()
    };
    let last = waiting(1)[0];
    server.command(last, json!({ "command": "new-game", "size": 3, "model": "fast" }));
    server.send(&format!("DELETE {}", tabs.iter().find(|tab| *tab != last).unwrap()), "");
    assert_eq!(server.settle(last)["turn"], "you");
}

#[test]
fn a_configs_program_plays_a_whole_game_but_a_request_can_name_none() {
    let bot = json!([PEGOUT, "bot", "greedy"]);
    let server = Server::start(&format!(
        "rules.target = 21\n[players.mine]\ncommand = {bot}\ntimeout_ms = 20000"
    ));
    let tab = server.open("fives-and-threes");
    let named = server.command(&tab, json!({ "command": "new-game", "opponent": bot[0] }));
    assert!(named["refusal"].as_str().unwrap().starts_with("There is no opponent"));
    let defined = json!({ "command": "new-game", "opponent": { "command": bot } });
    assert_eq!(server.send(&format!("POST {tab}/command"), &defined.to_string()).status, 400);

    server.command(&tab, json!({ "command": "new-game", "opponent": "mine" }));
    let end = loop {
        let now = server.settle(&tab);
        let mut hand = now["hand"].as_array().unwrap().iter();
        let command = match hand.find(|held| held["choices"] != json!([])) {
            Some(held) => {
                json!({ "command": "choose", "tile": held["tile"], "end": held["choices"][0]["end"] })
            }
            None if now["stage"] == "round-over" => json!({ "command": "next-round" }),
            None => break now,
        };
        assert_eq!(server.command(&tab, command)["refusal"], Value::Null);
    };
    assert!(end["scene"]["scores"].as_array().unwrap().contains(&json!(21)), "{end}");
}

#[test]
fn a_program_that_fails_forfeits_with_an_explanation() {
    let quitter = json!([PEGOUT, "no-such-command"]);
    let server = Server::start(&format!("[players.mine]\ncommand = {quitter}\ntimeout_ms = 20000"));
    let tab = server.open("fives-and-threes");
    server.command(&tab, json!({ "command": "new-game", "opponent": "mine", "first": "computer" }));
    let end = server.settle(&tab);
    assert_eq!(end["stage"], "forfeited");
    assert!(end["events"][1]["text"].as_str().unwrap().starts_with("mine "), "{end}");
}

#[test]
fn a_taken_port_and_a_missing_folder_are_explained() {
    let server = Server::start("");
    let port = server.host.split_once(':').unwrap().1;
    server.folder.run(&format!("serve --port {port}")).ends_with(1).says(&["--port 0"]);
    server.folder.run("serve --results absent").ends_with(2).says(&["cannot read absent"]);
}
