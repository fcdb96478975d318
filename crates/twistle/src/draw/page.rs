//! Lays a scene out as filled shapes, which is all that SVG and PNG need to know.

use std::f64::consts::TAU;

use super::figure::Figure;
use super::shape::{Shape, Text, arrow, inner_radius, inset, stepped};
use super::terminal::wrap;
use super::{Color, Panel, Scene, Sticker, ink_on};
use crate::puzzle::diagram::{Point, middle};

pub(super) const BODY: Color = Color::hex(0x1B1E24);
/// Can be read on white and on black, since a transparent picture may end up on either.
const NEUTRAL_INK: Color = Color::hex(0x737983);
const MARGIN: f64 = 14.0;
/// Between the pictures of a strip.
const GUTTER: f64 = 22.0;
const FONT_SIZE: f64 = 20.0;
/// In stickers' widths.
const HEADING_SIZE: f64 = 0.36;
const LINE: f64 = 30.0;
/// A strip is no wider than this, unless it is told its columns.
const SCREEN: f64 = 1400.0;
/// A page is no larger than this each way, unless it is told its width.
const LARGEST: f64 = 5000.0;

pub(super) struct Page {
    pub title: String,
    /// The size in the shapes' units.
    pub size: Point,
    pub pixels: [u32; 2],
    pub background: Option<Color>,
    /// From the bottom up.
    pub shapes: Vec<(Shape, Color)>,
}

/// The picture of a state whose shapes are not those of a figure. A sticker is about 1 across.
#[derive(Clone)]
pub(super) struct Art {
    pub size: Point,
    /// From the bottom up.
    pub shapes: Vec<(Shape, Color)>,
}

pub(super) fn compose(scene: &Scene) -> Page {
    let Scene { figure, panels, .. } = scene;
    let is_strip = !panels[0].caption.is_empty();
    // Stickers get smaller as there are more of them.
    let unit = 72.0 * (12.0 / figure.spots.len() as f64).powf(0.25).min(1.0);
    let unit = if is_strip { 0.5 * unit } else { unit };
    let [low, high] =
        panels[0].art.as_ref().map_or_else(|| bounds(figure), |art| [[0.0; 2], art.size]);
    let [width, height] = stepped(high, low, -1.0).map(|it| it * unit);
    let step = [width + GUTTER, height + GUTTER + if is_strip { LINE } else { 0.0 }];
    let fitting =
        panels.len().div_ceil(panels.len().div_ceil(((SCREEN / step[0]) as usize).max(1)));
    let columns = scene.columns.unwrap_or(fitting).min(panels.len());
    let rows = panels.len().div_ceil(columns);
    let grid = [columns as f64 * step[0] - GUTTER, rows as f64 * step[1] - GUTTER];
    let lines = wrap(&scene.caption, (grid[0].max(360.0) / Text::width("m", FONT_SIZE)) as usize);
    let room = lines.iter().map(|line| Text::width(line, FONT_SIZE)).fold(grid[0], f64::max);
    let size = [room, grid[1] + LINE * lines.len() as f64].map(|it| it + 2.0 * MARGIN);

    let ink = scene.background.map_or(NEUTRAL_INK, ink_on);
    let mut pen = Pen { figure, unit, ink, origin: [0.0; 2], shapes: Vec::new() };
    for (index, panel) in panels.iter().enumerate() {
        let left = (size[0] - grid[0]) / 2.0 + (index % columns) as f64 * step[0];
        let top = MARGIN + (index / columns) as f64 * step[1];
        pen.origin = stepped([left, top], low, -unit);
        pen.panel(panel);
        let below = [left + width / 2.0, top + height + 0.6 * LINE];
        pen.write(Text::fitted(&panel.caption, below, 0.9 * FONT_SIZE, step[0] - 4.0), ink);
    }
    for (line, number) in lines.iter().zip(0..) {
        let at = [size[0] / 2.0, MARGIN + grid[1] + (f64::from(number) + 0.75) * LINE];
        pen.write(Text::fitted(line, at, FONT_SIZE, room), ink);
    }
    let natural = (LARGEST / size[0].max(size[1])).min(1.0);
    let scale = scene.width.map_or(natural, |pixels| f64::from(pixels) / size[0]);
    Page {
        title: if scene.caption.is_empty() { &scene.title } else { &scene.caption }.clone(),
        size,
        pixels: size.map(|it| ((it * scale).round() as u32).max(1)),
        background: scene.background,
        shapes: pen.shapes,
    }
}

