//! [`SceneBuilder`]: validates a picture's settings, and colors one panel for each state.

use super::memory::Budget;
use super::surface::Surface;
use super::{Color, Figure, Labels, Panel, Scene, Sticker, View, clock, cube, square1};
use crate::notation::Special;
use crate::{Alg, ByteSize, Error, ErrorCode, Note, State};

const MAX_STEPS: usize = 1000;
/// In all the pictures of a strip. The largest puzzle has fewer.
const MAX_STICKERS: usize = 200_000;
const MAX_CAPTION: usize = 2000;
const MAX_WIDTH: u32 = 16_384;
const GREYED: Color = Color::hex(0x565C66);

/// A builder for a [`Scene`].
///
/// A sticker is named by its face and its number there, in reading order from 1: `U5` is the top
/// center of a 3x3x3. On a puzzle without faces it is the number of its place. A *set* of stickers
/// is any of these:
///
/// - a list of stickers, runs and whole faces, such as `U5 F1..3 D`;
/// - on a cube, `cross`, `f2l`, `ll`, `oll`, `coll`, `corners` or `edges`;
/// - a symbol for each sticker of the puzzle, where `?` marks those to be greyed.
///
/// ```
/// use twistle::draw::{Scene, View};
///
/// let cube = twistle::Puzzle::cube(3)?;
/// let strip = Scene::builder(&cube.parse_state("U R U' R'")?)
///     .view(View::ThreeFaces)
///     .mask("f2l")
///     .color("D", "white".parse()?)
///     .steps(&"R U R' U'".parse()?)
///     .caption("A pair goes in")
///     .build()?;
/// assert!(strip.to_svg().contains("A pair goes in"));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SceneBuilder {
    state: State,
    settings: Settings,
}

#[derive(Clone, Debug, Default)]
struct Settings {
    view: View,
    labels: Labels,
    colors: Vec<(String, Color)>,
    grey: Option<String>,
    mask: Option<String>,
    has_arrows: bool,
    steps: Option<Alg>,
    caption: String,
    columns: Option<usize>,
    width: Option<u32>,
    background: Option<Color>,
    memory: Option<ByteSize>,
}

impl SceneBuilder {
    pub(super) fn new(state: &State) -> Self {
        Self { state: state.clone(), settings: Settings::default() }
    }

    /// Sets from where a cube is seen.
    pub fn view(mut self, view: View) -> Self {
        self.settings.view = view;
        self
    }

    /// Sets what is written on the stickers.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.settings.labels = labels;
        self
    }

    /// Changes the color that belongs on a face such as `U`, or that of the pieces with a label.
    pub fn color(mut self, name: &str, color: Color) -> Self {
        self.settings.colors.push((name.into(), color));
        self
    }

    /// Greys a set of places in the picture, whichever stickers are in them.
    pub fn grey(mut self, places: &str) -> Self {
        self.settings.grey = Some(places.into());
        self
    }

    /// Colors only a set of the solved puzzle's stickers, wherever they are now, and greys the
    /// rest. A sticker identical to one in the set is colored too.
    pub fn mask(mut self, stickers: &str) -> Self {
        self.settings.mask = Some(stickers.into());
        self
    }

    /// In [`View::Top`], draws an arrow from each piece of the top layer to its home there. A
    /// terminal shows none.
    pub fn arrows(mut self, has_arrows: bool) -> Self {
        self.settings.has_arrows = has_arrows;
        self
    }

    /// Draws a strip: the state, and then one picture after each of up to 1,000 moves.
    pub fn steps(mut self, moves: &Alg) -> Self {
        self.settings.steps = Some(moves.clone());
        self
    }

    /// Puts this many pictures in each row of a strip. The default is as many as fit a screen.
    pub fn columns(mut self, columns: usize) -> Self {
        self.settings.columns = Some(columns);
        self
    }

    /// Writes up to 2,000 characters below the picture.
    pub fn caption(mut self, text: &str) -> Self {
        self.settings.caption = text.into();
        self
    }

    /// Sets the width of SVG and PNG in pixels, up to 16,384. The height follows.
    pub fn width(mut self, pixels: u32) -> Self {
        self.settings.width = Some(pixels);
        self
    }

    /// Fills the background of SVG and PNG, which is otherwise transparent.
    pub fn background(mut self, color: Color) -> Self {
        self.settings.background = Some(color);
        self
    }

    /// Refuses a picture that would need more memory than this, and says how much it needs. The
    /// default is a solver's.
    pub fn memory(mut self, cap: ByteSize) -> Self {
        self.settings.memory = Some(cap);
        self
    }

    /// Returns the scene, or names a setting that does not fit the puzzle.
    pub fn build(self) -> Result<Scene, Error> {
        self.build_with(Budget::check)
    }

    pub(super) fn build_with(
        self,
        check_memory: fn(Budget) -> Result<(), Error>,
    ) -> Result<Scene, Error> {
        let Self { mut state, settings } = self;
        settings.check()?;
        let puzzle = state.puzzle().clone();
        let mut surface = Surface::of(&puzzle, state.scheme());
        if settings.labels == Labels::Letters || !settings.colors.is_empty() {
            surface.initials = None;
        }
        let is_square1 = puzzle.special() == Some(Special::Square1);
        let scheme = square1::Scheme::new(if is_square1 { &settings.colors } else { &[] })?;
        if is_square1 {
            for (label, color) in surface.paints.iter_mut().filter(|paint| paint.0.len() > 1) {
                *color = label.chars().next().map_or(*color, |face| scheme.of(face));
            }
        } else {
            for (name, color) in &settings.colors {
                surface.recolor(name, *color)?;
            }
        }
        let figure = Figure::of(&puzzle, settings.view)?;
        let steps = settings.steps.as_ref().map_or(0, Alg::length);
        let most = MAX_STEPS.min(MAX_STICKERS / figure.spots.len() - 1);
        if steps > most as u64 {
            let message = format!("a strip of this puzzle may have at most {most} moves");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let is_labelled = settings.labels != Labels::Auto;
        let budget =
            Budget::new(&puzzle, &figure, 1 + steps as usize, is_labelled, settings.memory);
        check_memory(budget)?;
        let set = |text: &Option<String>, is_greyed| {
            text.as_ref().map(|text| surface.select(text, is_greyed)).transpose()
        };
        let painter = Painter {
            greyed: set(&settings.grey, true)?,
            kept: set(&settings.mask, false)?.map(|kept| surface.with_identical_pieces(kept)),
            surface: &surface,
            figure: &figure,
            settings: &settings,
            scheme,
        };
        let mut panels =
            vec![painter.panel(&state, settings.steps.as_ref().map_or("", |_| "start"))];
        if let Some(steps) = &settings.steps {
            state.play(steps)?;
            for (step, number) in puzzle.flat_moves(steps)?.iter().zip(1..) {
                state = state.apply(&puzzle.transform_of(std::slice::from_ref(step)));
                panels.push(painter.panel(&state, &format!("{number}. {step}")));
            }
        }
        let is_all_grey = settings.mask.is_some()
            && panels.iter().flat_map(|panel| &panel.stickers).all(|it| it.color == GREYED);
        let notes = Vec::from_iter(is_all_grey.then_some(Note::AllGrey));
        let Settings { caption, columns, width, background, .. } = settings;
        let (title, caption) = (printable(puzzle.name()), printable(&caption));
        Ok(Scene {
            title,
            caption,
            figure,
            panels,
            columns,
            width,
            background,
            notes,
            #[cfg(feature = "png")]
            budget,
        })
    }
}

