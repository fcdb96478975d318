//! [`Sheet`]: numbered scrambles and their pictures, as a page to print.

use crate::draw::{Scene, escaped};
use crate::{Alg, Error, ErrorCode, Puzzle};

const STYLE: &str = "\
body{font-family:system-ui,sans-serif;margin:1.5em auto;max-width:60em;color:#000;background:#fff}\
h1{font-size:1.3em;margin:0 0 .5em}\
table{border-collapse:collapse;width:100%}\
tr{break-inside:avoid}\
td,th{border:1px solid #888;padding:.4em .6em}\
th{width:2em}\
.moves{font:1.15em/1.5 ui-monospace,Menlo,Consolas,monospace}\
.moves span{white-space:nowrap}\
.picture{width:17em;text-align:center}\
svg{width:100%;height:auto;max-height:12em;display:block;print-color-adjust:exact}\
p{font-size:.8em}\
@page{margin:12mm}\
@media print{body{margin:0;max-width:none;font-size:10pt}}";

/// Scrambles with their pictures, as one HTML file that needs no other.
///
/// ```
/// let cube = twistle::Puzzle::cube(3)?;
/// let mut sheet = twistle::Sheet::new("Club night");
/// sheet.add(&cube, &"R U2 F'".parse()?)?;
/// assert_eq!(sheet.to_html().matches("<svg").count(), 1);
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    rows: String,
    count: usize,
}

impl Sheet {
    /// The most scrambles on a sheet.
    pub const MOST_SCRAMBLES: usize = 1000;

    /// Starts an empty sheet.
    pub fn new(title: &str) -> Self {
        Self { title: escaped(title), rows: String::new(), count: 0 }
    }

    /// Adds a row. The errors are moves that cannot be made, and a sheet that is full.
    pub fn add(&mut self, puzzle: &Puzzle, scramble: &Alg) -> Result<(), Error> {
        const MOST_BYTES: usize = 100 << 20;
        if self.count == Self::MOST_SCRAMBLES || self.rows.len() > MOST_BYTES {
            let message =
                format!("a sheet may have at most {} scrambles, and 100 MiB", Self::MOST_SCRAMBLES);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let picture = Scene::builder(&puzzle.solved().play(scramble)?).build()?.to_svg();
        let text = escaped(&scramble.to_string());
        // A Megaminx's scramble is read a line at a time, and each ends with U.
        let ends_line = |word: &str| {
            text.starts_with(['R', 'D'])
                && text[1..].starts_with(['+', '-'])
                && word.starts_with('U')
        };
        let word =
            |word| format!("<span>{word}</span>{}", if ends_line(word) { "<br>" } else { " " });
        let moves: String = text.split(' ').map(word).collect();
        self.count += 1;
        self.rows += &format!(
            "<tr><th>{}</th><td class=\"moves\">{}</td><td class=\"picture\">{picture}</td></tr>\n",
            self.count,
            moves.trim_end()
        );
        Ok(())
    }

    /// Returns the whole file.
    pub fn to_html(&self) -> String {
        let Self { title, rows, .. } = self;
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n<h1>{title}</h1>\n<table>\n{rows}</table>\n\
             <p>Made by twistle, for practice. Only TNoodle may be used at a WCA competition.</p>\n</html>\n"
        )
    }
}
