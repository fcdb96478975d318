//! Scrambles of several lines: one megaminx, or one for each puzzle of a multi-blind attempt or a
//! relay.

use super::lines::{ReadError, Timeout};
use super::{Input, Item, event, text};

/// The rows of a megaminx scramble, as the WCA prints it.
const MEGAMINX_ROWS: usize = 7;

/// Adds the items of a table's cell. Its lines may be alternatives, so joining them needs a note.
pub fn add_cell(input: &mut Input, mut item: Item, event: Option<&str>) {
    // The WCA's TSV has a bar for each line break.
    if event.is_some() && item.text.contains('|') && !input.validator.is_stickers(&item.text) {
        item.text = item.text.replace('|', "\n");
    }
    let rows = || item.text.lines().map(str::trim).filter(|row| !row.is_empty());
    let is_doubtful = item.text.contains('\n')
        && item.error.is_none()
        && !event.is_some_and(event::is_multi_blind)
        && !is_attempt(&item.text)
        && !rows().all(is_megaminx_row)
        && !input.validator.is_stickers(&item.text)
        // A move a line is one sequence, and so are lines that mean nothing alone.
        && rows().any(|row| row.chars().count() > 3 || row.contains(' '))
        && rows().filter(|row| text::resembles_item(row) || input.validator.is_item(row)).count() > 1
        && rows().all(|row| row.matches('[').count() == row.matches(']').count());
    if is_doubtful {
        let (location, count) = (item.location(), rows().count());
        let doubt = "if they are separate sequences, give each its own row";
        let message =
            format!("{location}: the cell's {count} lines are read as one sequence; {doubt}");
        input.notes.tell("lines", message);
    }
    add(input, item, event);
}

/// Adds one item for each puzzle that a scramble is for.
pub fn add(input: &mut Input, item: Item, event: Option<&str>) {
    let mut push = |mut item: Item, event: Option<&str>| {
        if let Some(event) = event {
            input.events.assign(&mut item, event, &input.notes);
        }
        input.found.push_back(item);
    };
    let is_labelled = is_attempt(&item.text);
    let is_multi_blind = item.text.contains('\n') && event.is_some_and(event::is_multi_blind);
    if item.error.is_some() || !(is_labelled || is_multi_blind) {
        return push(item, event);
    }
    let mut parts: Vec<(&str, String)> = Vec::new();
    for row in item.text.lines().map(str::trim).filter(|row| !row.is_empty()) {
        match (split_label(row), parts.last_mut()) {
            (Some((label, moves)), _) => parts.push((label, moves.into())),
            (None, Some((_, moves))) if is_labelled => *moves = format!("{moves}\n{row}"),
            (None, _) => parts.push(("", text::after_list_mark(row).unwrap_or(row).into())),
        }
    }
    // csTimer labels a relay's cubes by their sizes, from 2.
    let is_relay = parts.first().is_some_and(|(label, _)| *label == "2");
    for (number, (label, moves)) in (1..).zip(parts) {
        let size = if label.len() == 1 { label.repeat(3) } else { label.into() };
        let place = Some(format!("{}, puzzle {number}", item.location()));
        let error = moves.is_empty().then(|| super::syntax("it has no scramble"));
        let part =
            Item { place, error, row: item.row.clone(), ..Item::new(moves.trim(), item.line) };
        push(part, if is_relay { Some(&size) } else { event });
    }
}

/// Returns whether `text` is scrambles that are labelled as in `1) R U`, one below another.
pub fn is_attempt(text: &str) -> bool {
    split_label(text).is_some_and(|(label, _)| matches!(label, "1" | "2"))
}

/// Splits a row such as `2) R U` or `pyr) U L`.
pub fn split_label(row: &str) -> Option<(&str, &str)> {
    let length = row.bytes().take(4).position(|byte| byte == b')')?;
    let (label, rest) = (&row[..length], &row[length + 1..]);
    let is_label = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_lowercase();
    (length > 0 && label.bytes().all(is_label)).then(|| (label, rest.trim()))
}

/// Returns whether `row` is like `R++ D-- ... U'`, or like `+- ... U'` in Carrot notation.
pub fn is_megaminx_row(row: &str) -> bool {
    let is_sign = |c: char| "+-−–—".contains(c);
    let Some(turns) = row.trim_end().trim_end_matches(['\'', '’', '′', '`']).strip_suffix('U')
    else {
        return false;
    };
    turns.trim_end().ends_with(is_sign)
        && turns.chars().all(|c| is_sign(c) || c.is_whitespace() || "RD".contains(c))
}

/// Takes the next seven lines as one item if they are the rows of a megaminx scramble. A shorter
/// run gets a note, and `single_rows_end` becomes the number of its last line.
pub fn read_megaminx(input: &mut Input, single_rows_end: &mut u64) -> Result<bool, ReadError> {
    let first = &input.lines.ahead()[0];
    let (line, start) = (first.number, first.text.trim());
    let start = text::after_list_mark(start).unwrap_or(start);
    // A label, such as `Scramble:`, stays for the notation's parser.
    if line <= *single_rows_end || !is_megaminx_row(start.rsplit(':').next().unwrap_or(start)) {
        return Ok(false);
    }
    let (mut rows, mut last, mut step) = (vec![start.to_owned()], 0, 1);
    while rows.len() < MEGAMINX_ROWS {
        let is_begun = rows.len() > 1 || input.lines.source().is_typed();
        let timeout = if is_begun { Timeout::Long } else { Timeout::Short };
        let wanted = format!("row {} of {MEGAMINX_ROWS}", rows.len() + 1);
        let Some(next) = input.lines.ask(last + step, timeout, &wanted)? else { break };
        let row = next.text.trim();
        if is_megaminx_row(row) && !next.is_truncated {
            rows.push(row.into());
            last += step;
        } else if row.is_empty() && last + step == 1 {
            // Text that was copied from a page may have a blank line after every row.
            step = 2;
        } else {
            break;
        }
    }
    if rows.len() == MEGAMINX_ROWS {
        input.lines.skip(last + 1);
        input.found.push_back(Item::new(rows.join("\n"), line));
        return Ok(true);
    }
    *single_rows_end = line + last as u64;
    if rows.len() > 1 {
        let (count, end) = (rows.len(), *single_rows_end);
        let reason = format!("a megaminx scramble has {MEGAMINX_ROWS} rows");
        let message = format!("lines {line} to {end} are read as {count} items, since {reason}");
        input.notes.tell("lines", message);
    }
    Ok(false)
}
