//! Finding the real cube behind an impossible painting, by asking for the colours of its stickers.
//!
//! Several repairs may fit a painting, and its colours cannot tell which is true. Each is a
//! hypothesis, and so is a cube that really is as painted, with a piece twisted or put in wrongly.
//! The next question is the sticker on which they disagree most. The last hypothesis is believed
//! only when the real cube has shown each of its mistakes.

use itertools::Itertools;

use super::{Colour, Painted};
use crate::Result;
use crate::cube::Fault;
use crate::cube::repair::{Candidate, by_hand, candidates, most_telling};

/// The most suspect stickers that are asked about one by one, where no repair fits.
const SUSPECTS: usize = 16;

/// What to do next about an impossible painting.
#[derive(Clone, Debug)]
pub enum Inquiry {
    /// Ask for the colour of the sticker at this facelet, which is described so.
    Ask(usize, String),
    /// The painting had a slip.
    Slip(Finding),
    /// The painting is right, and the real cube must be mended by hand.
    Piece(Finding),
    /// No small change explains it. The finding only has the colours that were seen.
    Unknown(Finding),
}

/// A change to the painting.
#[derive(Clone, Debug)]
pub struct Finding {
    pub description: String,
    pub facelets: Vec<usize>,
    pub cube: Painted,
}

impl Painted {
    /// Whether every piece is there once, so that a real cube could look like this.
    pub fn may_be_real(&self) -> bool {
        self.scan().is_some_and(|scan| scan.colouring().pieces().is_ok())
    }

    /// The next step for this cube and its `fault`, once some colours have been `seen` on the real
    /// one. If the user `is_sure` of the rest, no slip is looked for.
    pub fn inquire(
        &self,
        fault: &Fault,
        seen: &[(usize, Colour)],
        is_sure: bool,
    ) -> Result<Inquiry> {
        let mut known = self.afresh();
        seen.iter().try_for_each(|&(facelet, colour)| known.paint(facelet, Some(colour)))?;
        let is_as_seen = known.colours() == self.colours();
        if let Some(step) = self.among_repairs(self, fault, seen, is_sure && is_as_seen) {
            return Ok(step);
        }
        // No repair of the painting fits what was seen, so start again from that.
        let fault = match is_as_seen {
            true => fault.clone(),
            false => match known.state() {
                Ok(_) => return Ok(Inquiry::Slip(self.slip(known))),
                Err(fault) => fault,
            },
        };
        if let Some(step) =
            (!is_as_seen).then(|| self.among_repairs(&known, &fault, seen, is_sure)).flatten()
        {
            return Ok(step);
        }
        let suspects = Some(known.suspects(&fault)).filter(|suspects| suspects.len() <= SUSPECTS);
        Ok(match suspects.into_iter().flatten().find(|&point| is_unseen(seen, point)) {
            Some(point) => self.ask(point),
            None => Inquiry::Unknown(self.slip(known)),
        })
    }

    /// The next step among the repairs of `base`, whose fault is `fault`, if any fits.
    fn among_repairs(
        &self,
        base: &Self,
        fault: &Fault,
        seen: &[(usize, Colour)],
        is_sure: bool,
    ) -> Option<Inquiry> {
        let (scan, (_, palette)) = (base.scan()?, base.numbered()?);
        let number = |colour| palette.iter().position(|&known| known == colour).map(|n| n as u8);
        let known = seen.iter().map(|&(point, colour)| Some((point, number(colour)?)));
        let known: Vec<_> = known.collect::<Option<_>>()?;
        let painted = |cube: &Candidate| Self {
            pattern: cube
                .colours
                .iter()
                .map(|&number| Some(palette[usize::from(number)]))
                .collect(),
            ..base.afresh()
        };
        let may_be_real = base.may_be_real()
            && known.iter().all(|&(point, colour)| scan.colours[point] == colour);
        let slips = match is_sure && may_be_real {
            true => Vec::new(),
            false => candidates(&scan, fault.error.kind(), &known),
        };
        let mut cubes = slips.iter().map(|cube| (&cube.colours[..], cube.weight)).collect_vec();
        let all: f64 = slips.iter().map(|cube| cube.weight).sum();
        cubes.extend(may_be_real.then_some((&scan.colours[..], all)));
        if let Some(point) = most_telling(&cubes) {
            return Some(self.ask(point));
        }
        if let Some(slip) = slips.first() {
            let changed =
                (0..scan.colours.len()).filter(|&point| slip.colours[point] != scan.colours[point]);
            let (unseen, shown): (Vec<_>, Vec<_>) =
                changed.partition(|&point| is_unseen(seen, point));
            // Several mistakes together fit by chance more easily, so each of their stickers is asked for.
            return Some(
                match unseen
                    .first()
                    .filter(|_| shown.is_empty() || slip.mistakes.len() > 1 && shown.len() < 4)
                {
                    Some(&point) => self.ask(point),
                    None => Inquiry::Slip(self.slip(painted(slip))),
                },
            );
        }
        let mending = may_be_real.then(|| by_hand(&scan))??;
        let words =
            mending.mistakes.iter().map(|&mistake| base.mending_in_words(mistake, scan.shape));
        let description = words.format("; then ").to_string();
        Some(Inquiry::Piece(Finding { description, ..base.slip(painted(&mending)) }))
    }

    fn ask(&self, point: usize) -> Inquiry {
        Inquiry::Ask(point, self.sticker_in_words(point))
    }

    fn slip(&self, cube: Self) -> Finding {
        let facelets = self
            .colours()
            .iter()
            .zip(cube.colours())
            .positions(|(own, real)| own != real)
            .collect_vec();
        Finding { description: self.slip_in_words(&cube, &facelets), facelets, cube }
    }
}

fn is_unseen(seen: &[(usize, Colour)], point: usize) -> bool {
    seen.iter().all(|&(facelet, _)| facelet != point)
}
