//! Kubernetes' ordering of API versions.

/// Greater is newer: `v2 > v1 > v1beta2 > v1beta1 > v1alpha1`, then any other name, in reverse alphabetical order.
pub fn priority(version: &str) -> impl Ord {
    (parse(version), std::cmp::Reverse(version))
}

/// Stability, then the major number, then the minor one.
fn parse(version: &str) -> Option<(u8, u32, u32)> {
    let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
    let rest = version.strip_prefix('v')?;
    for (stability, word) in [(0, "alpha"), (1, "beta")] {
        if let Some((major, minor)) = rest.split_once(word) {
            return Some((stability, number(major)?, number(minor)?));
        }
    }
    Some((2, number(rest)?, 0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn versions_sort_as_in_kubernetes() {
        let newest_first =
            ["v10", "v2", "v1", "v11beta2", "v10beta3", "v3beta1", "v12alpha1", "v11alpha2", "foo1", "foo10"];
        assert!(newest_first.is_sorted_by(|newer, older| super::priority(newer) > super::priority(older)));
    }
}
