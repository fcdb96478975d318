//! Writes a page as SVG.

use std::fmt::{self, Display, Write};

use super::page::Page;
use super::shape::{Shape, curves};

const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

pub(super) fn write(page: &Page) -> String {
    let mut svg = String::new();
    write_to(&mut svg, page).expect("a string takes any text");
    svg
}

fn write_to(svg: &mut String, page: &Page) -> fmt::Result {
    let ([width, height], [right, bottom]) = (page.pixels, page.size.map(Short));
    writeln!(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {right} {bottom}\" role=\"img\" font-family=\"{FONTS}\" \
         font-weight=\"600\" text-anchor=\"middle\">\n<title>{}</title>",
        escaped(&page.title)
    )?;
    if let Some(color) = page.background {
        writeln!(svg, "<rect fill=\"{color}\" width=\"{right}\" height=\"{bottom}\"/>")?;
    }
    for (shape, color) in &page.shapes {
        match shape {
            Shape::Polygon(outline, rounding) => {
                write!(svg, "<path fill=\"{color}\" d=\"")?;
                for (index, curve) in curves(outline, *rounding).enumerate() {
                    let [[ax, ay], [bx, by], [cx, cy]] = curve.map(|point| point.map(Short));
                    let verb = if index == 0 { 'M' } else { 'L' };
                    write!(svg, "{verb}{ax} {ay}Q{bx} {by} {cx} {cy}")?;
                }
                writeln!(svg, "Z\"/>")?;
            }
            &Shape::Circle([x, y], radius) => {
                let [x, y, r] = [x, y, radius].map(Short);
                writeln!(svg, "<circle fill=\"{color}\" cx=\"{x}\" cy=\"{y}\" r=\"{r}\"/>")?;
            }
            Shape::Text(text) => {
                let [x, y, size] = [text.at[0], text.baseline(), text.size].map(Short);
                write!(svg, "<text fill=\"{color}\" x=\"{x}\" y=\"{y}\" font-size=\"{size}\">")?;
                writeln!(svg, "{}</text>", escaped(&text.text))?;
            }
        }
    }
    writeln!(svg, "</svg>")
}

/// A length with no more digits than can be seen.
#[derive(Clone, Copy)]
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

/// Returns `text` as the content of an element.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
