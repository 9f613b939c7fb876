//! `cubesift analyze`.

use std::path::PathBuf;

use super::colour_arg::Colours;
use super::context::Context;
use super::reply::Failure;
use super::status::Status;
use crate::Error;
use crate::api::analysis::{self, Request};
use crate::notation::read_file;
use crate::render::{Line, Style};

#[derive(clap::Args)]
pub struct Args {
    /// An export of csTimer or Twisty Timer, of all sessions or of one (- for standard input)
    export: PathBuf,
    /// The folder for solves.csv, by_length.png and report.html
    #[arg(short, long, value_name = "DIR", default_value = "cross-analysis")]
    out: PathBuf,
    /// Only these sessions, by number or name: `1,4` or `main`
    #[arg(short, long, alias = "sessions")]
    session: Vec<String>,
    /// Only solves from this day, month or year on: 2024-05-01, 2024-05 or 2024
    #[arg(long, alias = "from", value_name = "DATE")]
    since: Option<String>,
    /// Only solves up to the end of this day, month or year
    #[arg(long, alias = "to", value_name = "DATE")]
    until: Option<String>,
    /// Your cross colour, for solves with no move log; of `white,yellow` or `all` the easiest counts
    #[arg(short, long, alias = "colour", default_value = "white", value_parser = Colours::parse)]
    color: Colours,
    /// The kinds of solve to take [default: two-handed, and that of a chosen session]
    #[arg(long, value_delimiter = ',')]
    event: Vec<Event>,
    /// How to read a date such as 01/02/2024 in a CSV file [default: as its other dates show]
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Event {
    TwoHanded,
    #[value(alias = "oh")]
    OneHanded,
    #[value(alias = "bld")]
    Blindfolded,
    #[value(alias = "fmc")]
    FewestMoves,
    Feet,
    Training,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DateOrder {
    Dmy,
    Mdy,
}

impl Args {
    fn request(&self) -> Request {
        let event = |event: &Event| match event {
            Event::TwoHanded => analysis::Event::TwoHanded,
            Event::OneHanded => analysis::Event::OneHanded,
            Event::Blindfolded => analysis::Event::Blindfolded,
            Event::FewestMoves => analysis::Event::FewestMoves,
            Event::Feet => analysis::Event::Feet,
            Event::Training => analysis::Event::Training,
        };
        Request {
            name: self.export.display().to_string(),
            sessions: self.session.clone(),
            since: self.since.clone(),
            until: self.until.clone(),
            colours: self.color.0.clone(),
            events: self.event.iter().map(event).collect(),
            date_order: self.date_order.map(|order| match order {
                DateOrder::Dmy => analysis::DateOrder::DayFirst,
                DateOrder::Mdy => analysis::DateOrder::MonthFirst,
            }),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let mut answer = analysis::analyze(
        &read_file(context.outputs.spare(&args.export))?,
        &args.request(),
        &context.control,
    )?;
    let paths = ["solves.csv", "by_length.png", "report.html"].map(|name| args.out.join(name));
    let checked = paths.iter().try_for_each(|path| context.outputs.check(path));
    checked.map_err(|error| error.help("or another folder, with --out"))?;
    std::fs::create_dir_all(&args.out).map_err(|e| Error::io("make the folder", &args.out, &e))?;
    context.control.check()?;
    let mut verb = "Wrote ";
    for (path, bytes) in paths.iter().zip([&answer.csv, &answer.png, &answer.html]) {
        let written = context.outputs.write(path, bytes)?;
        if written.replaced {
            verb = "Replaced ";
            answer.notes.extend(context.json.then(|| written.to_string()));
        }
    }
    answer.reply.files = paths.iter().map(|path| path.display().to_string()).collect();

    let text = || {
        let (mut markup, [csv, png, report]) = (answer.summary, &paths);
        let others = format!(", {} and {}", csv.display(), png.display());
        markup.line("").line(Line::from(verb).with(Style::Strong, report.display()).plain(others));
        markup
    };
    Ok(context.print(Ok(context.reply(|| answer.reply, text).noting(answer.notes))))
}