impl Settings {
    fn check(&self) -> Result<(), Error> {
        let (code, message) = if self.has_arrows && self.view != View::Top {
            (ErrorCode::Unsupported, "arrows need the top view of a cube".into())
        } else if self.columns == Some(0) || self.width == Some(0) {
            (ErrorCode::Unsupported, "the width and the columns must be at least 1".into())
        } else if self.width > Some(MAX_WIDTH) {
            (ErrorCode::TooLarge, format!("a picture may be at most {MAX_WIDTH} pixels wide"))
        } else if self.caption.chars().count() > MAX_CAPTION {
            (ErrorCode::TooLarge, format!("a caption may have at most {MAX_CAPTION} characters"))
        } else {
            return Ok(());
        };
        Err(Error::new(code, message))
    }
}

/// Returns `text` with a space for each character that XML forbids or that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}

struct Painter<'a> {
    surface: &'a Surface<'a>,
    figure: &'a Figure,
    settings: &'a Settings,
    scheme: square1::Scheme,
    /// By the place in the picture.
    greyed: Option<Vec<bool>>,
    /// By the place on the solved puzzle.
    kept: Option<Vec<bool>>,
}

impl Painter<'_> {
    fn panel(&self, state: &State, caption: &str) -> Panel {
        let seen = self.surface.seen(state);
        let is_grey = |at: usize| {
            self.greyed.as_ref().is_some_and(|greyed| greyed[at])
                || self.kept.as_ref().is_some_and(|kept| !kept[seen[at].home])
        };
        let sticker = |at: usize| {
            let mut sticker = match is_grey(at) {
                true => {
                    Sticker { color: GREYED, label: ".".into(), is_labelled: false, spin: None }
                }
                false => self.surface.sticker(&seen[at]),
            };
            match self.settings.labels {
                Labels::Auto => {}
                Labels::Letters => sticker.is_labelled = !is_grey(at),
                Labels::Places => {
                    (sticker.label, sticker.is_labelled) = (self.surface.name(at), true)
                }
            }
            sticker
        };
        let mut stickers: Vec<_> =
            self.figure.spots.iter().map(|spot| sticker(spot.sticker)).collect();
        let has_labels = self.settings.labels != Labels::Auto;
        let art = state.puzzle().special().map(|special| match special {
            Special::Square1 => square1::art(state, &stickers, &self.scheme, GREYED, has_labels),
            Special::Clock => {
                if self.settings.labels != Labels::Places {
                    clock::label_with_hours(&mut stickers);
                }
                clock::art(state, &stickers, has_labels)
            }
        });
        let mut arrows = if self.settings.has_arrows { cube::arrows(state) } else { Vec::new() };
        arrows.retain(|&[from, _]| !is_grey(from));
        Panel { caption: caption.into(), stickers, arrows, art }
    }
}
