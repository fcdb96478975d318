//! `twistle scan`: a cube from photographs or color readings.

use std::path::PathBuf;

use twistle::scan::{Scan, Scanner, parse_readings};

use crate::args::Common;
use crate::error::{CommandError, Status};
use crate::{console, paths};

/// Far more than the readings of the largest cube take.
const MAX_READINGS: usize = 1 << 20;
const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

#[derive(clap::Args)]
pub struct Args {
    /// Six photographs as PNG or JPEG, one of each face
    #[arg(value_name = "IMAGE", required_unless_present = "rgb", conflicts_with = "rgb")]
    pub images: Vec<PathBuf>,
    /// Read the red, green and blue of each sticker from JSON: a list of triples, or an object
    /// keyed from "1". A dash is standard input
    #[arg(long, value_name = "FILE")]
    pub rgb: Option<PathBuf>,
    /// The faces come in this order, such as ULFRBD, upright as in the net [default: any order,
    /// turned any way]
    #[arg(long, value_name = "FACES")]
    pub face_order: Option<String>,
    /// Take --face-order as what is expected, and fit faces that come otherwise
    #[arg(long, requires = "face_order")]
    pub refit: bool,
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let mut scanner = Scanner::new().refit(args.refit);
    if let Some(faces) = &args.face_order {
        scanner = scanner.face_order(faces)?;
    }
    if let Some(threads) = common.threads {
        scanner = scanner.threads(threads.get());
    }
    if let Some(cap) = common.memory {
        scanner = scanner.memory(cap);
    }
    let scan = match &args.rgb {
        None => scanner.files(&args.images)?,
        Some(path) => {
            let path = Some(path.as_path()).filter(|path| path.as_os_str() != "-");
            scanner.readings(&parse_readings(&paths::read(path, "the readings", MAX_READINGS)?)?)?
        }
    };
    if common.json {
        console::print(&format!("{}\n", serde_json::json!(scan)))?;
    } else {
        console::print(&format!("{}\n", scan.facelets()))?;
        tell_notes(args, &scan);
    }
    Ok(Status::ANSWERED)
}

/// Tells what the state alone does not.
fn tell_notes(args: &Args, scan: &Scan) {
    let facelets = scan.facelets();
    let area = facelets.len() / 6;
    if args.face_order.is_none() || args.refit {
        let name = |at: usize| match args.images.get(at) {
            Some(path) => path.display().to_string(),
            None => format!("face {}", at + 1),
        };
        let [top, front] = [0, 2].map(|face| match area % 2 {
            1 => format!("the {} center", scan.colors[face]),
            _ => name(scan.faces.iter().take_while(|it| it.face != FACES[face]).count()),
        });
        console::tell(&format!("note: hold the cube with {top} on top and {front} in front"));
    }
    if !scan.doubts.is_empty() {
        let describe = |&at: &usize| {
            let color = FACES.iter().take_while(|&&face| face != &facelets[at..=at]).count();
            format!("{}{} ({})", FACES[at / area], at % area + 1, scan.colors[color])
        };
        let stickers: Vec<String> = scan.doubts.iter().map(describe).collect();
        console::tell(&format!("note: check the stickers in doubt: {}", stickers.join(", ")));
    }
    if !scan.alternatives.is_empty() {
        let ways = scan.alternatives.len() + 1;
        console::tell(&format!(
            "note: the faces fit together as {ways} different cubes, which --json lists; \
             --face-order says how they lie"
        ));
    }
}
