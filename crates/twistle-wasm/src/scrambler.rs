//! The scrambler's module, for a timer or a trainer that needs only scrambles and their pictures.

#[expect(dead_code, reason = "the scrambler has no choices to read by name")]
mod error;
mod scramble;
