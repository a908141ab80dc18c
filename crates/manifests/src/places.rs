//! Where each value of a document is written.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use replica_guard::json::Step;
use serde_saphyr::granit_parser::{Event, Parser, Span, StructureStyle};

#[derive(Clone, Default)]
pub(crate) struct Place {
    /// The bytes of the value, in the document's text.
    pub value: Range<usize>,
    /// The bytes of its key, for a member of a map.
    pub key: Option<Range<usize>>,
    /// The line of the key, or else of the value, counted from 1 in the document.
    pub line: usize,
    pub is_flow: bool,
    /// Keys are empty in a list.
    pub children: Vec<(String, Rc<Place>)>,
    /// For an alias, the anchored value.
    original: Option<Rc<Place>>,
}

struct Open {
    place: Place,
    anchor: usize,
    is_map: bool,
    key: Option<(String, Place)>,
}

impl Place {
    /// Call it on text that has been decoded: that has bounded the depth and found any errors.
    pub fn of_document(text: &str) -> Rc<Place> {
        let mut open: Vec<Open> = Vec::new();
        let mut anchors: HashMap<usize, Rc<Place>> = HashMap::new();
        let at = |span: Span| Place {
            value: span.byte_range().unwrap_or_default(),
            line: span.start.line(),
            ..Place::default()
        };
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let is_map = matches!(event, Event::MappingStart { .. });
            let (name, mut place, anchor) = match event {
                Event::MappingStart { style, anchor_id, .. } | Event::SequenceStart { style, anchor_id, .. } => {
                    open.push(Open {
                        place: Place { is_flow: style == StructureStyle::Flow, ..at(span) },
                        anchor: anchor_id,
                        is_map,
                        key: None,
                    });
                    continue;
                }
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                    let Some(Open { mut place, anchor, .. }) = open.pop() else { break };
                    let last_child = place.children.last().filter(|_| !place.is_flow);
                    place.value.end = last_child.map_or(at(span).value.start + 1, |(_, child)| child.value.end);
                    ("".into(), place, anchor)
                }
                Event::Scalar { value, anchor_id, .. } => (value, at(span), anchor_id),
                Event::Alias { anchor_id, .. } => {
                    ("".into(), Place { original: anchors.get(&anchor_id).cloned(), ..at(span) }, 0)
                }
                _ => continue,
            };
            let Some(parent) = open.last_mut() else { return Rc::new(place) };
            let name = match parent.key.take() {
                None if parent.is_map => {
                    parent.key = Some((name.into_owned(), place));
                    continue;
                }
                Some((name, key)) => {
                    (place.key, place.line) = (Some(key.value), key.line);
                    name
                }
                None => String::new(),
            };
            let place = Rc::new(place);
            if anchor != 0 {
                anchors.insert(anchor, Rc::clone(&place));
            }
            parent.place.children.push((name, place));
        }
        Rc::new(Place { line: 1, ..Place::default() })
    }

    /// The child that is written here, as opposed to through an alias or a merge key.
    pub fn own_child(&self, step: Step) -> Option<&Place> {
        match step {
            Step::Index(index) => self.children.get(index),
            Step::Key(key) => self.children.iter().rfind(|(name, _)| name == key),
        }
        .map(|(_, child)| &**child)
    }

    fn resolved(&self) -> &Place {
        self.original.as_deref().unwrap_or(self)
    }

    fn child(&self, step: Step) -> Option<&Place> {
        let place = self.resolved();
        place.own_child(step).or_else(|| {
            let merged = place.own_child(Step::Key("<<"))?.resolved();
            let listed = merged.children.iter().filter(|(name, _)| name.is_empty()).map(|(_, map)| &**map);
            [merged].into_iter().chain(listed).find_map(|map| map.child(step))
        })
    }

    /// The value at `steps`, or the nearest container of a field that is not written.
    pub fn nearest(&self, steps: &[Step]) -> &Place {
        let mut place = self;
        for step in steps {
            match place.child(*step) {
                Some(child) => place = child,
                None => break,
            }
        }
        place
    }

    /// From the key, if any, to the end of the value.
    pub fn extent(&self) -> Range<usize> {
        self.key.as_ref().map_or(self.value.start, |key| key.start)..self.value.end
    }
}
