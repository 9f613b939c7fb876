//! `cubesift kernel`.

use std::path::PathBuf;

use clap::Subcommand;

use super::context::Context;
use super::reply::Failure;
use super::status::Status;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Register the kernel with Jupyter
    Install(Place),
    /// Remove it from Jupyter
    Uninstall(Place),
    /// Serve one notebook; Jupyter runs this
    Run {
        /// The connection file that Jupyter has written
        file: PathBuf,
        /// Some clients add options meant for other kernels.
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        ignored: Vec<String>,
    },
}

#[derive(clap::Args)]
struct Place {
    /// For everyone who uses this Python environment, or a prefix such as /usr/local
    #[arg(long, value_name = "DIR")]
    prefix: Option<PathBuf>,
    /// For this user alone, in JUPYTER_DATA_DIR if that is set (the default)
    #[arg(long, conflicts_with = "prefix")]
    user: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    use crate::kernel::{serve, spec};
    use crate::lang::Interpreter;
    use crate::render::Line;

    #[derive(serde::Serialize)]
    struct Entry {
        kernel: &'static str,
        installed: bool,
        path: String,
    }

    let (state, folder) = match args.action {
        Action::Install(place) => {
            let folder = spec::folder(place.prefix.as_deref())?;
            spec::install(&folder, context.program.clone())?;
            ("installed", folder)
        }
        Action::Uninstall(place) => {
            let folder = spec::folder(place.prefix.as_deref())?;
            (
                if spec::uninstall(&folder)? { "no longer installed" } else { "not installed" },
                folder,
            )
        }
        Action::Run { file, .. } => {
            context.survive_interrupts();
            let options = context.language();
            let interpreter = Interpreter::new(crate::Puzzle::rubik().clone(), options);
            serve(&file, interpreter, &context.control)?;
            return Ok(Status::Done);
        }
    };
    let path = folder.display().to_string();
    let entry = Entry { kernel: "cubesift", installed: state == "installed", path: path.clone() };
    Ok(context.print(Ok(context.reply(
        || entry,
        || Line::from(format!("the kernel cubesift is {state} in {path}")).into(),
    ))))
}
