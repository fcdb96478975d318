//! Writes a scene as lines of text, with or without color.

use std::iter::repeat_n;

use super::figure::{Figure, Spot};
use super::{Color, Scene, Sticker, ink_on};

/// The columns that a terminal is taken to have.
const SCREEN: usize = 80;
/// Between pictures that stand side by side.
const GUTTER: usize = 4;

/// Text that starts in a column and takes `width` of them, not counting escape codes.
struct Run {
    column: usize,
    width: usize,
    text: String,
}

/// A picture, or a part of one, as lines.
type Block = Vec<Vec<Run>>;

pub(super) fn write(scene: &Scene, is_colored: bool) -> String {
    let Scene { figure, panels, .. } = scene;
    let is_tokens = figure.plates.is_empty();
    let symbol = |sticker: &Sticker| symbol(sticker, is_tokens, is_colored);
    let stickers = panels.iter().flat_map(|panel| &panel.stickers);
    let widest = stickers.map(|sticker| symbol(sticker).chars().count()).max().unwrap_or(0);
    // In color a sticker is two columns at least, which is square, and a token has a margin.
    let width = match (is_colored, is_tokens && widest > 0) {
        (false, _) => widest,
        (true, false) => widest.max(2),
        (true, true) => widest + 2,
    };
    let cells = cells(figure, width + 1);
    let parts = figure.spots.iter().map(|spot| spot.part + 1).max().unwrap_or(1);
    let mut blocks = Vec::new();
    for panel in panels {
        let first = blocks.len();
        blocks.resize_with(first + parts, Block::new);
        for ((spot, &[column, line]), it) in figure.spots.iter().zip(&cells).zip(&panel.stickers) {
            let (symbol, color) = (symbol(it), it.color);
            let text = match is_colored {
                true => paint(&symbol, color, width),
                false if is_tokens => format!("{symbol:>width$}"),
                false => format!("{symbol:width$}"),
            };
            put(&mut blocks[first + spot.part], line, Run { column, width, text });
        }
        for heading in &figure.headings {
            put(&mut blocks[first], heading.line as usize, plain(&heading.text));
        }
        for (block, caption) in blocks[first..].iter_mut().zip([panel.caption.as_str(), ""]) {
            if !panel.caption.is_empty() {
                block.insert(0, vec![plain(caption)]);
            }
        }
    }
    let mut lines = flow(blocks, scene.columns.map(|columns| columns.saturating_mul(parts)));
    if !scene.caption.is_empty() {
        lines.push(String::new());
        lines.extend(wrap(&scene.caption, SCREEN));
    }
    lines.join("\n")
}

/// Returns what is written for a sticker, which is nothing if its color says it all.
fn symbol(sticker: &Sticker, is_token: bool, is_colored: bool) -> String {
    let label = if is_colored && !sticker.is_labelled { "" } else { &sticker.label };
    match sticker.spin {
        Some((steps, _)) if !is_token => format!("{label}{}", ['^', '>', 'v', '<'][steps as usize]),
        Some((steps @ 1.., _)) => format!("{label}:{steps}"),
        _ => label.into(),
    }
}

fn paint(symbol: &str, color: Color, width: usize) -> String {
    let (ink, color) = (nearest(ink_on(color)), nearest(color));
    match symbol {
        // The block leaves a dark line above, which shows white on a white terminal too.
        "" => format!("\x1B[38;5;{color};48;5;236m{symbol:▇<width$}\x1B[0m"),
        _ => format!("\x1B[38;5;{ink};48;5;{color}m{symbol:^width$}\x1B[0m"),
    }
}

fn plain(text: &str) -> Run {
    Run { column: 0, width: text.chars().count(), text: text.into() }
}

fn put(block: &mut Block, line: usize, run: Run) {
    block.resize_with(block.len().max(line + 1), Vec::new);
    block[line].push(run);
}

/// Returns the column and the line of each spot, spread until each has `pitch` columns to itself.
fn cells(figure: &Figure, pitch: usize) -> Vec<[usize; 2]> {
    let mut low = [[f64::MAX; 2]; 2];
    let headings = figure.headings.iter().map(|heading| (0, [0.0, heading.line]));
    for (part, [x, y]) in figure.spots.iter().map(|it| (it.part, it.cell)).chain(headings) {
        low[part] = [low[part][0].min(x), low[part][1].min(y)];
    }
    // A line is twice as high as a column is wide. That matters to a ring, but not to a grid.
    let is_grid = figure.spots.iter().all(|spot| spot.cell[1].fract() == 0.0);
    let tall = if is_grid { 1.0 } else { (pitch as f64 / 2.0).clamp(1.0, 2.0).floor() };
    let spread = |scale: f64| {
        let cell = |spot: &Spot| {
            let [x, y] = [0, 1].map(|axis| scale * (spot.cell[axis] - low[spot.part][axis]));
            [x * pitch as f64, y * tall].map(|it| it.round() as usize)
        };
        figure.spots.iter().map(cell).collect::<Vec<_>>()
    };
    let is_clear = |cells: &Vec<[usize; 2]>| {
        let parts = figure.spots.iter().map(|spot| spot.part);
        let mut sorted: Vec<_> = parts.zip(cells).map(|(part, &[x, y])| ([part, y], x)).collect();
        sorted.sort_unstable();
        sorted.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[1].1 - pair[0].1 >= pitch)
    };
    let mut tries = (10..40).map(|tenths| spread(f64::from(tenths) / 10.0));
    tries.find(is_clear).expect("no two spots are in one place")
}

/// Sets blocks side by side, in rows of `columns` or of as many as fit the screen.
fn flow(mut blocks: Vec<Block>, columns: Option<usize>) -> Vec<String> {
    let ends = blocks.iter().flatten().flatten().map(|run| run.column + run.width);
    let step = ends.max().unwrap_or(0) + GUTTER;
    let mut lines = Vec::new();
    for row in blocks.chunks_mut(columns.unwrap_or(((SCREEN + GUTTER) / step).max(1))) {
        lines.extend((!lines.is_empty()).then(String::new));
        for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let (mut text, mut reached) = (String::new(), 0);
            for (index, block) in row.iter_mut().enumerate() {
                let Some(runs) = block.get_mut(line) else { continue };
                runs.sort_by_cached_key(|run| run.column);
                for run in runs {
                    text.extend(repeat_n(' ', index * step + run.column - reached));
                    text += &run.text;
                    reached = index * step + run.column + run.width;
                }
            }
            lines.push(text.trim_end().into());
        }
    }
    lines
}

/// Returns the nearest of a terminal's 240 fixed colors: a cube of 6 levels, then 24 greys.
fn nearest(Color(wanted): Color) -> u8 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let step = |part: u8| (0..6).min_by_key(|&step| level(step).abs_diff(part)).unwrap_or(0);
    let steps = wanted.map(step);
    let grey =
        ((wanted.map(u32::from).iter().sum::<u32>() / 3).saturating_sub(3) / 10).min(23) as u8;
    let error = |color: [u8; 3]| -> u32 {
        std::iter::zip(color, wanted).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    match error(steps.map(level)) <= error([8 + 10 * grey; 3]) {
        true => 16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        false => 232 + grey,
    }
}

/// Breaks `text` into lines of at most `width` characters, between words where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < width => {
                    line.extend([' '].iter().chain(piece));
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
