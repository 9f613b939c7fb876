//! The command line. Each command parses, calls the library and prints.

mod algs;
mod analyze;
mod apply;
mod batch;
mod cases;
mod check;
mod colour_arg;
mod compare;
mod context;
mod cross;
mod eval;
mod factor;
mod facts;
mod group_arg;
mod input;
#[cfg_attr(not(feature = "jupyter"), path = "no_kernel.rs")]
mod kernel;
mod lines;
mod memory;
mod metric_arg;
mod order;
mod perm;
mod progress;
mod question;
mod reply;
mod scramble;
mod serve;
mod sheet;
mod solve;
mod status;
mod tables;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};

use context::{Context, Options};
pub use memory::Allocator;
use reply::Failure;
use status::Status;

use crate::Error;

/// With the kernel that this processor gets.
static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({} path)", env!("CARGO_PKG_VERSION"), crate::vector_path()));

/// Puzzles as permutation groups: orders, words and short solutions.
///
/// With no command, cubesift starts its REPL, or runs the program piped to it.
#[derive(Parser)]
#[command(name = "cubesift", version = VERSION.as_str(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    repl: eval::ReplArgs,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Find moves that undo a state
    Solve(solve::Args),
    /// List every solution of a state, up to some length
    Algs(algs::Args),
    /// Find an algorithm for every case of a step, such as pll
    Cases(cases::Args),
    /// Tell whether a cube can be solved, and if not, why
    Check(check::Args),
    /// Draw the state after some moves
    Apply(apply::Args),
    /// Make uniformly random states
    Scramble(scramble::Args),
    /// List every shortest cross of a scramble
    Cross(cross::Args),
    /// Tell from a csTimer export what the cross costs you
    Analyze(analyze::Args),
    /// Count the elements of a group
    Order(order::Args),
    /// Write a state as a word in the generators
    Factor(factor::Args),
    /// Describe one permutation
    Perm(perm::Args),
    /// Run statements of the REPL's language
    Eval(eval::EvalArgs),
    /// Run a file of statements
    Run(eval::RunArgs),
    /// Run every method on the same scrambles, side by side
    Compare(compare::Args),
    /// Open a page to paint your cube, solve it and follow the moves
    Serve(serve::Args),
    /// List, build, verify or clear the cached tables
    Tables(tables::Args),
    /// Install or remove the kernel for Jupyter notebooks
    Kernel(kernel::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    run(None, std::env::args_os().skip(1).collect()).into()
}

/// Runs the program on these `arguments`, and gives its exit status. Where the process is another's,
/// such as Python's, `program` is the command line that starts this program.
pub fn run(program: Option<Vec<OsString>>, arguments: Vec<OsString>) -> u8 {
    let cli = match Cli::try_parse_from([&"cubesift".into()].into_iter().chain(&arguments)) {
        Ok(cli) => cli,
        Err(error) => return reply::usage(&error, &arguments) as u8,
    };
    let context = Context::new(cli.options, program);
    let status = dispatch(cli.command, cli.repl, &context);
    status.unwrap_or_else(|failure| context.print(Err(failure))) as u8
}

fn dispatch(
    command: Option<Command>,
    repl: eval::ReplArgs,
    context: &Context,
) -> Result<Status, Failure> {
    if let (Some(_), Some(group)) = (&command, &repl.group) {
        let help = format!("put it after the command, as in: cubesift order -g \"{group}\"");
        return Err(Error::syntax("-g stands before the command, which would not see it")
            .help(help)
            .into());
    }
    match command {
        None => eval::repl(repl, context),
        Some(Command::Solve(args)) => solve::run(args, context),
        Some(Command::Algs(args)) => algs::run(&args, context),
        Some(Command::Cases(args)) => cases::run(&args, context),
        Some(Command::Check(args)) => check::run(args, context),
        Some(Command::Apply(args)) => apply::run(args, context),
        Some(Command::Scramble(args)) => scramble::run(args, context),
        Some(Command::Cross(args)) => cross::run(args, context),
        Some(Command::Analyze(args)) => analyze::run(args, context),
        Some(Command::Order(args)) => order::run(args, context),
        Some(Command::Factor(args)) => factor::run(args, context),
        Some(Command::Perm(args)) => perm::run(args, context),
        Some(Command::Eval(args)) => eval::eval(args, context),
        Some(Command::Run(args)) => eval::run(args, context),
        Some(Command::Compare(args)) => compare::run(args, context),
        Some(Command::Serve(args)) => serve::run(args, context),
        Some(Command::Tables(args)) => tables::run(args, context),
        Some(Command::Kernel(args)) => kernel::run(args, context),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cubesift", &mut script);
            Ok(reply::write_out(&script))
        }
    }
}
