//! `cubesift serve`.

use super::context::Context;
use super::reply::Failure;
use super::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1, or 0 for any free one [default: 3354, or any if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

#[cfg(feature = "web")]
pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    use crate::Progress;
    use crate::render::Line;
    use crate::web::Server;

    #[derive(serde::Serialize)]
    struct Serving {
        address: String,
    }

    /// The same port each time keeps links and bookmarks working.
    const USUAL_PORT: u16 = 3354;

    let note = |note: &str| context.control.report(Progress::Note(note));
    let server = match args.port {
        Some(port) => Server::bind(port)?,
        None => Server::bind(USUAL_PORT).or_else(|error| {
            note(&format!("{error}, so a free one is taken"));
            Server::bind(0)
        })?,
    };
    let url = server.url();
    let object = || Serving { address: url.clone() };
    context.print(Ok(context.reply(object, || Line::from(url.as_str()).into())));
    note("the page works for as long as this program runs; Ctrl-C ends it");
    if !args.no_open && open::that_detached(&url).is_err() {
        note("no browser could be started; open the address yourself");
    }
    match server.run(context.language())? {}
}

#[cfg(not(feature = "web"))]
pub fn run(_: Args, _: &Context) -> Result<Status, Failure> {
    let error = crate::Error::syntax("this cubesift was built without its page");
    Err(error.help("build it with the feature `web`: cargo install --path . --features web").into())
}
