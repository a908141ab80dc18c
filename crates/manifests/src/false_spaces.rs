//! Characters that look like a space, but are text to YAML. Web pages and chats put them in place of indentation, and the
//! result often parses: `name` becomes another key, beside an empty `metadata`.

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

const NO_BREAK_SPACE: char = '\u{a0}';
const ZERO_WIDTH_SPACES: [char; 2] = ['\u{200b}', '\u{2060}'];

/// The line and the cause, where one stands in place of YAML's own spacing. Inside a value or a comment, it is just text.
/// `broken_line` is where the text fails to parse.
pub(crate) fn find(text: &str, broken_line: Option<usize>) -> Option<(usize, String)> {
    if text.is_ascii() || !text.contains(is_false_space) {
        return None;
    }
    let (line, space) = in_parsed_text(text).or_else(|| near(text, broken_line?))?;
    let name = if space == NO_BREAK_SPACE { "a non-breaking space" } else { "an invisible character" };
    let code = u32::from(space);
    Some((line, format!("this line has {name} (U+{code:04X}), which YAML reads as text; use ordinary spaces")))
}

fn is_false_space(character: char) -> bool {
    (character.is_whitespace() && !character.is_ascii()) || ZERO_WIDTH_SPACES.contains(&character)
}

fn in_parsed_text(text: &str) -> Option<(usize, char)> {
    Parser::new_from_str(text).map_while(Result::ok).find_map(|(event, span)| {
        let Event::Scalar { style: ScalarStyle::Plain { .. }, .. } = event else { return None };
        let bytes = span.byte_range()?;
        let (before, scalar, after) = (text.get(..bytes.start)?, text.get(bytes.clone())?, text.get(bytes.end..)?);
        let is_key = after.trim_start_matches(' ').starts_with(':');
        let starts_its_line = matches!(before.trim_end_matches([' ', '-']).chars().next_back(), None | Some('\n'));
        let leading = at_start(scalar).filter(|_| is_key || starts_its_line);
        let trailing = scalar.chars().next_back().filter(|last| is_key && is_false_space(*last));
        Some((span.start.line(), leading.or(trailing)?))
    })
}

/// The parser stumbles on the line itself, or on the next.
fn near(text: &str, broken_line: usize) -> Option<(usize, char)> {
    let mut lines = (1..=broken_line).zip(text.lines()).skip(broken_line.saturating_sub(2));
    lines.find_map(|(number, line)| Some((number, at_start(line.trim_start_matches([' ', '-']))?)))
}

/// As indentation, after a list's dash, or after the colon of a field's name.
fn at_start(text: &str) -> Option<char> {
    let is_field = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_lowercase()) && name.chars().all(|one| one.is_ascii_graphic())
    };
    let after_field = text.split_once(':').filter(|(name, _)| is_field(name)).map(|(_, rest)| rest);
    after_field.or(text.strip_prefix('-')).unwrap_or(text).chars().next().filter(|first| is_false_space(*first))
}
