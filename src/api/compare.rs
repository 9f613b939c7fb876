//! Every method on the same scrambles, as `cubesift compare` shows them.

use rand::Rng;
use serde::Serialize;

use crate::render::comparison::{TimePlot, table};
use crate::render::{Figure, Markup};
pub use crate::solve::compare::Request;
use crate::solve::compare::{self, Row};
use crate::solve::{Method, Model};
use crate::{Control, Engine, Error, Result};

/// The means of each method at each depth.
#[derive(Debug)]
pub struct Answer(Vec<Row>);

/// One method at one depth.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    depth: usize,
    method: Method,
    model: Option<&'static str>,
    seconds: Option<f64>,
    nodes: Option<f64>,
    length: Option<f64>,
    limit: Option<String>,
}

/// Runs the comparison. A method that meets a limit is left out at greater depths.
pub fn compare(
    engine: &Engine,
    request: &Request,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<Answer> {
    compare::compare(engine, request, rng, control).map(Answer)
}

impl Answer {
    /// For programs.
    pub fn replies(&self) -> Vec<Reply> {
        let reply = |row: &Row| {
            let means = row.means.as_ref().ok();
            Reply {
                depth: row.depth,
                method: row.method,
                model: row.model.map(Model::name),
                seconds: means.map(|means| means.seconds),
                nodes: means.and_then(|means| means.nodes),
                length: means.map(|means| means.length),
                limit: row.means.as_ref().err().map(Error::to_string),
            }
        };
        self.0.iter().map(reply).collect()
    }

    /// For people: a table, and the plot of time against depth.
    pub fn markup(&self) -> Markup {
        let mut markup = Markup::default();
        markup.table(table(&self.0)).line("").figure(TimePlot::new(&self.0));
        markup
    }

    /// The plot.
    pub fn svg(&self) -> String {
        TimePlot::new(&self.0).svg()
    }
}
