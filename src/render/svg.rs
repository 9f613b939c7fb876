//! The frame that every picture shares.

/// A complete SVG document around `shapes`, whose text is centred.
pub(super) fn document((width, height): (usize, usize), title: &str, shapes: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle" fill="#111"><title>{title}</title><rect width="100%" height="100%" fill="#f6f6f6"/>{shapes}</svg>"##
    )
}
