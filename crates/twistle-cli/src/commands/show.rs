//! `twistle show`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ColorChoice;
use serde::Serialize;
use serde_json::json;
use twistle::draw::{Color, Labels, Scene, View};
use twistle::{Alg, ByteSize, State};

use crate::args::{Common, named};
use crate::batch::{Answer, Batch, Files};
use crate::error::{CommandError, Status};
use crate::paths;
use crate::reading::{self, PuzzleName, StateReading};

const OUTPUT_HELP: &str = "Write FILE.svg or FILE.png, and FILE-2, FILE-3 and so on for further \
                           items; {} stands for the item's number, and - is SVG on standard output";

#[derive(clap::Args)]
#[command(mut_arg("output", |it| it.help(OUTPUT_HELP)), mut_arg("resume", |it| it.hide(true)))]
pub struct Args {
    /// A scramble, a state in any format, or `solved`
    #[arg(value_name = "STATE")]
    words: Vec<String>,
    #[command(flatten)]
    puzzle: PuzzleName,
    #[command(flatten)]
    reading: StateReading,
    /// Draw a strip, with one more picture after each of these moves
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    steps: Option<String>,
    /// Use colors in the terminal, or else letters
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    files: Files,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The picture")]
struct Style {
    /// From where a cube is seen
    #[arg(long, default_value = "net", value_parser = named::<View>())]
    view: View,
    /// Color only these stickers, wherever they have gone: cross, f2l, ll, oll, coll, corners,
    /// edges, a list as for --grey, or a sticker string with ? for the others
    #[arg(long, value_name = "STICKERS")]
    mask: Option<String>,
    /// Grey these places of the picture, such as U5,F1..3,D
    #[arg(long, alias = "gray", value_name = "PLACES")]
    grey: Option<String>,
    /// Change the colors of faces or labels; for yellow on top, U=yellow,D=white,R=orange,L=red
    #[arg(long, value_name = "NAME=COLOR", value_delimiter = ',', value_parser = parse_paint)]
    scheme: Vec<(String, Color)>,
    /// What to write on the stickers
    #[arg(long, default_value = "auto", value_parser = named::<Labels>())]
    labels: Labels,
    /// In the top view, point from each piece to its home (SVG and PNG)
    #[arg(long)]
    arrows: bool,
    /// Write this below the picture
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// The pictures in each row of a strip [default: as many as fit]
    #[arg(long, value_name = "N", requires = "steps")]
    columns: Option<usize>,
    /// The width of SVG or PNG
    #[arg(long, value_name = "PIXELS", requires = "output")]
    width: Option<u32>,
    /// The background of SVG or PNG [default: transparent]
    #[arg(long, value_name = "COLOR", requires = "output")]
    background: Option<Color>,
}

/// Where pictures go.
enum Medium {
    Terminal { is_colored: bool },
    SvgText,
    File { pattern: PathBuf, is_png: bool },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Shown {
    Picture(String),
    #[serde(rename = "picture")]
    Colored(String),
    File(String),
}

impl Answer for Shown {
    fn plain(&self) -> String {
        let (Self::Picture(text) | Self::Colored(text) | Self::File(text)) = self;
        text.clone()
    }

    fn friendly(&self) -> String {
        match self {
            Self::Picture(text) | Self::Colored(text) => text.clone(),
            Self::File(path) => format!("Wrote {path}"),
        }
    }

