//! The small text edits that turn one tree into another, and leave every other byte and every comment as it is.

use std::ops::Range;

use replica_guard::Arena;
use replica_guard::json::{Json, Step};

use crate::document::{self, Document};
use crate::merges::MERGE_KEY;
use crate::places::{self, Place};
use crate::writer;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
const BLANKS: [char; 2] = [' ', '\t'];

pub(crate) struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

pub(crate) fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for splice in splices {
        result.extend([text.get(copied..splice.bytes.start).unwrap_or_default(), &splice.text]);
        copied = splice.bytes.end.max(copied);
    }
    result + text.get(copied..).unwrap_or_default()
}

/// The document's text, edited to read as `new`. An edit can go wrong, as when the field is anchored and used elsewhere, so
/// the result is read back, and is `None` if it differs.
pub(crate) fn rewrite(document: &Document, new: &Json) -> Option<String> {
    let (text, is_json, arena) = (document.text(), document.span.is_json, Arena::new());
    let written = Splicer::run(text, document.places(), document.root, new, Pass::Write);
    let read_back = document::parse(&written, is_json, &arena).ok()?.root;
    let (edited, is_right) = if read_back == new {
        (written.clone(), true)
    } else {
        let edited = Splicer::run(&written, &Place::of_document(&written), read_back, new, Pass::Remove);
        let is_right = document::parse(&edited, is_json, &Arena::new()).is_ok_and(|read_back| read_back.root == new);
        (edited, is_right)
    };
    let comments = |text: &str| Vec::from_iter(places::comments(text).into_iter().map(|bytes| text[bytes].to_owned()));
    (is_right && comments(&edited) == comments(text)).then_some(edited)
}

/// Members are removed in a pass of their own, since a new one may lean on the line or the comma of one that goes.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Write,
    Remove,
}

struct Splicer<'t> {
    text: &'t str,
    comments: Vec<Range<usize>>,
    pass: Pass,
    splices: Vec<Splice>,
}

