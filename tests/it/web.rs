//! `cubesift serve`: its guards and its JSON routes. The page itself is tested in `tests/page`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::program::{command, cubesift, data};
use crate::released::{lack, records};

/// A cube whose shortest solution, of 20 moves, takes hours to prove.
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// A server on a free port, which ends with the test.
struct Server {
    child: Child,
    host: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Response {
    fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

impl Server {
    fn start() -> Self {
        let mut serve = command(&["serve", "--port", "0", "--no-open", "--threads", "1"]);
        let mut child = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Self { child, host: format!("127.0.0.1:{}", port.unwrap_or_default()) }
    }

    /// Sends these very bytes, and reads until the server hangs up.
    fn send(&self, request: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let mut text = String::new();
        // A server that refuses a request early may reset the connection, but must not hang.
        let _ = stream.write_all(request.as_bytes());
        if let Err(cause) = stream.read_to_string(&mut text) {
            assert_eq!(cause.kind(), std::io::ErrorKind::ConnectionReset);
        }
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_default();
        let status = head.split(' ').nth(1).map_or(0, |code| code.parse().unwrap());
        Response { status, head: head.to_owned(), body: body.to_owned() }
    }

    fn with_headers(&self, line: &str, headers: &str, body: &str) -> Response {
        let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
        self.send(&format!("{line} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n{body}"))
    }

    fn request(&self, line: &str, body: &str) -> Response {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.host);
        self.with_headers(line, &headers, body)
    }

    fn post(&self, route: &str, input: Value) -> Value {
        self.request(&format!("POST /api/{route}"), &input.to_string()).json()
    }

    fn answer(&self, started: &Value) -> Value {
        let line = format!("GET /api/jobs/{}", started["job"].as_str().unwrap());
        let reports = std::iter::repeat_with(|| self.request(&line, "").json());
        reports.map(|report| report.get("answer").unwrap().clone()).find(|a| !a.is_null()).unwrap()
    }

    fn job(&self, route: &str, input: Value) -> Value {
        self.answer(&self.post(route, input))
    }

    /// The view after `text` on a solved cube.
    fn after(&self, size: usize, text: &str) -> Value {
        let solved = &self.request(&format!("GET /api/layout/{size}"), "").json()["solved"];
        self.post("apply", json!({"cube": solved, "text": text}))["view"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn names(steps: &Value) -> String {
    let names = steps.as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_first_releases_routes_give_their_fields() {
    let server = Server::start();
    for record in records("routes.jsonl") {
        let answer = match (record["route"].as_str().unwrap(), record["input"].clone()) {
            (route, Value::Null) => server.request(&format!("GET /api/{route}"), "").json(),
            (route @ ("solve" | "console"), input) => server.job(route, input),
            (route, input) => server.post(route, input),
        };
        assert_eq!(lack(&record["answer"], &answer), None, "{}", record["input"]);
    }
}

#[test]
fn the_command_the_language_and_the_route_give_one_answer() {
    let server = Server::start();
    let field = |arguments: &[&str], name: &str| cubesift(arguments).object()[name].take();
    for (name, size, scramble) in [
        ("rubik", 3, "R U F2 D' L B2 U' R2 F D2 L' B U2"),
        ("rubik", 3, "M2 U x D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2 R"),
        ("pocket", 2, "R U F2 U' R F' U2 R2 L D"),
    ] {
        let stickers = field(&["check", "--json", "-g", name, scramble], "stickers");
        let cube = &server.after(size, scramble)["cube"];
        let stickers = stickers.as_str().unwrap();
        for (state, expression, moves) in [
            (scramble, scramble.to_owned(), json!(scramble)),
            (stickers, format!("state(\"{stickers}\")"), Value::Null),
        ] {
            let answer = field(&["solve", "--json", "-g", name, state], "moves");
            let program = format!("solve({expression})");
            assert_eq!(field(&["eval", "--json", "-g", name, &program], "value"), answer);
            let plan =
                server.job("solve", json!({"cube": cube, "method": "two-phase", "moves": moves}));
            assert_eq!(names(&plan["steps"]), answer, "{state}");
        }
    }
    // Minkwitz's method, which the language takes for any other group.
    let scramble = "R U F2 U' R F' U2 R2 F U R' F2 U R2 U' F R";
    let stickers = field(&["check", "--json", "-g", "pocket", scramble], "stickers");
    let command = ["solve", "--json", "--method", "minkwitz", stickers.as_str().unwrap()];
    let input = json!({"cube": server.after(2, scramble)["cube"], "method": "minkwitz"});
    assert_eq!(names(&server.job("solve", input)["steps"]), field(&command, "moves"));
    let state = "(R U F' L2 BR D)9";
    let cycles = field(&["apply", "--json", "-g", "megaminx", state], "cycles");
    let answer = field(&["solve", "--json", "-g", "megaminx", cycles.as_str().unwrap()], "moves");
    let program = format!("solve(cycles({state}))");
    let word = field(&["eval", "--json", "-g", "megaminx", &program], "value");
    // The language writes a half turn of F as a power, since `F2` is a generator there.
    assert_eq!(word.as_str().unwrap().replace("F^2", "F2").replace("F^-2", "F2'"), answer);
}

#[test]
fn a_console_that_takes_too_much_memory_fails_alone() {
    let server = Server::start();
    let cube = &server.after(3, "R")["cube"];
    let run = |session: &str, program: &str| {
        server.job("console", json!({"cube": cube, "program": program, "session": session}))
    };
    assert!(run("modest", "a = 41")["failure"].is_null());
    let greedy =
        "g = (1,1000000); a = list(g, g, g, g, g, g, g, g, g, g, g, g, g, g, g, g, g, g, g, g)";
    assert!(run("greedy", greedy)["failure"].is_null());
    assert_eq!(run("greedy", "b = a^g")["failure"]["kind"], "limit");
    assert!(run("greedy", "len(a)")["html"].as_str().unwrap().contains("20"));
    assert!(run("modest", "a + 1")["html"].as_str().unwrap().contains("42"));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let port = server.host.split_once(':').unwrap().1;
    let run = cubesift(&["serve", "--no-open", "--port", port]);
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains(&format!("port {port} is already in use")), "{run:?}");
    assert!(run.err.contains("--port 0"));
}

#[test]
fn every_file_of_the_page_is_served_under_the_policy() {
    let server = Server::start();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().replace("index.html", "");
        if name != "types.js" {
            let response = server.request(&format!("GET /{name}"), "");
            assert_eq!(response.body, std::fs::read_to_string(&path).unwrap(), "{name}");
            assert!(response.head.contains("content-security-policy: default-src 'none';"));
        }
    }
    assert_eq!(server.request("GET /../Cargo.toml", "").status, 404);
}

#[test]
fn only_the_own_page_is_answered() {
    let server = Server::start();
    let own = format!("Host: {}", server.host);
    let site = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest";
    for (headers, status) in [
        (own.clone(), 200),
        (format!("{own}\r\nOrigin: http://{}", server.host), 200),
        (own.replace("127.0.0.1", "localhost"), 200),
        (format!("{own}\r\n{site}: document"), 200),
        (format!("{own}\r\n{site}: image"), 403),
        ("Accept: */*".to_owned(), 403),
        (own.replace("127.0.0.1", "other.invalid"), 403),
        (own.replace("127.0.0.1", "localhost.other.invalid"), 403),
        (format!("{own}\r\nOrigin: http://other.invalid"), 403),
        (format!("{own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
    ] {
        for line in ["GET /", "GET /api/layout/2"] {
            assert_eq!(server.with_headers(line, &headers, "").status, status, "{headers}");
        }
    }
    let form = format!("{own}\r\nContent-Type: text/plain");
    assert_eq!(server.with_headers("POST /api/scramble", &form, r#"{"size": 2}"#).status, 415);
}

#[test]
fn bad_requests_are_refused_in_json() {
    let server = Server::start();
    let cube = server.after(2, "R")["cube"].take();
    for (line, body, status, kind) in [
        ("POST /api/view", "{".to_owned(), 400, "syntax"),
        ("POST /api/view", "{}".to_owned(), 422, "syntax"),
        ("POST /api/view", " ".repeat((64 << 10) + 1), 413, "limit"),
        ("GET /api/view", String::new(), 405, "syntax"),
        ("GET /api/jobs/7", String::new(), 404, "interrupted"),
        ("GET /api/layout/6", String::new(), 200, "syntax"),
        ("POST /api/view", json!({"cube": "WWW"}).to_string(), 200, "syntax"),
        ("POST /api/paint", json!({"cube": cube, "facelets": [24]}).to_string(), 200, "syntax"),
        ("POST /api/apply", json!({"cube": cube, "text": "R Q"}).to_string(), 200, "syntax"),
        (
            "POST /api/apply",
            json!({"cube": cube, "text": "(1,99)"}).to_string(),
            200,
            "not-a-member",
        ),
    ] {
        let response = server.request(line, &body);
        assert_eq!((response.status, &response.json()["error"]["kind"]), (status, &json!(kind)));
    }
}

#[test]
fn a_request_that_never_ends_is_dropped_while_others_are_answered() {
    let server = Server::start();
    let head = format!("POST /api/view HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n", server.host);
    std::thread::scope(|scope| {
        let in_head = scope.spawn(|| server.send(&head).status);
        let in_body = scope.spawn(|| server.send(&format!("{head}\r\n{{")).status);
        assert_eq!(server.request("GET /", "").status, 200);
        assert_eq!((in_head.join().unwrap(), in_body.join().unwrap()), (0, 408));
    });
}

#[test]
fn a_flood_of_requests_is_slowed() {
    let server = Server::start();
    let request = format!("GET /none HTTP/1.1\r\nHost: {}\r\n", server.host);
    let batch = format!("{request}\r\n").repeat(99) + &request + "Connection: close\r\n\r\n";
    let refused = (0..200).position(|_| server.send(&batch).body.contains("HTTP/1.1 429"));
    assert!(refused.unwrap() >= 4, "a burst of 500 is allowed");
}

#[test]
fn pasted_stickers_are_judged_as_on_the_command_line() {
    let server = Server::start();
    let cube = server.after(3, "R")["cube"].take();
    for row in std::fs::read_to_string(data("states.tsv")).unwrap().lines().skip(1) {
        let [text, expected, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let text = text.replace("\\n", "\n").replace("\\r", "\r");
        let applied = server.post("apply", json!({"cube": cube, "text": text}));
        let (view, refusal) = (&applied["view"], &applied["error"]["kind"]);
        match view["fault"]["kind"].as_str().or(refusal.as_str()) {
            Some(kind) => assert_eq!(kind, expected, "{row}"),
            // A seventh symbol is left for the user to paint.
            None if view["blanks"] == 1 => assert_eq!(expected, "colour-count"),
            // The page takes a 4x4x4 too, which `check` would have to be told of.
            None if text.len() == 96 => {
                assert_eq!((&view["size"], &view["solved"]), (&4.into(), &true.into()))
            }
            None => {
                let homes = view["element"]["homes"].as_array().unwrap();
                let area = homes.len() / 6;
                let letter = |home: &Value| b"ULFRBD"[home.as_u64().unwrap() as usize / area];
                let faces = [0, 3, 2, 5, 1, 4].iter().flat_map(|f| &homes[f * area..][..area]);
                assert_eq!(faces.map(letter).collect::<Vec<_>>(), expected.as_bytes(), "{row}");
            }
        }
        for repair in view["fault"]["repairs"].as_array().into_iter().flatten() {
            assert!(server.post("view", json!({"cube": repair["cube"]}))["element"].is_object());
        }
    }
}

#[test]
fn each_method_solves_a_cube_in_any_grip() {
    let server = Server::start();
    for (size, group, scramble) in [(3, "rubik", "R U M' F2 x D L'"), (2, "pocket", "R L2 D y B'")]
    {
        let cube = server.after(size, scramble)["cube"].take();
        for method in ["two-phase", "optimal", "minkwitz", "sifting"] {
            let plan = server.job("solve", json!({"cube": cube, "method": method}));
            let steps = plan["steps"].as_array().unwrap();
            assert_eq!(steps.last().unwrap()["view"]["solved"], true);
            let both = format!("{scramble} {}", names(&plan["steps"]));
            assert_eq!(cubesift(&["check", "-g", group, &both, "--json"]).object()["solved"], true);
            for stage in plan["stages"].as_array().unwrap() {
                let last = (stage["end"].as_u64().unwrap() as usize).checked_sub(1);
                let view = last.map_or(&plan["start"], |last| &steps[last]["view"]);
                for sticker in stage["fixed"].as_array().unwrap() {
                    assert_eq!(
                        view["element"]["homes"][sticker.as_u64().unwrap() as usize],
                        *sticker
                    );
                }
            }
        }
    }
}

#[test]
fn a_cross_is_on_the_colour_asked_for() {
    let server = Server::start();
    let cross = |size, colour| {
        let cube = &server.after(size, "U x2")["cube"];
        server.job("solve", json!({"cube": cube, "method": "cross", "colour": colour}))
    };
    assert_eq!(names(&cross(3, "W")["steps"]), "D'");
    assert_eq!(names(&cross(3, "Y")["steps"]), "");
    assert_eq!(cross(3, "P")["error"]["message"], "no centre is purple");
    assert_eq!(cross(2, "W")["error"]["kind"], "syntax");
}

#[test]
fn jobs_are_few_and_can_be_cancelled() {
    let server = Server::start();
    let wish = json!({"cube": server.after(3, SUPERFLIP)["cube"], "method": "optimal"});
    let started: Vec<Value> = (0..4).map(|_| server.post("solve", wish.clone())).collect();
    assert_eq!(server.request("POST /api/solve", &wish.to_string()).status, 429);
    for job in &started {
        server.request(&format!("DELETE /api/jobs/{}", job["job"].as_str().unwrap()), "");
    }
    for answer in started.iter().map(|job| server.answer(job)) {
        assert_eq!(answer.get("error").unwrap_or(&answer["stopped"])["kind"], "interrupted");
    }
    assert!(server.post("solve", wish)["job"].is_string());
}

#[test]
fn the_console_knows_the_cube_and_keeps_each_pages_variables() {
    let server = Server::start();
    let cube = server.after(3, "R U")["cube"].take();
    let run = |session, program| {
        server.job("console", json!({"cube": cube, "program": program, "session": session}))
    };
    let printed = run("one", "a = cube; order(a)");
    assert!(printed["html"].as_str().unwrap().contains(">105<") && printed["view"].is_null());
    assert_eq!(run("one", "cube = cube * a'")["view"]["solved"], true);
    assert_eq!(run("two", "a")["failure"]["kind"], "syntax");
    assert_eq!(run("two", "cube = 5")["failure"]["kind"], "syntax");
    assert_eq!(run("two", "cube = (8,20)")["view"]["fault"]["kind"], "flipped-edge");
    assert!(run("two", "\"<img>\"")["html"].as_str().unwrap().contains("&lt;img&gt;"));
}

#[test]
fn the_console_cannot_touch_files() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let (cube, file) = (server.after(2, "R")["cube"].take(), folder.path().join("file.txt"));
    std::fs::write(&file, "t = (1,2,3)").unwrap();
    for call in ["load(FILE)", "run(FILE)", "save(FILE)", "write(FILE, 1)"] {
        let program = call.replace("FILE", &format!("{file:?}"));
        let failure = &server.job("console", json!({"cube": cube, "program": program}))["failure"];
        assert_eq!(failure["message"], "this session cannot read or write files", "{call}");
    }
    assert_eq!(std::fs::read_to_string(file).unwrap(), "t = (1,2,3)");
}

#[test]
fn each_level_of_the_sifting_fixes_whole_pieces() {
    let server = Server::start();
    for size in [2, 3] {
        let facelets =
            server.request(&format!("GET /api/layout/{size}"), "").json()["facelets"].take();
        let cubies: Vec<_> =
            facelets.as_array().unwrap().iter().map(|facelet| &facelet["cubie"]).collect();
        let cube = server.after(size, "R U F' R2")["cube"].take();
        for stage in server.job("solve", json!({"cube": cube, "method": "sifting"}))["stages"]
            .as_array()
            .unwrap()
        {
            let fixed: Vec<usize> = serde_json::from_value(stage["fixed"].clone()).unwrap();
            for facelet in (0..cubies.len()).filter(|facelet| !fixed.contains(facelet)) {
                assert!(fixed.iter().all(|&other| cubies[other] != cubies[facelet]), "{stage}");
            }
        }
    }
}

#[test]
fn every_turn_of_a_large_cube_is_put_into_words() {
    let server = Server::start();
    for (size, moves) in [(4, "Rw 2U' 3Fw2 2-3Lw x 3D"), (5, "Bw' 3R 4Uw 2-4Fw 2-3Dw2 4L y")] {
        let solved = server.after(size, "")["cube"].take();
        let applied = server.post("apply", json!({"cube": solved, "text": moves}));
        let steps = applied["steps"].as_array().unwrap();
        assert_eq!(steps.len(), moves.split(' ').count());
        let undone = steps.iter().rev().map(|step| step["undo"]["name"].as_str().unwrap());
        let text = undone.collect::<Vec<_>>().join(" ");
        assert_eq!(
            server.post("apply", json!({"cube": applied["view"]["cube"], "text": text}))["view"]["cube"],
            solved
        );
    }
}
