//! Pictures of states, for a terminal or as SVG or PNG.
//!
//! ```
//! use twistle::Puzzle;
//! use twistle::draw::{Scene, View};
//!
//! let cube = Puzzle::cube(3)?;
//! let sune = cube.parse_state("R U2 R' U' R U' R'")?;
//! let scene = Scene::builder(&sune).view(View::Top).mask("oll").build()?;
//! assert_eq!(scene.to_text(), "  U . .\n. . U . U\n. U U U .\n. U U . .\n  . . U");
//! assert!(scene.to_svg().starts_with("<svg"));
//! # Ok::<(), twistle::Error>(())
//! ```

mod builder;
mod clock;
mod cube;
mod figure;
mod memory;
mod page;
#[cfg(feature = "png")]
mod png;
mod select;
mod shape;
mod solid;
mod square1;
mod surface;
mod svg;
mod terminal;

use std::fmt;

use crate::names::named;
pub use crate::puzzle::color::Color;
use crate::{Note, State};
pub use builder::SceneBuilder;
use figure::Figure;
pub use solid::{Solid, SolidFace, SolidSticker, SolidTurn};
pub(crate) use svg::escaped;

/// From where a cube is seen. Any other puzzle has only its net.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// Every sticker, laid flat.
    #[default]
    Net,
    /// The faces U, F and R, in perspective.
    ThreeFaces,
    /// The U face and the stickers around it, as algorithm sheets show a last layer.
    Top,
}

named!(View, "view", {
    Net = "net": "Every sticker, laid flat",
    ThreeFaces = "3d" | "three-faces": "The faces U, F and R",
    Top = "top": "The U face and the stickers around it, as on algorithm sheets",
});

/// What is written on the stickers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Labels {
    /// Only what colors cannot show, such as the numbers of Magic Squares.
    #[default]
    Auto,
    /// The face that a color belongs on, or a piece's label.
    Letters,
    /// The name of each place, as [`SceneBuilder::grey`] reads it.
    Places,
}

named!(Labels, "kind of label", {
    Auto = "auto": "Only what colors cannot show",
    Letters = "letters": "The face that a color belongs on, or a piece's label",
    Places = "places": "The names that --grey reads",
});

/// A state, or a strip of states, ready to be written in any format.
///
/// The look of pictures may be improved in any release, so do not compare their bytes.
#[derive(Clone)]
pub struct Scene {
    /// The puzzle's name.
    title: String,
    caption: String,
    figure: Figure,
    panels: Vec<Panel>,
    columns: Option<usize>,
    width: Option<u32>,
    background: Option<Color>,
    notes: Vec<Note>,
    #[cfg(feature = "png")]
    budget: memory::Budget,
}

/// One state in a scene.
#[derive(Clone)]
struct Panel {
    caption: String,
    /// One for each spot of the figure.
    stickers: Vec<Sticker>,
    /// From one spot to another.
    arrows: Vec<[usize; 2]>,
    /// What SVG and PNG show in place of the figure.
    art: Option<page::Art>,
}

#[derive(Clone)]
struct Sticker {
    color: Color,
    /// What stands for it where there is no color.
    label: String,
    /// Whether the label is shown beside the color too.
    is_labelled: bool,
    /// If its piece has no other sticker to show a twist: its steps clockwise from upright, and
    /// the steps in a whole turn.
    spin: Option<(u8, u8)>,
}

impl Scene {
    /// Returns the plain picture of a state: its net, in the colors in which it was typed, or
    /// else in the puzzle's own.
    pub fn new(state: &State) -> Self {
        let scene = Self::builder(state).build_with(|_| Ok(()));
        scene.expect("every state can be drawn with the defaults")
    }

    /// Starts a picture with settings of your own.
    pub fn builder(state: &State) -> SceneBuilder {
        SceneBuilder::new(state)
    }

    /// Returns the notes on this picture. Usually there are none.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Returns lines of plain text with a letter or label for each sticker, and `.` for a grey
    /// one. The last line has no line break.
    pub fn to_text(&self) -> String {
        terminal::write(self, false)
    }

    /// Returns lines as [`Scene::to_text`] does, colored for a terminal with 256 colors.
    pub fn to_ansi(&self) -> String {
        terminal::write(self, true)
    }

    /// Returns an SVG element, which is also a whole file. It has no scripts, styles or ids, so
    /// any number of them can stand in one page.
    pub fn to_svg(&self) -> String {
        svg::write(&page::compose(self))
    }

    /// Returns a PNG file, or an error if the width that was asked for makes it larger than 32
    /// million pixels, or if it would not fit in [memory](SceneBuilder::memory). Text is set in a
    /// built-in font that has Latin, Greek and Cyrillic letters.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>, crate::Error> {
        png::write(&page::compose(self), self.budget)
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scene of {}:\n{}", self.title, self.to_text())
    }
}

/// Returns black or white, whichever is easier to read on `color`.
fn ink_on(Color([red, green, blue]): Color) -> Color {
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    Color::hex(if brightness > 135.0 { 0x16181D } else { 0xFFFFFF })
}
