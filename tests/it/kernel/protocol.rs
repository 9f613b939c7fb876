//! What Jupyter's messaging specification asks of a kernel.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use super::client::Channel::{Control, Shell};
use super::client::{Kernel, Message, wait_until};

/// A cell that shows 1, and then works for minutes.
const LONG: &str = "1; map(growth, map(group, random(<R, U>, 5000), R, U)); 2";

fn kinds(messages: &[Message]) -> String {
    messages.iter().map(|message| &message.kind).join(" ")
}

/// Starts [`LONG`], and waits until it is under way.
fn start_long(kernel: &mut Kernel) -> Value {
    let id = kernel.send(Shell, "execute_request", json!({"code": LONG}));
    while kernel.published(&id).kind != "display_data" {}
    id
}

#[test]
fn values_are_shown_in_order_and_the_last_is_the_result() {
    let mut kernel = Kernel::start();
    let (reply, outputs) = kernel.execute(json!({"code": "order(R U); R = 2; R + 1  # three\n"}));
    assert_eq!((&reply["status"], &reply["execution_count"]), (&json!("ok"), &json!(1)));
    assert_eq!(kinds(&outputs), "execute_input display_data stream execute_result");
    assert_eq!(outputs[1].content["data"], json!({"text/plain": "105"}));
    assert_eq!(outputs[3].content["data"], json!({"text/plain": "3"}));
    assert_eq!(kernel.execute(json!({"code": "quit"})).0["payload"][0]["source"], "ask_exit");
}

#[test]
fn pictures_are_svg_and_tables_are_html_each_with_plain_text() {
    let mut kernel = Kernel::start();
    for (code, form, part) in [
        ("show(R)", "image/svg+xml", "<rect"),
        ("show(R)", "text/html", "<img alt=\"The net of a 3x3x3 cube\""),
        ("cayley_graph(sym(3))", "image/svg+xml", "<circle"),
        ("growth(sym(4))", "image/svg+xml", "distance"),
        ("cayley_table(sym(3))", "text/html", "<table"),
        ("a = \"<b>\"; variables", "text/html", "&lt;b&gt;"),
    ] {
        let data = &kernel.execute(json!({"code": code})).1[1].content["data"];
        assert!(data[form].as_str().unwrap().contains(part), "{data}");
        assert!(!data["text/plain"].as_str().unwrap().is_empty());
    }
}

#[test]
fn silent_and_unstored_cells_are_not_counted() {
    let mut kernel = Kernel::start();
    kernel.result("6 * 7");
    let wanted = json!({"good": "a + 1", "bad": "a +"});
    let (reply, outputs) =
        kernel.execute(json!({"code": "a = 4; a", "silent": true, "user_expressions": wanted}));
    assert!(outputs.is_empty() && reply["execution_count"] == 1);
    assert_eq!(reply["user_expressions"]["good"]["data"]["text/plain"], "5");
    assert_eq!(reply["user_expressions"]["bad"]["status"], "error");
    let (reply, outputs) = kernel.execute(json!({"code": "a", "store_history": false}));
    assert!(outputs.len() == 2 && reply["execution_count"] == 1);
    assert_eq!(kernel.execute(json!({"code": "6 * 7"})).0["execution_count"], 2);

    let mut history = |request| kernel.ask("history_request", request)["history"].clone();
    let tail = json!({"hist_access_type": "tail", "n": 1, "output": true});
    assert_eq!(history(tail), json!([[1, 2, ["6 * 7", "42"]]]));
    let range = json!({"hist_access_type": "range", "session": 0, "start": 1, "stop": 2});
    assert_eq!(history(range), json!([[1, 1, "6 * 7"]]));
    let search =
        |pattern| json!({"hist_access_type": "search", "pattern": pattern, "unique": true});
    assert_eq!(history(search("6?*7")), json!([[1, 2, "6 * 7"]]));
    assert_eq!(history(search("6?")), json!([]));
}

#[test]
fn an_error_shows_its_place_and_what_is_sent_after_it_runs() {
    let mut kernel = Kernel::start();
    let (reply, outputs) = kernel.execute(json!({"code": "a = R\nordr(a)"}));
    assert_eq!(kinds(&outputs), "execute_input error");
    assert!(reply["status"] == "error" && reply["ename"] == "syntax");
    let traceback = outputs[1].content["traceback"].to_string();
    assert!(["ordr(a)", "^^^^", "`order`"].iter().all(|part| traceback.contains(part)));
    assert_eq!(kernel.result("order(a)"), "4");

    let first =
        kernel.send(Shell, "execute_request", json!({"code": "?!", "stop_on_error": false}));
    let second = kernel.send(Shell, "execute_request", json!({"code": "1"}));
    assert_eq!(kernel.reply(Shell, &first)["status"], "error");
    assert_eq!(kernel.reply(Shell, &second)["status"], "ok");
}

