//! The requests that need the interpreter, answered one at a time and in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use super::history::History;
use super::output::{bundle, bundles, failure};
use super::wire::{Outgoing, PROTOCOL, Request, Responder};
use crate::lang::{self, Interpreter};
use crate::render::Markup;
use crate::{Control, Error, Progress, Result};

/// A cell can fail before those that were sent with it have arrived. They count as queued until
/// none has come for this long.
const STRAGGLERS: Duration = Duration::from_millis(100);
/// The time that a tooltip may take.
const INSPECTION: Duration = Duration::from_secs(1);

pub struct Session {
    interpreter: Interpreter,
    control: Control,
    inbox: mpsc::Receiver<Request>,
    outbox: UnboundedSender<Outgoing>,
    history: History,
    /// The requests that were waiting when a cell failed. The cells among them are not run.
    behind_failure: Vec<Request>,
}

impl Session {
    pub fn new(
        interpreter: Interpreter,
        control: Control,
        inbox: mpsc::Receiver<Request>,
        outbox: UnboundedSender<Outgoing>,
    ) -> Self {
        let (history, behind_failure) = Default::default();
        Self { interpreter, control, inbox, outbox, history, behind_failure }
    }

    /// Answers requests until the sockets are closed.
    pub fn run(mut self) {
        while let Ok(request) = self.inbox.recv() {
            self.answer(request, false);
            for request in std::mem::take(&mut self.behind_failure) {
                self.answer(request, true);
            }
        }
    }

    fn answer(&mut self, request: Request, is_aborted: bool) {
        let responder = Responder { request: Arc::new(request), outbox: self.outbox.clone() };
        let (kind, content) = (responder.request.kind(), &responder.request.content);
        let code = content["code"].as_str().unwrap_or_default();
        // An interrupt that came while nothing ran is not meant for this request.
        self.control.reset();
        responder.status("busy");
        let reply = shielded(|| match kind {
            "execute_request" if is_aborted => {
                Ok(json!({"status": "aborted", "execution_count": self.history.0.len()}))
            }
            "execute_request" => Ok(self.execute(code, &responder)),
            "complete_request" => Ok(self.complete(code, cursor(code, content))),
            "inspect_request" => Ok(self.inspect(code, cursor(code, content))),
            "is_complete_request" => Ok(completeness(code)),
            "history_request" => {
                Ok(json!({"status": "ok", "history": self.history.select(content)}))
            }
            "comm_info_request" => Ok(json!({"status": "ok", "comms": {}})),
            "kernel_info_request" => Ok(kernel_info()),
            _ => Err(Error::syntax(format!("this kernel does not answer `{kind}`"))),
        });
        if kind.ends_with("_request") {
            responder.reply(reply.unwrap_or_else(|error| refusal(&error)));
        } else if kind == "comm_open" {
            responder.publish("comm_close", json!({"comm_id": content["comm_id"], "data": {}}));
        }
        responder.status("idle");
    }

    fn execute(&mut self, code: &str, responder: &Responder) -> Value {
        let content = &responder.request.content;
        let is_silent = content["silent"] == true;
        let is_stored = !is_silent && content["store_history"] != false;
        let count = self.history.0.len() + usize::from(is_stored);
        let audience = (!is_silent).then_some(responder);
        if let Some(audience) = audience {
            audience.publish("execute_input", json!({"code": code, "execution_count": count}));
        }
        let outcome = shielded(|| self.evaluate(code, count, audience));
        if is_stored {
            self.history.0.push((code.to_owned(), outcome.clone().ok().flatten()));
        }
        let mut reply = match outcome {
            Ok(_) => {
                let exit = json!({"source": "ask_exit", "keepkernel": false});
                let payload = Vec::from_iter(self.interpreter.has_quit().then_some(exit));
                let values = self.expressions(&content["user_expressions"]);
                json!({"status": "ok", "payload": payload, "user_expressions": values})
            }
            Err(error) => {
                if !is_silent && content["stop_on_error"] != false {
                    self.set_queue_aside();
                }
                audience.inspect(|audience| audience.publish("error", failure(&error)));
                refusal(&error)
            }
        };
        reply["execution_count"] = count.into();
        reply
    }

