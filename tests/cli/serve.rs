//! `shannon serve`: its routes and its guards. The page itself is tested in a browser, by `web/check`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::{BRIDGE, Desk};

struct Server {
    process: Child,
    address: String,
    _desk: Desk,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Server {
    fn start() -> Server {
        let desk = Desk::new().with_file("private.txt", BRIDGE);
        let mut process = desk.command("serve --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Server { process, address: line.split('/').nth(2).unwrap().into(), _desk: desk }
    }

    fn send(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let rest = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        write!(stream, "{request} HTTP/1.1\r\n{headers}\r\n{rest}\r\nConnection: close\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    fn begin(&self, request: &str, body: &[u8]) -> TcpStream {
        self.send(request, &format!("Host: {}", self.address), body)
    }

    fn get(&self, path: &str) -> Reply {
        Reply::read(self.begin(&format!("GET {path}"), b""))
    }

    fn upload(&self, name: &str, file: impl AsRef<[u8]>) -> Reply {
        Reply::read(self.begin(&format!("POST /api/1/open?name={name}"), file.as_ref()))
    }

    fn ask(&self, route: &str, question: Value) -> Reply {
        Reply::read(self.begin(&format!("POST /api/1/{route}"), question.to_string().as_bytes()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Reply {
    fn read(mut stream: TcpStream) -> Reply {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, status: u16, cause: &str) {
        let error = serde_json::from_slice::<Value>(&self.body).unwrap()["error"].to_string();
        assert!(self.status == status && error.contains(cause), "{} {error}", self.status);
    }
}

fn record(lines: &str) -> String {
    format!("shannon-record 1\n{}\nend\n", lines.replace("; ", "\n"))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn it_serves_every_file_of_the_page_and_no_other() {
    let (server, root) = (Server::start(), Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"));
    assert!(server.address.starts_with("127.0.0.1:"));
    for folder in ["", "css", "js"] {
        for path in fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let name = Path::new("/").join(path.strip_prefix(&root).unwrap()).display().to_string();
            assert!(path.is_dir() || server.get(&name).body == fs::read(&path).unwrap(), "{name}");
        }
    }
    let page = server.get("/");
    assert!(page.head.contains("text/html") && page.head.contains("default-src 'self'"), "{}", page.head);
    for path in ["/private.txt", "/js/../private.txt", "/js/%2e%2e/private.txt", "/js"] {
        server.get(path).refuses(404, "no such page");
    }
    assert_eq!(
        server.upload("private.txt", "a b\n").json()["graph"]["nodes"],
        json!([{"id": "a"}, {"id": "b"}])
    );
    server.ask("view", json!({"record": record("board private.txt")})).refuses(400, "the named boards are");
}

#[test]
fn it_refuses_a_foreign_host_or_origin() {
    let server = Server::start();
    let reply = |request, headers: &str| Reply::read(server.send(request, headers, b""));
    for host in ["example.test", "127.0.0.1.example.test:80", "localhost:80@example.test", ""] {
        reply("GET /", &format!("Host: {host}")).refuses(403, "Host");
    }
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        reply("POST /api/1/open", &format!("Host: {}\r\nOrigin: {origin}", server.address))
            .refuses(403, "Origin");
    }
    assert_eq!(reply("GET /", "Host: localhost:9000\r\nOrigin: http://localhost:9000").status, 200);
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Desk::new()
        .run(&format!("serve --port {port}"))
        .expect(2, &[&format!("port {port} is in use"), "--port"]);
}

#[test]
fn it_limits_files_boards_and_time() {
    let (server, too_many_bytes) = (Server::start(), vec![b'\n'; (4 << 20) + 1]);
    server.upload("big.txt", &too_many_bytes).refuses(413, "4 MiB");
    server.upload("big.txt.gz", gzipped(&too_many_bytes)).refuses(413, "4 MiB");
    server.upload("twice.gz", gzipped(&gzipped(BRIDGE.as_bytes()))).refuses(400, "twice");
    server.upload("long.txt", "s t\n".repeat(20_001)).refuses(413, "the limit is 20000");
    let view = |lines, seconds| server.ask("view", json!({"record": record(lines), "seconds": seconds}));
    view("board bridgit:101", 0).refuses(413, "the limit is 20000");
    view("board bridgit:3000", 0).refuses(413, "the limit is 20000");
    view("board bridgit:3", 61).refuses(400, "60 seconds");
    view("board bridgit:3", -1).refuses(400, "60 seconds");
    let stopped = view("board hex:11; move maker a1", 0).json();
    assert_eq!([&stopped["winner"], &stopped["stopped"]], [&Value::Null, &json!(true)]);
}

#[test]
fn searches_are_few_and_end_when_their_client_leaves() {
    let server = Server::start();
    let slow = json!({"record": record("board tri:9x6; bias 2,3"), "seconds": 60}).to_string();
    let quick =
        |seconds| server.ask("view", json!({"record": record("board bridgit:3"), "seconds": seconds}));
    let clients: Vec<_> = (0..3).map(|_| server.begin("POST /api/1/view", slow.as_bytes())).collect();
    (0..100).map(|_| quick(1)).find(|reply| reply.status != 200).unwrap().refuses(429, "3 searches");
    assert_eq!(quick(0).json()["winner"], "maker");
    drop(clients);
    assert!((0..20).any(|_| quick(1).status == 200));
}

#[test]
fn it_opens_graphs_and_games() {
    let server = Server::start();
    let graph = server.upload("roads.csv.gz", gzipped(b"from,to\ns,a\na,t\n")).json();
    assert_eq!([&graph["record"], &graph["graph"]["graph"]["targets"]], [&Value::Null, &json!(["t"])]);
    assert!(graph["notes"][0].as_str().unwrap().contains("header"));
    let game = server.upload("", "(;FF[4]GM[11]SZ[3];B[b2])").json();
    assert_eq!(game["record"], record("board hex:3; bias 1,1; first maker; move maker b2"));
    server.upload("bad.gml", "graph [\nedge [ source 1 ]\n]").refuses(400, "line 2");
}

#[test]
fn a_doubt_comes_with_the_parameters_that_settle_it() {
    let (server, file) = (Server::start(), "way,p,q\n500,1,2\n600,2,3\n");
    let refusal = server.upload("a.csv", file);
    refusal.refuses(400, "which two columns");
    let doubt = &refusal.text().parse::<Value>().unwrap()["doubt"];
    assert_eq!((&doubt["kind"], &doubt["columns"]), (&json!("columns"), &json!(["way", "p", "q"])));
    assert_eq!(doubt["choices"][1], json!({ "option": "columns", "value": "2,3" }));
    assert_eq!(
        server.upload("a.csv&columns=2,3", file).json()["graph"]["nodes"].as_array().unwrap().len(),
        3
    );
    server.upload("a.csv&encoding=ebcdic", file).refuses(400, "unknown encoding");
}

#[test]
fn it_views_and_draws_a_game() {
    let server = Server::start();
    let game = record("board bridgit:3; first breaker; move breaker B2");
    let view = server.ask("view", json!({"record": game, "overlays": ["trees", "forests"]})).json();
    for (key, value) in [("to_move", "maker"), ("winner", "breaker"), ("method", "lehman"), ("last", "b2")] {
        assert_eq!(view[key], value);
    }
    assert!(view["overlays"].as_array().unwrap().contains(&json!("forests")));
    let draw = |format, overlay| {
        server.ask("draw", json!({"record": game, "overlays": [overlay], "format": format}))
    };
    assert_eq!(draw("svg", "forests").text(), view["svg"]);
    assert_ne!(draw("svg", "trees").text(), view["svg"]);
    assert!(draw("tex", "names").text().contains("tikzpicture"));
    assert!(draw("png", "names").body.starts_with(b"\x89PNG"));
    draw("gif", "names").refuses(400, "gif");
    draw("svg", "sparkles").refuses(400, "sparkles");
    server.ask("view", json!({})).refuses(400, "record");
    let twice = record("board bridgit:3; move maker a1; move breaker a1");
    server.ask("view", json!({"record": twice})).refuses(400, "Maker already has a1");
    server.ask("move", json!({"record": record("board bridgit:1; move maker a1")})).refuses(400, "over");
}

#[test]
fn the_engine_wins_by_the_strategy_that_is_shown_and_says_so() {
    let (server, mut has_slipped) = (Server::start(), false);
    for (setup, hero, overlay, words) in [
        ("board bridgit:4", "maker", "trees", "from the other tree, mends it"),
        ("board bridgit:4; first breaker", "breaker", "forests", "gave one forest a cycle"),
        ("board bridgit:4", "maker", "pairs", "is the partner of"),
        ("board bridgit:4; first breaker", "breaker", "pairs", "is the partner of"),
        ("board tri:7x3; bias 2,2; first breaker", "maker", "brackets", "closes a breach"),
        ("board hex:3", "maker", "names", "keeps the win"),
    ] {
        let mut reasons = String::new();
        for (game, level) in (0..).zip(["easy", "medium", "perfect"]) {
            let mut lines = setup.to_owned();
            for seed in 100 * game.. {
                let view = server.ask("view", json!({"record": record(&lines)})).json();
                if view["method"] == "finished" {
                    assert_eq!(view["winner"], hero, "{lines}");
                    break;
                }
                let side = view["to_move"].as_str().unwrap();
                let level = if side == hero { "perfect" } else { level };
                let question = json!({"record": record(&lines), "overlays": [overlay], "level": level, "seed": seed, "seconds": 60});
                let reply = server.ask("move", question).json();
                let [item, reason] = ["move", "reason"].map(|key| reply[key].as_str().unwrap());
                assert!(reason.contains(item), "{reply}");
                reasons += reason;
                lines += &format!("; move {side} {item}");
            }
        }
        assert!(reasons.contains(words) && reasons.contains("completes"), "{reasons}");
        assert!(overlay != "trees" || reasons.contains("but Maker can mend it"), "{reasons}");
        has_slipped |= reasons.contains("random move");
    }
    assert!(has_slipped);
}
