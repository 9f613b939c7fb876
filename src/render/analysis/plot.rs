//! An outcome's means at each length of cross, with their intervals, as PNG and as SVG.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::register_font;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::wording::{scale, title};
use crate::diagnostic::{counted, grouped};
use crate::timer::{Mean, Model, Outcome};
use crate::{Error, Result};

/// One plot, in units that are pixels of the SVG.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 370.0;
/// The edges of the area within the axes.
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 72.0;
const BOTTOM: f64 = HEIGHT - 76.0;

/// A mean of fewer solves is drawn pale, and its interval does not stretch the axis.
const FEW: usize = 10;

const INK: RGBColor = RGBColor(28, 35, 48);
const GREY: RGBColor = RGBColor(92, 102, 118);
const GRID: RGBColor = RGBColor(226, 230, 236);
const STRONG: RGBColor = RGBColor(23, 104, 205);
const PALE: RGBColor = RGBColor(158, 187, 224);

const FONT: &str = "sans-serif";

type Drawn<B> = DrawResult<(), B>;
type DrawResult<T, B> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::internal(format!("the plot cannot be drawn: {cause}"))
}

/// The font is part of the program, so the labels need none on the machine.
fn load_font() -> Result<()> {
    register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).map_err(|_| failed("no font"))
}

/// The plot as an `<svg>` element.
pub fn svg(model: &Model) -> Result<String> {
    load_font()?;
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH as u32, HEIGHT as u32)).into_drawing_area();
    Canvas { area: &area, zoom: 1.0 }.plot(model).and_then(|()| area.present()).map_err(failed)?;
    drop(area);
    Ok(svg)
}

/// The plots of all the models in one picture, two in a row.
pub fn png(models: &[Model]) -> Result<Vec<u8>> {
    load_font()?;
    let (columns, rows) = (models.len().clamp(1, 2), models.len().div_ceil(2).max(1));
    let zoom = if columns == 1 { 2.0 } else { 1.5 };
    let size = ((WIDTH * zoom) as u32 * columns as u32, (HEIGHT * zoom) as u32 * rows as u32);
    let mut pixels = vec![u8::MAX; 3 * (size.0 * size.1) as usize];
    let whole = BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area();
    if models.is_empty() {
        let (canvas, middle) = (Canvas { area: &whole, zoom }, (WIDTH / 2.0, HEIGHT / 2.0));
        canvas
            .text("No finished solves to plot", middle, 20.0, GREY, HPos::Center)
            .map_err(failed)?;
    }
    for (area, model) in whole.split_evenly((rows, columns)).iter().zip(models) {
        Canvas { area, zoom }.plot(model).map_err(failed)?;
    }
    drop(whole);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .map_err(failed)?;
    Ok(file)
}

/// The values at the bottom and the top of the axis.
fn range(model: &Model) -> (f64, f64) {
    if model.outcome == Outcome::CrossOptimal {
        return (0.0, 1.0);
    }
    let solid = model.by_length.iter().map(|mean| mean.solves).max().unwrap_or(0).min(FEW);
    let reach = |mean: &Mean| {
        let interval = mean.interval.filter(|_| mean.solves >= solid);
        <[f64; 2]>::from(interval.unwrap_or((mean.mean, mean.mean)))
    };
    let ends = || model.by_length.iter().flat_map(reach);
    let (low, high) = (ends().fold(f64::MAX, f64::min), ends().fold(0.0, f64::max));
    let margin = (0.15 * (high - low)).max(0.05);
    ((low - margin).max(0.0), high + margin)
}

struct Canvas<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    /// Pixels to a unit.
    zoom: f64,
}

impl<B: DrawingBackend> Canvas<'_, B> {
    fn pixel(&self, (x, y): (f64, f64)) -> (i32, i32) {
        ((x * self.zoom).round() as i32, (y * self.zoom).round() as i32)
    }

    fn text(&self, text: &str, at: (f64, f64), size: f64, ink: RGBColor, side: HPos) -> Drawn<B> {
        let style = (FONT, size * self.zoom).into_font().color(&ink);
        self.area.draw_text(text, &style.pos(Pos::new(side, VPos::Center)), self.pixel(at))
    }

    fn block(&self, corner: (f64, f64), opposite: (f64, f64), ink: RGBColor) -> Drawn<B> {
        self.area.draw(&Rectangle::new([self.pixel(corner), self.pixel(opposite)], ink.filled()))
    }

    fn plot(&self, model: &Model) -> Drawn<B> {
        let (factor, decimals) = scale(model.outcome);
        let is_share = model.outcome == Outcome::CrossOptimal;
        let (what, unit) = if is_share { ("Share", "%") } else { ("Mean seconds", "") };
        let about = format!("{what} with 95% intervals, {}", counted(model.solves, "solve"));
        self.text(title(model.outcome), (20.0, 22.0), 22.0, INK, HPos::Left)?;
        self.text(&about, (20.0, 45.0), 15.0, GREY, HPos::Left)?;
        let caption = "Moves in the shortest cross (and solves)";
        self.text(caption, ((LEFT + RIGHT) / 2.0, HEIGHT - 18.0), 15.0, GREY, HPos::Center)?;

        let (low, high) = range(model);
        let y =
            |value: f64| BOTTOM - (value.clamp(low, high) - low) / (high - low) * (BOTTOM - TOP);
        let ticks = RangedCoordf64::from(low * factor..high * factor).key_points(7);
        let step = if let [first, second, ..] = ticks[..] { second - first } else { 1.0 };
        let digits = (-(1.01 * step).log10()).ceil().max(0.0) as usize;
        for tick in ticks {
            let (label, y) = (format!("{tick:.digits$}{unit}"), y(tick / factor));
            self.block((LEFT, y), (RIGHT, y + 1.0), GRID)?;
            self.text(&label, (LEFT - 8.0, y), 15.0, GREY, HPos::Right)?;
        }
        self.block((LEFT, BOTTOM), (RIGHT, BOTTOM + 1.0), GREY)?;

        let first = model.by_length.first().map_or(0, |mean| mean.length);
        let last = model.by_length.last().map_or(0, |mean| mean.length);
        let column = (RIGHT - LEFT) / (last - first + 1) as f64;
        let x = |length: usize| LEFT + ((length - first) as f64 + 0.4) * column;
        for length in first..=last {
            self.text(&length.to_string(), (x(length), BOTTOM + 16.0), 17.0, INK, HPos::Center)?;
        }
        for mean in &model.by_length {
            let (x, ink) = (x(mean.length), if mean.solves < FEW { PALE } else { STRONG });
            let solves = format!("({})", grouped(mean.solves));
            self.text(&solves, (x, BOTTOM + 35.0), 13.0, GREY, HPos::Center)?;
            if let Some((from, to)) = mean.interval {
                self.block((x - 1.0, y(to)), (x + 1.0, y(from)), ink)?;
                // An end that is off the axis has no cap.
                for end in [from, to].into_iter().filter(|end| (low..=high).contains(end)) {
                    self.block((x - 5.0, y(end) - 1.0), (x + 5.0, y(end) + 1.0), ink)?;
                }
            }
            let radius = (4.5 * self.zoom) as i32;
            self.area.draw(&Circle::new(self.pixel((x, y(mean.mean))), radius, ink.filled()))?;
            let value = format!("{:.decimals$}{unit}", factor * mean.mean);
            self.text(&value, (x + 9.0, y(mean.mean).min(BOTTOM - 8.0)), 14.0, INK, HPos::Left)?;
        }
        Ok(())
    }
}
