//! Progress bars and notes on standard error.

use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Progress;
use crate::render::printable;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Display {
    since: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Display {
    fn step(&mut self, task: &str, done: u64, total: u64) {
        if self.since.get_or_insert_with(Instant::now).elapsed() < QUIET {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = match total {
                0 => "{spinner} {msg} ({elapsed})",
                _ => "{msg} [{bar:30}] {percent}%, {eta} left",
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(total).with_style(style.progress_chars("=> "));
            bar.set_position(done);
            bar.reset_eta();
            bar
        });
        bar.set_message(task.to_owned());
        bar.set_length(total);
        bar.set_position(done);
    }

    fn clear(&mut self) {
        if let Some(bar) = std::mem::take(self).bar {
            bar.finish_and_clear();
        }
    }
}

/// An observer for [`Control`](crate::Control). It draws bars only on a terminal.
pub fn observer() -> impl Fn(Progress<'_>) + Send + Sync {
    let terminal = std::io::stderr().is_terminal();
    let display = Mutex::new(Display::default());
    move |progress| {
        let mut display = display.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Step { task, done, total } if terminal => display.step(task, done, total),
            Progress::Step { .. } => {}
            Progress::Finished => display.clear(),
            Progress::Note(note) => {
                display.clear();
                let _ = writeln!(std::io::stderr(), "note: {}", printable(note));
            }
        }
    }
}
