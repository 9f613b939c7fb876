//! Answers as a notebook shows them.

use super::content::Bundle;
use crate::render::{Block, Markup, Styling};

/// The outputs for `markup`, each as its forms by MIME type.
///
/// A figure is an output of its own, because notebook viewers strip SVG out of HTML.
pub fn bundles(markup: &Markup) -> Vec<Bundle> {
    let is_figure = |block: &Block| matches!(block, Block::Figure(_));
    let parts = markup.0.chunk_by(|a, b| !is_figure(a) && !is_figure(b));
    let parts = parts.map(|blocks| bundle(&Markup(without_blank_ends(blocks).to_vec())));
    parts.filter(|bundle| bundle.text.as_deref() != Some("")).collect()
}

/// `markup` as plain text, as HTML too if it is more than lines, and as SVG if it is one figure.
pub fn bundle(markup: &Markup) -> Bundle {
    let (html, svg) = match &markup.0[..] {
        [Block::Figure(figure)] => {
            let svg = figure.svg();
            (Some(image(&svg)), Some(svg))
        }
        blocks if blocks.iter().all(|block| matches!(block, Block::Line(_))) => (None, None),
        _ => (Some(markup.to_html(Styling::Inline)), None),
    };
    Bundle { text: Some(markup.to_text(false).trim_end().to_owned()), html, svg }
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
