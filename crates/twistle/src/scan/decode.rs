//! Photographs from PNG and JPEG files.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::OnceLock;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use super::photo::{Photo, check_dimensions};
use super::{Scan, Scanner};
use crate::runtime::{Memory, cores, share};
use crate::{ByteSize, Error, ErrorCode};

const MAX_FILE: ByteSize = ByteSize::mib(256);
/// A progressive JPEG's decoder holds two bytes for each that it returns.
const COPIES: u64 = 3;

impl Photo {
    /// Reads a PNG or JPEG file, and turns it upright as its EXIF data says.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        open(path.as_ref(), u64::MAX)
    }

    /// Decodes the bytes of a PNG or JPEG file, and turns it upright as its EXIF data says.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, u64::MAX)
    }
}

impl Scanner {
    /// Decodes files on at most this many threads. The default is one a core.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count.max(1)), ..self }
    }

    /// Refuses a file that cannot be decoded in this much memory. The default is
    /// [a solver's](crate::SolverBuilder::memory).
    pub fn memory(self, cap: ByteSize) -> Self {
        Self { memory: Some(cap), ..self }
    }

    /// Reads the cube in six PNG or JPEG files.
    pub fn files(&self, paths: &[impl AsRef<Path>]) -> Result<Scan, Error> {
        super::scanner::check_count(paths.len())?;
        let cap = self.memory.map_or_else(|| Memory::measure().default_cap(), |cap| cap.as_u64());
        let threads = self.threads.unwrap_or_else(cores).min(paths.len());
        let jobs: Vec<_> = paths.iter().map(|path| (path.as_ref(), OnceLock::new())).collect();
        // A file that is too large for one thread's share of the memory is decoded alone, below.
        share(threads, jobs.iter(), |(path, photo)| {
            if path.is_file()
                && let Ok(opened) = open(path, cap / threads as u64)
            {
                _ = photo.set(opened);
            }
            Ok::<(), Error>(())
        })?;
        let photos = jobs
            .into_iter()
            .map(|(path, photo)| photo.into_inner().map_or_else(|| open(path, cap), Ok));
        self.photos(&photos.collect::<Result<Vec<_>, _>>()?)
    }
}

fn open(path: &Path, memory: u64) -> Result<Photo, Error> {
    let name = path.display().to_string();
    let unreadable = |error| Error::new(ErrorCode::Io, format!("cannot read {name}: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let most = MAX_FILE.as_u64().min(memory / 2);
    let stated = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if stated > most
        || file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most
    {
        let message = format!("{name} is longer than the {} that can be read", ByteSize(most));
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(decode(&bytes, memory).map_err(|error| error.within(&name))?.named(name))
}

fn decode(bytes: &[u8], memory: u64) -> Result<Photo, Error> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut decoder =
        reader.map_err(|error| invalid(error.into()))?.into_decoder().map_err(invalid)?;
    let (width, height) = decoder.dimensions();
    check_dimensions(width.into(), height.into())?;
    let needed = COPIES * decoder.total_bytes() + 2 * bytes.len() as u64;
    if needed > memory {
        let (needed, memory) = (ByteSize(needed), ByteSize(memory));
        let message = format!("decoding takes {needed}, but the memory is capped at {memory}");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let orientation = decoder.orientation().map_err(invalid)?;
    let image = DynamicImage::from_decoder(decoder).map_err(invalid)?.into_rgb8();
    let photo = Photo::from_pixels(width as usize, height as usize, &image)?;
    // Turning is quicker after shrinking.
    let small = RgbImage::from_raw(photo.width as u32, photo.height as u32, photo.pixels);
    let mut small = DynamicImage::from(small.expect("there are three bytes for each pixel"));
    small.apply_orientation(orientation);
    let (width, height) = (small.width() as usize, small.height() as usize);
    Ok(Photo { width, height, pixels: small.into_bytes(), ..photo })
}

fn invalid(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => Error::new(ErrorCode::TooLarge, "the image is too large"),
        ImageError::Unsupported(_) => {
            Error::new(ErrorCode::Syntax, "this is no PNG or JPEG image; convert it to one")
        }
        _ => Error::new(
            ErrorCode::Syntax,
            format!("the image is damaged: {}", error.to_string().trim()),
        ),
    }
}