    /// Runs a cell, and shows each value as soon as it is known. Gives the text of the cell's
    /// result, which is the value of its last statement.
    fn evaluate(
        &mut self,
        code: &str,
        count: usize,
        audience: Option<&Responder>,
    ) -> Result<Option<String>> {
        let listener = audience.cloned();
        let control = self.control.with_observer(move |progress| {
            if let (Progress::Note(note), Some(listener)) = (progress, &listener) {
                let text = format!("note: {note}\n");
                listener.publish("stream", json!({"name": "stderr", "text": text}));
            }
        });
        let mut result = None;
        self.interpreter.run_marking_last(code, &control, |value, is_last| {
            let Some(audience) = audience else { return Ok(()) };
            for data in bundles(&value.markup(&control)?) {
                if is_last && result.is_none() {
                    result = data["text/plain"].as_str().map(String::from);
                    let content = json!({"execution_count": count, "data": data, "metadata": {}});
                    audience.publish("execute_result", content);
                } else {
                    audience.publish("display_data", json!({"data": data, "metadata": {}}));
                }
            }
            Ok(())
        })?;
        Ok(result)
    }

    /// The value of each of a request's `user_expressions`, under its name.
    fn expressions(&mut self, expressions: &Value) -> serde_json::Map<String, Value> {
        let mut evaluate = |code: &Value| {
            let values = self.interpreter.eval(code.as_str().unwrap_or_default(), &self.control)?;
            let markup = values.last().map(|value| value.markup(&self.control)).transpose()?;
            let data = bundle(&markup.unwrap_or_default());
            Ok(json!({"status": "ok", "data": data, "metadata": {}}))
        };
        let entry = |(name, code): (&String, &Value)| {
            (name.clone(), evaluate(code).unwrap_or_else(|error: Error| refusal(&error)))
        };
        expressions.as_object().into_iter().flatten().map(entry).collect()
    }

    /// This comes before the client hears of the failure, so that nothing it then sends is lost.
    fn set_queue_aside(&mut self) {
        let mut since = Instant::now();
        while let Ok(request) = self.inbox.recv_timeout(STRAGGLERS.saturating_sub(since.elapsed()))
        {
            if request.kind() == "execute_request" {
                since = Instant::now();
            }
            self.behind_failure.push(request);
        }
    }

    fn complete(&self, code: &str, cursor: usize) -> Value {
        let completions = self.interpreter.complete(code, cursor);
        let [start, end] = [completions.start, cursor].map(|byte| code[..byte].chars().count());
        json!({
            "status": "ok",
            "matches": completions.candidates,
            "cursor_start": start,
            "cursor_end": end,
            "metadata": {},
        })
    }

    fn inspect(&mut self, code: &str, cursor: usize) -> Value {
        let control = self.control.with_time_limit(INSPECTION).with_observer(|_| {});
        let found: Option<Markup> = self.interpreter.inspect(code, cursor, &control);
        let data = found.as_ref().map_or(json!({}), bundle);
        json!({"status": "ok", "found": found.is_some(), "data": data, "metadata": {}})
    }
}

/// Keeps a bug in one request from costing the user every variable.
fn shielded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::internal("the computation broke off")))
}

fn refusal(error: &Error) -> Value {
    let mut reply = failure(error);
    reply["status"] = "error".into();
    reply
}

/// The byte at which the cursor stands. Clients count in code points.
fn cursor(code: &str, content: &Value) -> usize {
    let place = content["cursor_pos"].as_u64().and_then(|place| usize::try_from(place).ok());
    place.and_then(|place| code.char_indices().nth(place)).map_or(code.len(), |(byte, _)| byte)
}

fn completeness(code: &str) -> Value {
    match lang::parses(code) {
        true => json!({"status": "complete"}),
        false if lang::is_incomplete(code) => json!({"status": "incomplete", "indent": "  "}),
        false => json!({"status": "invalid"}),
    }
}

pub fn kernel_info() -> Value {
    let version = env!("CARGO_PKG_VERSION");
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL,
        "implementation": "cubesift",
        "implementation_version": version,
        "language_info": {
            "name": "cubesift",
            "version": version,
            "mimetype": "text/x-cubesift",
            "file_extension": ".cubesift",
            // Highlighters know Julia, which also has # for comments and ' after a name.
            "pygments_lexer": "julia",
            "codemirror_mode": "julia",
        },
        "banner": format!("cubesift {version}. Try `help` or `tutorial`."),
        "help_links": [],
        "debugger": false,
    })
}
