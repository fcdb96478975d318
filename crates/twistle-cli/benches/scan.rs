//! Times a scan of six photographs, and finding a face in one camera frame.

mod harness;
#[allow(dead_code, clippy::unwrap_used, reason = "it is the renderer of the library's tests")]
#[path = "../../twistle/tests/library/scan/render.rs"]
mod render;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Parser;
use harness::{Program, Result};
use render::{Camera, Picture, Random, Scene, Style};
use twistle::scan::Photo;
use twistle::{Format, Puzzle};

const FRAMES: usize = 60;

/// Times `twistle scan` on rendered JPEG files, and `Photo::find_face` on rendered frames.
#[derive(Parser)]
struct Args {
    /// Also scan each folder in this one, which holds six photographs. Give an absolute path
    #[arg(long)]
    photos: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let scratch = tempfile::tempdir()?;
    println!("Six JPEG files, from the start of the command to its end");
    for (size, dimensions) in [(3, [1280, 720]), (7, [1280, 720]), (3, [4032, 3024])] {
        let mut files = Vec::new();
        for (at, picture) in pictures(size, Camera::Phone, dimensions, 0)?.iter().enumerate() {
            files.push(scratch.path().join(format!("{at}.jpg")));
            let (width, height) = (picture.width as u32, picture.height as u32);
            image::save_buffer(&files[at], &picture.rgb, width, height, image::ColorType::Rgb8)?;
        }
        let name = format!("{size}x{size}x{size}, {} by {}", dimensions[0], dimensions[1]);
        scan(&name, &files, scratch.path())?;
    }
    for folder in args.photos.map(sorted_entries).transpose()?.unwrap_or_default() {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        scan(&name, &sorted_entries(folder)?, scratch.path())?;
    }
    println!("One webcam frame of 640 by 480, on one thread; 15 frames a second allow 67 ms");
    for size in [3, 7] {
        let mut frames = Vec::new();
        for seed in 0..FRAMES / 6 {
            frames.extend(pictures(size, Camera::Webcam, [640, 480], seed)?);
        }
        find_faces(&format!("{size}x{size}x{size}"), &frames)?;
    }
    let mut random = Random(1);
    let room = |_| scene(3, Camera::Webcam, [640, 480], 0, &mut random).picture(None, &mut random);
    find_faces("no cube", &Vec::from_iter((0..FRAMES).map(room)))
}

fn sorted_entries(folder: PathBuf) -> Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn scene(
    size: usize,
    camera: Camera,
    dimensions: [usize; 2],
    seed: usize,
    random: &mut Random,
) -> Scene {
    let mut scene =
        Scene::new(size, [Style::BlackBody, Style::Stickerless][seed % 2], camera, random);
    scene.dimensions = dimensions;
    scene
}

/// Renders the six faces of a scrambled cube.
fn pictures(
    size: usize,
    camera: Camera,
    dimensions: [usize; 2],
    seed: usize,
) -> Result<Vec<Picture>> {
    let moves = if size > 5 { "(R 2U F' 3R D 2B L' 3U)7" } else { "(R U F' D2 L B)7" };
    let facelets = Puzzle::cube(size)?.parse_state(moves)?.write(Format::Facelets)?.into_value();
    let mut random = Random(seed as u64);
    let scene = scene(size, camera, dimensions, seed, &mut random);
    let faces = facelets.as_bytes().chunks(size * size);
    Ok(faces.map(|face| scene.picture(Some(face), &mut random)).collect())
}

/// Prints the median of five runs.
fn scan(name: &str, files: &[PathBuf], cache: &Path) -> Result<()> {
    let run = |_| Program::start(harness::twistle(cache).arg("scan").args(files))?.finish();
    let mut runs = (0..5).map(run).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    println!("  {name:32}{:6.0} ms", 1e3 * runs[2].seconds);
    Ok(())
}

fn find_faces(name: &str, frames: &[Picture]) -> Result<()> {
    let (mut times, mut found) = (Vec::new(), 0);
    for frame in frames {
        let start = Instant::now();
        let face = Photo::from_pixels(frame.width, frame.height, &frame.rgb)?.find_face(None);
        times.push(1e3 * start.elapsed().as_secs_f64());
        found += usize::from(face.is_some());
    }
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[FRAMES / 2], times[FRAMES - 1]);
    println!(
        "  {name:10}median {median:.1} ms, slowest {slowest:.1} ms, a face in {found} of {FRAMES}"
    );
    Ok(())
}
