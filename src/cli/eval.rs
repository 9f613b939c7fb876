//! `cubesift eval`, `cubesift run` and the REPL.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::context::Context;
use super::group_arg;
use super::reply::Failure;
use super::status::Status;
use crate::lang::{Interpreter, Value};
use crate::notation::read_file;
use crate::render::Extent;
use crate::{Result, repl};

#[derive(clap::Args)]
pub struct ReplArgs {
    /// The puzzle whose moves have names: a built-in name, an expression or a file [default: rubik]
    #[arg(short, long, value_name = "GROUP")]
    pub group: Option<String>,
}

#[derive(clap::Args)]
pub struct EvalArgs {
    #[command(flatten)]
    session: ReplArgs,
    /// Statements, split by ; or line ends; several arguments are one program
    #[arg(value_name = "PROGRAM", required = true)]
    words: Vec<String>,
}

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    session: ReplArgs,
    /// The script (- for standard input)
    file: PathBuf,
}

pub fn repl(args: ReplArgs, context: &Context) -> Result<Status, Failure> {
    if !std::io::stdin().is_terminal() {
        return run(RunArgs { session: args, file: "-".into() }, context);
    }
    let mut interpreter = args.interpreter(context)?;
    context.survive_interrupts();
    repl::run(&mut interpreter, context.colour, |interpreter, entry| {
        context.control.reset();
        if let Err(error) = execute(interpreter, entry, context) {
            context.print(Err(error.into()));
        }
    })?;
    Ok(Status::Done)
}

pub fn eval(args: EvalArgs, context: &Context) -> Result<Status, Failure> {
    execute(&mut args.session.interpreter(context)?, &args.words.join(" "), context)?;
    Ok(Status::Done)
}

pub fn run(args: RunArgs, context: &Context) -> Result<Status, Failure> {
    let mut interpreter = args.session.interpreter(context)?;
    let is_piped = args.file == Path::new("-");
    let origin =
        if is_piped { "standard input".to_owned() } else { args.file.display().to_string() };
    let source = read_file(context.outputs.spare(&args.file))?;
    execute(&mut interpreter, &source, context).map_err(|error| error.in_file(origin, 1))?;
    Ok(Status::Done)
}

impl ReplArgs {
    fn interpreter(&self, context: &Context) -> Result<Interpreter> {
        Ok(Interpreter::new(
            group_arg::resolve(self.group.as_deref(), context)?,
            context.language(),
        ))
    }
}

fn execute(interpreter: &mut Interpreter, source: &str, context: &Context) -> Result<()> {
    interpreter.run(source, &context.control, |value: &Value| {
        let markup = match context.extent {
            _ if context.json => Default::default(),
            Extent::Whole => value.markup_in_full(&context.control)?,
            Extent::Brief(_) => value.markup(&context.control)?,
        };
        context.print(Ok(context.reply(|| value.clone(), || markup)));
        Ok(())
    })
}
