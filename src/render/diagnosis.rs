//! The diagnosis of an impossible cube: its net, the broken law and the likely repairs.

use super::{Line, Markup, Net, Style};
use crate::cube::{Diagnosis, facelet_in_words};

/// All that explains a fault, to be shown below its error.
pub fn diagnosis(diagnosis: &Diagnosis) -> Markup {
    let mut markup = Markup::default();
    for note in &diagnosis.notes {
        markup.line(Line::styled(Style::Dim, "note: ").plain(note));
    }
    if let Some(net) = Net::of_diagnosis(diagnosis) {
        markup.line("").figure(net).line("");
    }
    markup.line(Line::styled(Style::Strong, "The law: ").plain(diagnosis.law).plain("."));
    match diagnosis.repairs.len() {
        0 if diagnosis.stickers.is_empty() => &mut markup,
        0 => markup
            .line("No small change mends it. Read each face row by row as it lies on this net."),
        _ if diagnosis.fitting == 1 => markup.line(
            Line::styled(Style::Strong, "One small change fits.")
                .plain(" Check it on the real cube:"),
        ),
        _ => markup.line(Line::styled(Style::Strong, "These are guesses.").plain(format!(
            " {} changes fit, and the colours cannot tell which is true:",
            diagnosis.fitting
        ))),
    };
    for (number, repair) in (1..).zip(&diagnosis.repairs) {
        markup.line(format!("  {number}. {}", repair.description));
        markup.line(Line::from("     ").with(Style::Code, &repair.stickers));
    }
    if let Some(facelet) = diagnosis.telling {
        let facelet = facelet_in_words(facelet, diagnosis.size);
        markup.line(format!("To rule out most, look first at {facelet} on the real cube."));
    }
    markup
}