    fn is_colored(&self) -> bool {
        matches!(self, Self::Colored(_))
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let (puzzle, medium) = (args.puzzle.open(common)?, Medium::of(args, common)?);
    let (reading, style) = (args.reading.clone(), args.style.clone());
    let steps = args.steps.as_ref().map(|text| {
        let alg = reading.moves.alg(&puzzle, text)?;
        Ok(puzzle.transform(&alg).map(|_| alg)?)
    });
    let steps = steps.transpose().map_err(|error: CommandError| error.within("--steps"))?;
    // A wrong setting is one error, and not one for each item.
    let memory = common.memory;
    style.scene(&puzzle.solved(), steps.as_ref(), memory)?;
    let (input, column) = (args.files.input.clone(), args.files.column.clone());
    let files = Files { input, column, ..Files::default() };
    let batch =
        Batch::read(args.puzzle.states(&puzzle, &reading), &args.words, &files, common, json!({}))?;
    let items = AtomicUsize::new(0);
    batch.with_headings(matches!(medium, Medium::Terminal { .. })).run(1, move |puzzle, text| {
        let number = items.fetch_add(1, Ordering::Relaxed) + 1;
        let scene = style.scene(&reading.state(puzzle, text)?, steps.as_ref(), memory)?;
        reading::tell(scene.notes());
        medium.show(&scene, number)
    })
}

impl Style {
    fn scene(
        &self,
        state: &State,
        steps: Option<&Alg>,
        memory: Option<ByteSize>,
    ) -> Result<Scene, CommandError> {
        let mut scene =
            Scene::builder(state).arrows(self.arrows).view(self.view).labels(self.labels);
        for (name, color) in &self.scheme {
            scene = scene.color(name, *color);
        }
        if let Some(stickers) = &self.mask {
            scene = scene.mask(stickers);
        }
        if let Some(places) = &self.grey {
            scene = scene.grey(places);
        }
        if let Some(text) = &self.caption {
            scene = scene.caption(text);
        }
        if let Some(moves) = steps {
            scene = scene.steps(moves);
        }
        if let Some(columns) = self.columns {
            scene = scene.columns(columns);
        }
        if let Some(pixels) = self.width {
            scene = scene.width(pixels);
        }
        if let Some(color) = self.background {
            scene = scene.background(color);
        }
        if let Some(cap) = memory {
            scene = scene.memory(cap);
        }
        Ok(scene.build()?)
    }
}

impl Medium {
    fn of(args: &Args, common: &Common) -> Result<Self, CommandError> {
        if args.files.keep_columns {
            return Err(CommandError::usage("show draws pictures, and has no --keep-columns"));
        }
        if args.files.resume {
            return Err(CommandError::usage(
                "show has no --resume, since each picture is its own file",
            ));
        }
        let Some(path) = &args.files.output else {
            let is_colored = match args.color {
                ColorChoice::Auto => !common.json && terminal_takes_color(),
                choice => choice == ColorChoice::Always,
            };
            return Ok(Self::Terminal { is_colored });
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            _ if path == Path::new("-") => Ok(Self::SvgText),
            Some(it @ ("svg" | "png")) => {
                Ok(Self::File { pattern: path.clone(), is_png: it == "png" })
            }
            _ => Err(CommandError::usage(format!("{} must end in .svg or .png", path.display()))),
        }
    }

    fn show(&self, scene: &Scene, number: usize) -> Result<Shown, CommandError> {
        Ok(match self {
            Self::Terminal { is_colored: true } => Shown::Colored(scene.to_ansi()),
            Self::Terminal { .. } => Shown::Picture(scene.to_text()),
            Self::SvgText => Shown::Picture(scene.to_svg().trim_end().into()),
            Self::File { pattern, is_png } => {
                let bytes = if *is_png { scene.to_png()? } else { scene.to_svg().into_bytes() };
                let path = numbered(pattern, number);
                paths::write(&path, bytes)?;
                Shown::File(path.display().to_string())
            }
        })
    }
}

fn terminal_takes_color() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

/// Returns the file for an item's picture. The first keeps the name, since it may be the only one.
fn numbered(pattern: &Path, number: usize) -> PathBuf {
    match pattern.to_str() {
        Some(name) if name.contains("{}") => name.replace("{}", &number.to_string()).into(),
        _ if number == 1 => pattern.into(),
        _ => {
            let mut name = pattern.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}."));
            name.push(pattern.extension().unwrap_or_default());
            pattern.with_file_name(name)
        }
    }
}

fn parse_paint(text: &str) -> Result<(String, Color), String> {
    let (name, color) = text.split_once('=').ok_or("write a face or label, = and a color")?;
    Ok((name.trim().into(), color.trim().parse().map_err(|error| format!("{error}"))?))
}
