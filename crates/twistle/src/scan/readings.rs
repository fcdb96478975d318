//! Color readings as JSON.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{Error, ErrorCode};

/// Parses a JSON list of `[red, green, blue]`, or an object of them that is keyed from `"1"`.
///
/// ```
/// let readings = twistle::scan::parse_readings(r#"{"2": [0, 70, 200], "1": [190, 30, 5]}"#)?;
/// assert_eq!(readings, [[190.0, 30.0, 5.0], [0.0, 70.0, 200.0]]);
/// # Ok::<(), twistle::Error>(())
/// ```
pub fn parse_readings(json: &str) -> Result<Vec<[f64; 3]>, Error> {
    crate::format::json::read::<Readings>(json).and_then(|Readings(mut numbered)| {
        numbered.sort_by_cached_key(|&(number, _)| number);
        for (wanted, &(number, _)) in (1..).zip(&numbered) {
            let message = match number {
                _ if number == wanted => continue,
                0 => "the readings are keyed from 1, not from 0".into(),
                _ if number < wanted => format!("reading {number} is given twice"),
                _ => format!("reading {wanted} is missing"),
            };
            return Err(Error::new(ErrorCode::StickerCount, message));
        }
        Ok(numbered.into_iter().map(|(_, reading)| reading).collect())
    })
}

/// Each reading with its number. A map would hide a key that is repeated.
struct Readings(Vec<(usize, [f64; 3])>);

impl<'de> de::Deserialize<'de> for Readings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Readings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of [red, green, blue], or an object of them keyed from \"1\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(channels) = list.next_element()? {
            self.push(self.0.len() + 1, channels)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            let no_number =
                |_| de::Error::custom(format!("the key {key:?} is no sticker's number"));
            self.push(key.parse().map_err(no_number)?, object.next_value()?)?;
        }
        Ok(self)
    }
}

impl Readings {
    fn push<E: de::Error>(&mut self, number: usize, channels: Vec<f64>) -> Result<(), E> {
        let count = channels.len();
        let miscount = |_| E::custom(format!("reading {number} has {count} values, not 3"));
        self.0.push((number, channels.try_into().map_err(miscount)?));
        Ok(())
    }
}