impl Splicer<'_> {
    fn run(text: &str, place: &Place, old: &Json, new: &Json, pass: Pass) -> String {
        let mut splicer = Splicer { text, comments: places::comments(text), pass, splices: Vec::new() };
        splicer.change(place, old, new, false);
        apply(text, splicer.splices)
    }

    /// Inside brackets, what is new is written as JSON, since the document may be.
    fn change(&mut self, place: &Place, old: &Json, new: &Json, in_flow: bool) {
        let is_written_here = place.is_flow || !place.children.is_empty();
        match (old, new) {
            _ if old == new => {}
            (Json::Map(before), Json::Map(after)) if is_written_here => {
                let mut added = Vec::new();
                for member @ (key, value) in after.iter().filter(|(key, value)| old.get(key) != value) {
                    match place.own_child(Step::Key(key)) {
                        Some(child) => self.change(child, old.get(key), value, place.is_flow),
                        None => added.extend(may_spell_out(old.get(key), value).then_some(member)),
                    }
                }
                self.insert(place, added.into_iter().map(|member| writer::member(member, place.is_flow)).collect());
                let removed = before.iter().filter(|(key, value)| !value.is_null() && new.get(key).is_null());
                removed.filter_map(|(key, _)| place.own_child(Step::Key(key))).for_each(|one| self.remove(place, one));
            }
            (Json::List(before), Json::List(after)) if is_written_here && before.len() <= after.len() => {
                for (((_, child), before), after) in place.children.iter().zip(*before).zip(*after) {
                    self.change(child, before, after, place.is_flow);
                }
                let dash = if place.is_flow { "" } else { "- " };
                let item = |item| [dash, &writer::flow(item, place.is_flow)].concat();
                self.append(place, after[before.len()..].iter().map(item).collect());
            }
            // Its header, its indentation and its last line end all bear on what it means, so only the words are replaced.
            (Json::Text(before), Json::Text(after)) if place.is_block_scalar => {
                if let Some(start) =
                    self.text[place.value.clone()].rfind(before.trim()).map(|at| place.value.start + at)
                {
                    self.write(start..start + before.trim().len(), after.trim().to_owned());
                }
            }
            _ if may_spell_out(old, new) => {
                let space = if place.value.is_empty() { " " } else { "" };
                self.write(place.value.clone(), [space, &writer::flow(new, in_flow)].concat());
            }
            _ => {}
        }
    }

    fn write(&mut self, bytes: Range<usize>, text: String) {
        self.splices.extend((self.pass == Pass::Write).then_some(Splice { bytes, text }));
    }

    /// New members go above the first one that starts a line, and above its comments. They must follow a merge key: kubectl
    /// lets whichever comes later win.
    fn insert(&mut self, map: &Place, members: Vec<String>) {
        let after_merges = map.children.rsplit(|(key, _)| key == MERGE_KEY).next().unwrap_or_default();
        let mut keys = after_merges.iter().map(|(_, child)| child.extent().start);
        let Some(key) = keys.find(|key| self.starts_line(*key)) else { return self.append(map, members) };
        let (margin, mut start) = (&self.text[self.line_start(key)..key], self.line_start(key));
        for comment in self.comments[..self.comments.partition_point(|comment| comment.start < key)].iter().rev() {
            if !self.starts_line(comment.start) || self.next_line(comment.start) != start {
                break;
            }
            start = self.line_start(comment.start);
        }
        let (comma, newline) = (if map.is_flow { "," } else { "" }, self.newline(key));
        self.write(start..start, members.iter().map(|member| [margin, member, comma, newline].concat()).collect());
    }

    fn append(&mut self, container: &Place, entries: Vec<String>) {
        let (offset, separator) = match (container.children.first(), container.children.last()) {
            _ if entries.is_empty() => return,
            (_, Some((_, last))) if container.is_flow => (last.value.end, ", ".to_owned()),
            (Some((_, first)), Some((_, last))) => {
                let dashes = self.text[..first.value.start].rmatch_indices('-').map(|(offset, _)| offset);
                let mut dashes = dashes.filter(|dash| self.text[dash + 1..].starts_with(char::is_whitespace));
                let start = first.key.as_ref().map(|key| key.start).or_else(|| dashes.find(|at| !self.is_comment(*at)));
                let start = start.unwrap_or_default();
                let margin = " ".repeat(self.text[self.line_start(start)..start].chars().count());
                let end = self.line_end(self.text[..last.value.end].trim_end().len());
                (end, [self.newline(end), &margin].concat())
            }
            _ => return self.write(container.value.start + 1..container.value.start + 1, entries.join(", ")),
        };
        self.write(offset..offset, entries.iter().map(|entry| [&*separator, entry].concat()).collect());
    }

    /// Takes out a member and its comma, but not the comments among them.
    fn remove(&mut self, map: &Place, member: &Place) {
        if self.pass != Pass::Remove {
            return;
        }
        let Range { mut start, mut end } = member.extent();
        let is_token = |(offset, letter): &(usize, char)| !letter.is_whitespace() && !self.is_comment(*offset);
        let next = self.text[end..].char_indices().map(|(offset, letter)| (end + offset, letter)).find(is_token);
        match (self.text[..start].char_indices().rfind(is_token), next) {
            _ if !map.is_flow => {}
            (_, Some((comma, ','))) => end = comma + 1,
            (Some((comma, ',')), _) => start = comma,
            _ => {}
        }
        while start < end {
            let (line, next_line) = (self.line_start(start)..self.line_end(start), self.next_line(start));
            let later = &self.comments[self.comments.partition_point(|comment| comment.start < line.start)..];
            let comment = later.first().map_or(line.end, |comment| comment.start.min(line.end));
            let skip_blanks = |offset: usize| self.text.len() - self.text[offset..].trim_start_matches(BLANKS).len();
            let (from, to) = (skip_blanks(start), skip_blanks(end.min(comment)));
            let bytes = match (self.starts_line(from), to == line.end) {
                (true, true) => line.start..next_line,
                // A comment must be set off by a blank.
                (false, false) if to == comment => from..self.text[..to].trim_end_matches(BLANKS).len().max(from),
                _ => from..to.max(from),
            };
            self.splices.push(Splice { bytes, text: String::new() });
            start = next_line;
        }
    }

    fn is_comment(&self, offset: usize) -> bool {
        let candidate = self.comments.get(self.comments.partition_point(|comment| comment.end <= offset));
        candidate.is_some_and(|comment| comment.contains(&offset))
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.text[..offset].trim_end_matches(BLANKS).ends_with(LINE_ENDS)
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind(LINE_ENDS).map_or(0, |position| position + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find(LINE_ENDS).map_or(self.text.len(), |position| offset + position)
    }

    fn next_line(&self, offset: usize) -> usize {
        let end = self.line_end(offset);
        (end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 }).min(self.text.len())
    }

    /// How the line before the one at `offset` ends, since a file may mix them.
    fn newline(&self, offset: usize) -> &'static str {
        if self.text[..self.line_start(offset)].ends_with("\r\n") { "\r\n" } else { "\n" }
    }
}

/// What an alias or a merge key brings in is written out with its repair only if it is flat, as a list of flags is. More
/// would cut the user's other fields off from their anchor.
fn may_spell_out(old: &Json, new: &Json) -> bool {
    let mut children = new.items().iter().chain(new.members().iter().map(|(_, value)| value));
    old.is_null() || children.all(|child| !matches!(child, Json::Map(_) | Json::List(_)))
}
