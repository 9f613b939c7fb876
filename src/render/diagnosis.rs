//! The diagnosis of an impossible cube: its net, the broken law and the likely repairs.

use super::{Line, Markup, Net, Style};
use crate::cube::Diagnosis;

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
        1 => markup.line(Line::styled(Style::Strong, "The likely repair:")),
        _ => markup.line(Line::styled(Style::Strong, "Repairs, the likeliest first:")),
    };
    for (number, repair) in (1..).zip(&diagnosis.repairs) {
        markup.line(format!("  {number}. {}", repair.description));
        markup.line(Line::from("     ").with(Style::Code, &repair.stickers));
    }
    markup
}
