//! `cubesift factor`.

use serde_json::{Value, json};

use super::context::Context;
use super::group_arg;
use super::input::Inputs;
use super::reply::{Failure, Outcome, Status};
use crate::cube::State;
use crate::group::Letter;
use crate::group::factor::{DEFAULT_TIME, Effort, Factorization, Factorizer, Sifting};
use crate::render::groups::{element, sifting};
use crate::render::{self, Line, Markup, Style, grouped};
use crate::tables::Cache;
use crate::{ErrorKind, Perm, Puzzle, Word};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in name, an expression or a generator file [default: rubik]
    #[arg(short, long, value_name = "GROUP")]
    group: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    /// Show the sifting, level by level
    #[arg(long)]
    explain: bool,
    /// Draw the state after each letter of the word
    #[arg(long)]
    steps: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let chosen = group_arg::chosen(args.group.as_deref(), context)?;
    let effort = Effort::suiting(context.time, args.inputs.is_batch());
    let puzzles =
        chosen.as_ref().map_or_else(|| vec![Puzzle::rubik(), Puzzle::pocket()], |p| vec![p]);
    let factorizers: Vec<_> = puzzles
        .iter()
        .map(|p| Factorizer::new(p.group(), effort).with_cache(Cache::user()))
        .collect();
    let states = args.inputs.states(chosen.as_ref(), context);
    args.inputs.answer_each(context, |text| {
        let state = states.read(text)?;
        let place = puzzles.iter().position(|&puzzle| std::ptr::eq(puzzle, state.puzzle));
        answer(state, &factorizers[place.unwrap_or(0)], &args, context)
    })
}

fn answer(state: State, factorizer: &Factorizer, args: &Args, context: &Context) -> Outcome {
    let (puzzle, control) = (state.puzzle, &context.control);
    let found = factorizer.factor(&state.perm, context.time.unwrap_or(DEFAULT_TIME), control);
    let found = found.map_err(|error| {
        let explained = error.kind() == ErrorKind::NotAMember
            && !context.json
            && (args.explain || !args.inputs.is_batch());
        let detail =
            explained.then(|| element::explain_non_member(puzzle, &state.perm, control).ok());
        Failure { detail: detail.flatten().flatten().unwrap_or_default(), ..error.into() }
    })?;
    let sifting = args.explain.then(|| factorizer.sifting(&state.perm, control)).transpose()?;
    let names = puzzle.group().names();
    let text = || {
        let mut markup = Markup::default();
        if let Some(sifting) = &sifting {
            markup.append(sifting::explain(puzzle, sifting)).line("");
            if found.word.length() < sifting.word.length() {
                markup
                    .line("A search through larger tables of the same kind finds a shorter word:");
            }
        }
        markup.line(summary(&found, names, args.inputs.is_batch()));
        if args.steps {
            let step = |&letter: &Letter| {
                let word = Word::from_iter([letter]);
                (word.text(names), word.evaluate(puzzle.group().generators()))
            };
            let steps = found.word.letters().iter().map(step);
            markup.line("").append(render::steps(puzzle, &Perm::identity(), steps));
        }
        markup
    };
    Ok(context.reply(|| object(&found, sifting.as_ref(), names), text).noting(state.notes))
}

fn summary(found: &Factorization, names: &[String], bare: bool) -> Line {
    let word = match found.word.length() {
        0 => Line::styled(Style::Strong, "()"),
        _ => Line::styled(Style::Strong, found.word.text(names)),
    };
    let remark = match (found.word.length(), found.shortest) {
        _ if bare => return word,
        (0, _) => "the empty word".to_owned(),
        (1, _) => "1 step".to_owned(),
        (length, true) => format!("{} steps, the fewest possible", grouped(length)),
        (length, false) => format!("{} steps", grouped(length)),
    };
    word.with(Style::Dim, format!("  # {remark}"))
}

fn object(found: &Factorization, sifting: Option<&Sifting>, names: &[String]) -> Value {
    let letters = found.word.letters().iter().map(|l| json!([names[l.generator], l.exponent]));
    let mut object = json!({
        "word": found.word.text(names),
        "letters": letters.collect::<Value>(),
        "length": found.word.length(),
        "optimal": found.shortest,
        "seconds": found.elapsed.as_secs_f64(),
    });
    if let Some(sifting) = sifting {
        let steps = sifting.steps.iter().map(|step| {
            let (point, image, word) = (step.point + 1, step.image + 1, step.word.text(names));
            json!({"point": point, "image": image, "orbit": step.orbit, "word": word})
        });
        object["sifting"] = steps.collect();
    }
    object
}