#[test]
fn an_interrupt_keeps_the_variables_and_aborts_the_queue() {
    let mut kernel = Kernel::start();
    kernel.result("a = R U");
    let long = start_long(&mut kernel);
    let queued = kernel.send(Shell, "execute_request", json!({"code": "a = R"}));
    let other = kernel.send(Shell, "is_complete_request", json!({"code": "a"}));
    assert_eq!(kernel.ping("still there?"), "still there?");
    for kind in ["kernel_info_request", "interrupt_request"] {
        let id = kernel.send(Control, kind, json!({}));
        assert_eq!(kernel.reply(Control, &id)["status"], "ok");
    }
    assert_eq!(kernel.reply(Shell, &long)["ename"], "interrupted");
    assert_eq!(kernel.reply(Shell, &queued)["status"], "aborted");
    assert_eq!(kernel.reply(Shell, &other)["status"], "complete");

    let idle = kernel.send(Control, "interrupt_request", json!({}));
    kernel.reply(Control, &idle);
    assert_eq!(kernel.result("order(a)"), "105");
}

#[test]
fn the_cursor_counts_code_points() {
    let mut kernel = Kernel::start();
    kernel.result("größe = R U");
    let reply = kernel.ask("complete_request", json!({"code": "\"🧊\"; grö + 1", "cursor_pos": 8}));
    let found = ["matches", "cursor_start", "cursor_end"].map(|field| reply[field].clone());
    assert_eq!(found, [json!(["größe"]), json!(5), json!(8)]);
    for (code, cursor, start) in [
        ("\"🧊\"; größe; 1", 10, "größe is a word\nR U"),
        ("order(sign(R))", 8, "sign(g)"),
        ("orbit(sym(3), ", 99, "orbit(G, x)"),
        ("pocket", 0, "pocket is a group"),
        ("nothing", 3, ""),
        ("order(R) ", 9, ""),
    ] {
        let reply = kernel.ask("inspect_request", json!({"code": code, "cursor_pos": cursor}));
        assert_eq!(reply["found"], !start.is_empty(), "{code}");
        assert!(reply["data"]["text/plain"].as_str().unwrap_or("").starts_with(start), "{reply}");
    }
    for (code, status) in [("", "complete"), ("order(R\n", "incomplete"), ("R )", "invalid")] {
        assert_eq!(kernel.ask("is_complete_request", json!({"code": code}))["status"], status);
    }
}

#[test]
fn wrongly_signed_requests_are_dropped_and_unknown_ones_refused() {
    let mut kernel = Kernel::start();
    let key = std::mem::replace(&mut kernel.key, "another key");
    kernel.send(Shell, "execute_request", json!({"code": "a = 1"}));
    kernel.key = key;
    assert_eq!(kernel.ask("debug_request", json!({}))["status"], "error");
    assert_eq!(kernel.result("variables"), "no variables yet");
}

#[test]
fn a_second_connection_takes_over_an_identity_and_the_first_stays_open() {
    let mut kernel = Kernel::start();
    kernel.reconnect("notebook");
    let long = start_long(&mut kernel);
    let first = kernel.reconnect("notebook");
    let queued = kernel.send(Shell, "kernel_info_request", json!({}));
    let interrupt = kernel.send(Control, "interrupt_request", json!({}));
    kernel.reply(Control, &interrupt);
    assert_eq!(kernel.reply(Shell, &long)["ename"], "interrupted");
    kernel.reply(Shell, &queued);

    // Were it closed, ZeroMQ would dial again and take the identity back.
    let second = kernel.swap_shell(first);
    let late = kernel.send(Shell, "kernel_info_request", json!({}));
    drop(kernel.swap_shell(second));
    assert_eq!(kernel.reply(Shell, &late)["status"], "ok");
    assert_eq!(kernel.result("6 * 7"), "42");
}

#[test]
fn a_broken_connection_costs_the_others_nothing() {
    let mut kernel = Kernel::start();
    let greeting = [&b"\xff\0\0\0\0\0\0\0\0\x7f\x03\0NULL"[..], &[0; 48]].concat();
    for bytes in [
        b"GET / HTTP/1.1\r\n".repeat(4),
        [&greeting[..], b"\x04\x09\x05READY\x08Id"].concat(),
        [&greeting[..], b"\x04\x06\x05READY\x03\x7f\xff\xff\xff\xff\xff\xff\xffshort"].concat(),
    ] {
        let mut stream = UnixStream::connect(kernel.socket(1)).unwrap();
        stream.write_all(&bytes).unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(kernel.result("6 * 7"), "42");
    }
}

#[test]
fn a_shutdown_ends_a_busy_kernel() {
    let mut kernel = Kernel::start();
    start_long(&mut kernel);
    let id = kernel.send(Control, "shutdown_request", json!({"restart": true}));
    assert_eq!(kernel.reply(Control, &id), json!({"status": "ok", "restart": true}));
    wait_until(|| kernel.process.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn the_kernel_ends_with_its_parent() {
    let script = r#"JPY_PARENT_PID=$$ "$0" kernel run "$1" & wait"#;
    let mut kernel =
        Kernel::start_by(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_cubesift")]));
    assert!(kernel.is_listening());
    kernel.process.kill().unwrap();
    wait_until(|| !kernel.is_listening());
}
