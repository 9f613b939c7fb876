//! The requests that need the interpreter, answered one at a time and in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

use super::content::{
    Broadcast, CommInfoReply, CompleteReply, DisplayData, Empty, ExecuteReply, Executed,
    InspectReply, IsCompleteReply, KERNEL_INFO, Payload, Reply,
};
use super::history::History;
use super::output::{bundle, bundles};
use super::wire::{Outgoing, Request, Responder};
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
        // An interrupt that came while nothing ran is not meant for this request.
        self.control.reset();
        responder.status("busy");
        if let Err(error) = shielded(|| self.dispatch(&responder, is_aborted))
            && responder.request.kind().ends_with("_request")
        {
            responder.reply(&Reply::<Empty>::from(Err(error)));
        }
        responder.status("idle");
    }

    fn dispatch(&mut self, responder: &Responder, is_aborted: bool) -> Result<()> {
        let content = &responder.request.content;
        let code = content["code"].as_str().unwrap_or_default();
        match responder.request.kind() {
            "execute_request" if is_aborted => {
                let execution_count = self.history.0.len();
                responder.reply(&ExecuteReply { reply: Reply::Aborted, execution_count });
            }
            "execute_request" => responder.reply(&self.execute(code, responder)),
            "complete_request" => responder.ok(self.complete(code, cursor(code, content))),
            "inspect_request" => responder.ok(self.inspect(code, cursor(code, content))),
            "is_complete_request" => responder.reply(&completeness(code)),
            "history_request" => responder.ok(self.history.select(content)),
            "comm_info_request" => responder.ok(CommInfoReply { comms: Empty {} }),
            "kernel_info_request" => responder.ok(KERNEL_INFO),
            "comm_open" => {
                let comm_id = &content["comm_id"];
                responder.publish(&Broadcast::CommClose { comm_id, data: Empty {} });
            }
            kind => return Err(Error::syntax(format!("this kernel does not answer `{kind}`"))),
        }
        Ok(())
    }

    fn execute(&mut self, code: &str, responder: &Responder) -> ExecuteReply {
        let content = &responder.request.content;
        let is_silent = content["silent"] == true;
        let is_stored = !is_silent && content["store_history"] != false;
        let count = self.history.0.len() + usize::from(is_stored);
        let audience = (!is_silent).then_some(responder);
        if let Some(audience) = audience {
            audience.publish(&Broadcast::ExecuteInput { code, execution_count: count });
        }
        let outcome = shielded(|| self.evaluate(code, count, audience));
        if is_stored {
            self.history.0.push((code.to_owned(), outcome.clone().ok().flatten()));
        }
        let reply = match outcome {
            Ok(_) => {
                let exit = Payload::AskExit { keepkernel: false };
                let payload = Vec::from_iter(self.interpreter.has_quit().then_some(exit));
                let user_expressions = self.expressions(&content["user_expressions"]);
                Reply::Ok(Executed { payload, user_expressions })
            }
            Err(error) => {
                if !is_silent && content["stop_on_error"] != false {
                    self.set_queue_aside();
                }
                audience.inspect(|audience| audience.publish(&Broadcast::Error((&error).into())));
                Reply::Error((&error).into())
            }
        };
        ExecuteReply { reply, execution_count: count }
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
                listener.publish(&Broadcast::Stream { name: "stderr", text });
            }
        });
        let mut result = None;
        self.interpreter.run_marking_last(code, &control, |value, is_last| {
            let Some(audience) = audience else { return Ok(()) };
            for data in bundles(&value.markup(&control)?) {
                if is_last && result.is_none() {
                    result.clone_from(&data.text);
                    let display = data.into();
                    audience.publish(&Broadcast::ExecuteResult { execution_count: count, display });
                } else {
                    audience.publish(&Broadcast::DisplayData(data.into()));
                }
            }
            Ok(())
        })?;
        Ok(result)
    }

    /// The value of each of a request's `user_expressions`, under its name.
    fn expressions(&mut self, expressions: &Value) -> Vec<(String, Reply<DisplayData>)> {
        let mut evaluate = |code: &Value| {
            let values = self.interpreter.eval(code.as_str().unwrap_or_default(), &self.control)?;
            let markup = values.last().map(|value| value.markup(&self.control)).transpose()?;
            Ok(bundle(&markup.unwrap_or_default()).into())
        };
        let entry = |(name, code): (&String, &Value)| (name.clone(), evaluate(code).into());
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

    fn complete(&self, code: &str, cursor: usize) -> CompleteReply {
        let completions = self.interpreter.complete(code, cursor);
        let [cursor_start, cursor_end] =
            [completions.start, cursor].map(|byte| code[..byte].chars().count());
        CompleteReply {
            matches: completions.candidates,
            cursor_start,
            cursor_end,
            metadata: Empty {},
        }
    }

    fn inspect(&mut self, code: &str, cursor: usize) -> InspectReply {
        let control = self.control.with_time_limit(INSPECTION).with_observer(|_| {});
        let found: Option<Markup> = self.interpreter.inspect(code, cursor, &control);
        let display = found.as_ref().map(bundle).unwrap_or_default().into();
        InspectReply { found: found.is_some(), display }
    }
}

/// Keeps a bug in one request from costing the user every variable.
fn shielded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::internal("the computation broke off")))
}

/// The byte at which the cursor stands. Clients count in code points.
fn cursor(code: &str, content: &Value) -> usize {
    let place = content["cursor_pos"].as_u64().and_then(|place| usize::try_from(place).ok());
    place.and_then(|place| code.char_indices().nth(place)).map_or(code.len(), |(byte, _)| byte)
}

fn completeness(code: &str) -> IsCompleteReply {
    match lang::parses(code) {
        true => IsCompleteReply::Complete,
        false if lang::is_incomplete(code) => IsCompleteReply::Incomplete { indent: "  " },
        false => IsCompleteReply::Invalid,
    }
}
