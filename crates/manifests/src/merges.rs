//! YAML merge keys, as kubectl applies them: in their place, so that a merge overrides the fields written before it.

use std::collections::HashMap;

use replica_guard::Arena;
use replica_guard::json::{Json, Member};

pub(crate) const MERGE_KEY: &str = "<<";

/// Also keeps only the last of two equal keys. Recursion is safe: the parser has bounded the depth, and what aliases expand to.
pub(crate) fn resolve<'a>(node: &Json<'a>, arena: &'a Arena) -> Json<'a> {
    match node {
        Json::List(items) => Json::List(arena.alloc_slice_fill_iter(items.iter().map(|item| resolve(item, arena)))),
        Json::Map(members) => {
            let (mut merged, mut positions): (Vec<Member>, HashMap<&str, usize>) = Default::default();
            let mut set = |member: &Member<'a>| match positions.get(member.0) {
                Some(position) => merged[*position] = *member,
                None => {
                    positions.insert(member.0, merged.len());
                    merged.push(*member);
                }
            };
            for (key, value) in *members {
                match (*key, resolve(value, arena)) {
                    (MERGE_KEY, Json::Map(source)) => source.iter().for_each(&mut set),
                    // Of several sources, the first wins.
                    (MERGE_KEY, Json::List(sources)) => sources.iter().rev().flat_map(Json::members).for_each(&mut set),
                    member => set(&member),
                }
            }
            Json::Map(arena.alloc_slice_copy(&merged))
        }
        scalar => *scalar,
    }
}
