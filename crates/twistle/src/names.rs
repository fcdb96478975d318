//! The names by which users choose a variant of an enum. Every front end takes them from here.

use std::fmt::Display;
use std::str::FromStr;

use crate::{Error, ErrorCode, TableStage};

/// An enum that users choose from by name, such as [`Metric`](crate::Metric).
///
/// [`Display`] and Serde write the name, and [`FromStr`] reads it or an alias in any case. `ALL` and
/// `name` are also on each enum itself, so only generic code needs this trait.
///
/// ```
/// use twistle::{Metric, Named};
///
/// assert_eq!("QTM".parse::<Metric>()?, Metric::Qtm);
/// assert_eq!(Metric::AxialQtm.to_string(), "axial-qtm");
/// assert_eq!(Metric::Htm.aliases(), ["ftm", "obtm"]);
/// # Ok::<(), twistle::Error>(())
/// ```
pub trait Named: Copy + Display + FromStr<Err = Error> + Send + Sync + 'static {
    /// Every variant.
    const ALL: &[Self];

    /// Returns the name that the command and JSON use.
    fn name(self) -> &'static str;

    /// Returns the other names that are read.
    fn aliases(self) -> &'static [&'static str];

    /// Returns a line of help without a full stop. It is empty where no option takes the enum.
    fn summary(self) -> &'static str;
}

/// Returns the variant with this name or alias. `noun` says what is being chosen.
pub(crate) fn parse<T: Named>(noun: &str, text: &str) -> Result<T, Error> {
    let is_text = |name: &str| name.eq_ignore_ascii_case(text);
    let matches =
        |variant: &&T| is_text(variant.name()) || variant.aliases().iter().any(|it| is_text(it));
    T::ALL.iter().find(matches).copied().ok_or_else(|| {
        let names: Vec<_> = T::ALL.iter().map(|variant| variant.name()).collect();
        let message = format!("there is no {noun} {text:?}; there are {}", names.join(", "));
        Error::new(ErrorCode::Syntax, message)
    })
}

/// Returns ` (did you mean a or b?)` with the `known` names that are nearest to `text`, or nothing if
/// none is near.
pub(crate) fn suggestion<'a>(text: &str, known: impl Iterator<Item = &'a str>) -> String {
    let text = text.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&text, &name.to_lowercase());
    let most = (text.chars().count() / 3).max(1);
    let mut near: Vec<_> = known.filter(|name| text.len() < 64 && distance(name) <= most).collect();
    near.sort_by_cached_key(|name| distance(name));
    near.dedup();
    near.truncate(4);
    if near.is_empty() { String::new() } else { format!(" (did you mean {}?)", near.join(" or ")) }
}

/// Implements [`Named`] from one line for each variant: `Variant = "name" | "alias": "summary",`.
/// Aliases and the summary are optional.
macro_rules! named {
    ($type:ty, $noun:literal, {
        $($variant:ident = $name:literal $(| $alias:literal)* $(: $summary:literal)?,)+
    }) => {
        impl $type {
            #[doc = concat!("Every ", $noun, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Returns the name that [`str::parse`], the command and JSON use.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::names::Named for $type {
            const ALL: &[Self] = Self::ALL;

            fn name(self) -> &'static str {
                self.name()
            }

            fn aliases(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$($alias),*],)+
                }
            }

            fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($summary)?),)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                $crate::names::parse($noun, text)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(from)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use named;

// The runtime lies below errors, so it cannot parse names itself.
named!(TableStage, "stage", {
    Building = "building",
    Saving = "saving",
    Loading = "loading",
    Waiting = "waiting",
});
