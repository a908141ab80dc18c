//! Keys that one map holds more than once. kubectl keeps the last, and drops the others without a word.

use std::collections::HashMap;

use replica_guard::json::{Json, Member, Node, Path, Step};

use crate::merges::MERGE_KEY;

/// Up to this many members, comparing each pair is cheaper than hashing them.
const FEW_MEMBERS: usize = 16;

#[derive(Default)]
pub(crate) struct RepeatedKeys<'a> {
    pub has_any: bool,
    /// Those whose values differ. Charts often write one label twice, which loses nothing.
    pub conflicting: Vec<Path<'a>>,
}

impl<'a> RepeatedKeys<'a> {
    pub fn of(root: Node<'a>) -> Self {
        let mut found = Self::default();
        found.search(root, &mut Path::default());
        found
    }

    /// Recursion is safe: the parser has bounded the depth, and what aliases expand to.
    fn search(&mut self, node: Node<'a>, path: &mut Path<'a>) {
        let members = node.members();
        let last_positions = may_repeat(members).then(|| {
            HashMap::<_, _>::from_iter(members.iter().enumerate().map(|(position, (key, _))| (*key, position)))
        });
        for (position, (key, value)) in members.iter().enumerate() {
            // Several merge keys all take effect.
            let last = last_positions.as_ref().filter(|_| *key != MERGE_KEY).map_or(position, |last| last[key]);
            if last == position {
                self.descend(Step::Key(key), value, path);
                continue;
            }
            self.has_any = true;
            if members[last].1 != *value {
                self.conflicting.push(path.clone().key(key));
            }
        }
        for (index, item) in node.items().iter().enumerate() {
            self.descend(Step::Index(index), item, path);
        }
    }

    fn descend(&mut self, step: Step<'a>, node: Node<'a>, path: &mut Path<'a>) {
        if matches!(node, Json::Map(_) | Json::List(_)) {
            path.0.push(step);
            self.search(node, path);
            path.0.pop();
        }
    }
}

fn may_repeat(members: &[Member]) -> bool {
    let is_repeat = |(position, (key, _)): (usize, &Member)| members[..position].iter().any(|(other, _)| other == key);
    members.len() > FEW_MEMBERS || members.iter().enumerate().any(is_repeat)
}
