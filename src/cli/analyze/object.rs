//! The analysis under `--json`.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::timer::{AVERAGES, Analysis, ENOUGH, Effect, Fit, Mean, Model, Session, Statistics};

pub fn object(analysis: &Analysis, files: &[PathBuf]) -> Value {
    let skipped = analysis.skipped.iter().map(|(why, count)| (why.names().0, *count));
    let logs = analysis.bad_logs.iter().map(|(why, count)| (why.names().0, *count));
    let sessions = analysis.export.sessions.iter().zip(&analysis.statistics).map(session);
    let models = analysis.models.iter().map(|one| (one.outcome.name(), model(one)));
    json!({
        "solves": analysis.rows.len(),
        "skipped": skipped.collect::<Value>(),
        "unused_logs": logs.collect::<Value>(),
        "sessions": sessions.collect::<Value>(),
        "models": models.collect::<Value>(),
        "files": files.iter().map(|path| path.to_string_lossy()).collect::<Value>(),
    })
}

fn session((session, statistics): (&Session, &Statistics)) -> Value {
    let mut object = json!({
        "session": session.number,
        "name": session.name,
        "solves": session.solves.len(),
        "dnfs": statistics.dnfs,
        "best": statistics.best.seconds(),
        "mean": statistics.mean.seconds(),
    });
    for ((name, _), (last, best)) in AVERAGES.into_iter().zip(statistics.averages) {
        object[name] = last.seconds().into();
        object[format!("best_{name}")] = best.seconds().into();
    }
    object
}

fn model(model: &Model) -> Value {
    let effect = |effect: Option<Effect>| {
        let field = |field: fn(Effect) -> f64| effect.map(field);
        json!({"estimate": field(|e| e.estimate), "se": field(|e| e.standard_error), "p": field(|e| e.p)})
    };
    let fit = |fit: &Fit| {
        let [length, count] = fit.effects.map(effect);
        json!({"n": model.solves, "r2": fit.r2, "cross_length": length, "log2_count": count})
    };
    let mean = |mean: &Mean| {
        let (low, high) = mean.interval.unzip();
        json!({"length": mean.length, "n": mean.solves, "mean": mean.mean, "low": low, "high": high})
    };
    let mut object = fit(&model.plain);
    object["enough"] = (model.solves >= ENOUGH).into();
    object["detrended"] = fit(&model.detrended);
    object["by_length"] = model.by_length.iter().map(mean).collect();
    object
}
