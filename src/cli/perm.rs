//! `cubesift perm`.

use itertools::Itertools;

use super::context::Context;
use super::facts::facts;
use super::reply::Failure;
use super::status::Status;
use crate::api::PermReply;
use crate::notation::read_perm;
use crate::render::{Line, Markup, Style, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Cycles such as "(1,2,3)(4,5)", a list of images, or a product; several arguments are one
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let reading = read_perm(&args.words.join(" "), context.zero_based)?;
    let (perm, mut notes) = (reading.perm, reading.notes);
    notes.extend(context.zero_based.then(|| "the answer counts points from 1".to_owned()));
    let reply = context.reply(
        || PermReply::new(&perm),
        || {
            let (order, sign) = (perm.order(), perm.sign());
            let lengths = perm.cycles().into_iter().map(|cycle| cycle.len()).sorted().rev();
            let mut cycle_type = lengths.dedup_with_count().map(|(count, length)| match count {
                1 => length.to_string(),
                _ => format!("{length}^{count}"),
            });
            let mut rows = vec![
                ("order", Line::styled(Style::Number, grouped(&order))),
                ("sign", if sign > 0 { "+1 (even)" } else { "-1 (odd)" }.into()),
            ];
            if !perm.is_identity() {
                rows.push(("cycle type", cycle_type.join(" ").into()));
                rows.push(("moves", format!("{} points", grouped(perm.support().count())).into()));
                rows.push(("inverse", Line::styled(Style::Code, perm.inverse())));
            }
            let mut markup = Markup::from(Line::styled(Style::Strong, &perm));
            markup.table(facts(rows));
            markup
        },
    );
    Ok(context.print(Ok(reply.noting(notes))))
}
