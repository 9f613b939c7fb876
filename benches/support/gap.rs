//! Timing GAP.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// Each side repeats a question until it has spent this long on it.
pub const REPEAT_TIME: Duration = Duration::from_millis(300);

/// The mean time of `work`, which sets `answer`, and that answer; or why there is none. Start-up and
/// `setup` are not counted.
pub fn time(setup: &str, work: &str, timeout: Duration) -> Result<(Duration, String), String> {
    let script = format!(
        r#"SetPrintFormattingStatus("*stdout*", false);
        {setup} Print("ready\n");
        start := NanosecondsSinceEpoch();; repeats := 0;;
        repeat
            {work} repeats := repeats + 1;
            spent := NanosecondsSinceEpoch() - start;
        until spent > {};
        Print(QuoInt(spent, repeats), " ", answer, "\n"); QUIT;"#,
        REPEAT_TIME.as_nanos(),
    );
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(script.as_bytes()).expect("room for the script");
    let mut child = Command::new("gap")
        .args(["-q", "-o", "4g", "--quitonbreak"])
        .stdin(file.reopen().expect("the script"))
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|_| "not installed")?;
    let output = BufReader::new(child.stdout.take().expect("it is piped"));
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
    });
    let answer = lines.iter().find(|line| line == "ready").map(|_| lines.recv_timeout(timeout));
    let _ = child.kill();
    let _ = child.wait();
    match answer {
        Some(Ok(line)) => {
            let (nanoseconds, answer) = line.split_once(' ').ok_or("failed")?;
            let time = Duration::from_nanos(nanoseconds.parse().map_err(|_| "failed")?);
            Ok((time, answer.to_owned()))
        }
        Some(Err(mpsc::RecvTimeoutError::Timeout)) => Err(format!("over {} s", timeout.as_secs())),
        _ => Err("failed".into()),
    }
}

/// Prints the mean and the least of GAP's times over ours, for `what`.
pub fn summarise(ratios: &[f64], what: &str) {
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "\nOver the {} {what}: {mean:.0} times faster in the geometric mean, and {least:.1} times at the least.",
            ratios.len()
        );
    }
}
