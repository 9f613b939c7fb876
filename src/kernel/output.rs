//! Answers and errors as a notebook shows them.

use serde_json::{Value, json};

use crate::Error;
use crate::render::{Block, Markup, Styling};

/// The outputs for `markup`, each as its forms by MIME type.
///
/// A figure is an output of its own, because notebook viewers strip SVG out of HTML.
pub fn bundles(markup: &Markup) -> Vec<Value> {
    let is_figure = |block: &Block| matches!(block, Block::Figure(_));
    let parts = markup.0.chunk_by(|a, b| !is_figure(a) && !is_figure(b));
    let parts = parts.map(|blocks| bundle(&Markup(without_blank_ends(blocks).to_vec())));
    parts.filter(|bundle| bundle["text/plain"] != "").collect()
}

/// `markup` as plain text, as HTML too if it is more than lines, and as SVG if it is one figure.
pub fn bundle(markup: &Markup) -> Value {
    let mut bundle = json!({"text/plain": markup.to_text(false).trim_end()});
    match &markup.0[..] {
        [Block::Figure(figure)] => {
            let svg = figure.svg();
            bundle["text/html"] = image(&svg).into();
            bundle["image/svg+xml"] = svg.into();
        }
        blocks if blocks.iter().all(|block| matches!(block, Block::Line(_))) => {}
        _ => bundle["text/html"] = markup.to_html(Styling::Inline).into(),
    }
    bundle
}

/// An `<img>` of a figure. Unlike bare SVG it shrinks to fit, has a text for screen readers, and is
/// shown in a notebook that has been handed out and is not yet trusted.
fn image(svg: &str) -> String {
    let title = svg.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
    let (title, _) = title.unwrap_or_default();
    // Quotation marks in a figure's text are escaped, so those that are left enclose attributes.
    let codes = [("%", "%25"), ("#", "%23"), ("&", "%26"), ("<", "%3C"), (">", "%3E"), ("\"", "'")];
    let data = codes.iter().fold(svg.to_owned(), |data, (plain, code)| data.replace(plain, code));
    format!(
        r#"<img alt="{title}" style="max-width:100%" src="data:image/svg+xml;charset=utf-8,{data}">"#
    )
}

fn without_blank_ends(blocks: &[Block]) -> &[Block] {
    let shows = |block: &Block| match block {
        Block::Line(line) => line.0.iter().any(|span| !span.text.is_empty()),
        _ => true,
    };
    let ends = blocks.iter().position(shows).zip(blocks.iter().rposition(shows));
    ends.map_or(&[], |(first, last)| &blocks[first..=last])
}

/// The fields that describe an error. The traceback shows its place and the likely fix, without
/// colours, which are hard to read on the red ground that Jupyter gives it.
pub fn failure(error: &Error) -> Value {
    let text = error.to_text(false);
    let traceback: Vec<&str> = text.lines().collect();
    json!({"ename": error.kind().name(), "evalue": error.message(), "traceback": traceback})
}