/// Returns the top left and the bottom right of all that a figure draws.
fn bounds(figure: &Figure) -> [Point; 2] {
    let headings = figure.headings.iter().flat_map(|it| {
        let width = Text::width(&it.text, HEADING_SIZE);
        [[0.0, -0.2], [width, 0.0]].map(|corner| stepped(it.at, corner, 1.0))
    });
    let points = figure.spots.iter().flat_map(|spot| spot.outline.iter().copied()).chain(headings);
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// Draws one picture after another.
struct Pen<'a> {
    figure: &'a Figure,
    /// The width of a sticker on the page.
    unit: f64,
    /// The color of text that is not on a sticker.
    ink: Color,
    /// Where the figure's own origin is on the page.
    origin: Point,
    shapes: Vec<(Shape, Color)>,
}

impl Pen<'_> {
    fn placed(&self, outline: &[Point]) -> Vec<Point> {
        outline.iter().map(|&point| stepped(self.origin, point, self.unit)).collect()
    }

    fn write(&mut self, text: Text, color: Color) {
        self.shapes.extend((!text.text.is_empty()).then_some((Shape::Text(text), color)));
    }

    /// Fills `outline` up to `gap` stickers' widths from its edges.
    fn fill(&mut self, outline: &[Point], gap: f64, color: Color) {
        let shape = match self.figure.is_round {
            true => Shape::Circle(middle(outline), (0.52 - gap) * self.unit),
            false => Shape::Polygon(inset(outline, gap * self.unit), (0.19 - gap) * self.unit),
        };
        self.shapes.push((shape, color));
    }

    fn panel(&mut self, panel: &Panel) {
        if let Some(art) = &panel.art {
            let placed =
                art.shapes.iter().map(|(it, color)| (it.placed(self.origin, self.unit), *color));
            return self.shapes.extend(placed);
        }
        let Figure { plates, spots, headings, .. } = self.figure;
        for plate in plates {
            self.fill(&self.placed(plate), -0.045, BODY);
        }
        for heading in headings {
            let at = stepped(heading.at, [0.5, 0.0], Text::width(&heading.text, HEADING_SIZE));
            let (at, size) = (self.placed(&[at])[0], HEADING_SIZE * self.unit);
            self.write(Text { text: heading.text.clone(), at, size }, self.ink);
        }
        for (spot, sticker) in spots.iter().zip(&panel.stickers) {
            self.sticker(&self.placed(&spot.outline), sticker);
        }
        for ends in &panel.arrows {
            let [from, to] = ends.map(|spot| middle(&self.placed(&spots[spot].outline)));
            self.shapes.push((Shape::Polygon(arrow(from, to, self.unit), 0.02 * self.unit), BODY));
        }
    }

    fn sticker(&mut self, outline: &[Point], sticker: &Sticker) {
        let is_token = self.figure.plates.is_empty();
        if is_token {
            self.fill(outline, 0.035, BODY);
        }
        self.fill(outline, if is_token { 0.07 } else { 0.04 }, sticker.color);
        let (center, radius, ink) = (middle(outline), inner_radius(outline), ink_on(sticker.color));
        if let Some((steps, of)) = sticker.spin {
            let (sin, cos) = (TAU * f64::from(steps) / f64::from(of)).sin_cos();
            let [right, down] = [1, 3].map(|corner| stepped(outline[corner], outline[0], -1.0));
            let turned = |[x, y]: Point| {
                stepped(stepped(center, right, x * cos - y * sin), down, x * sin + y * cos)
            };
            // It keeps to the rim where a label needs the middle.
            let pointer = match sticker.is_labelled {
                true => [[0.0, -0.39], [0.1, -0.25], [0.0, -0.28], [-0.1, -0.25]],
                false => [[0.0, -0.32], [0.2, 0.26], [0.0, 0.12], [-0.2, 0.26]],
            };
            self.shapes.push((Shape::Polygon(pointer.map(turned).into(), 0.03 * self.unit), ink));
        }
        if sticker.is_labelled {
            let size = if sticker.spin.is_some() { 0.72 } else { 0.9 } * radius;
            self.write(Text::fitted(&sticker.label, center, size, 1.5 * size), ink);
        }
    }
}
