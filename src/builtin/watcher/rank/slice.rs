//! A backward program slice: the statements that a wrong value may depend on, going by the names of
//! variables and functions.

use crate::instrument::probes::{ProbeRole, ProbeSite};

/// Library calls that run a comparison of the user's, which the source itself never calls.
const TAKE_CALLBACKS: [&str; 14] = [
    "add", "emplace", "heappop", "heappush", "insert", "max", "min", "offer", "poll", "pop",
    "push", "qsort", "sort", "sorted",
];

/// For each site, the length of the chain of dependence from it to `variables` or to the `first`
/// sites. A chain ends at a write that `is_cleared`, which means that its result was seen to be
/// right.
pub(crate) fn distances(
    sites: &[ProbeSite],
    (variables, first): (&[usize], &[usize]),
    is_cleared: &dyn Fn(usize, usize) -> bool,
) -> Vec<Option<i32>> {
    let mut distances: Vec<Option<i32>> = vec![None; sites.len()];
    let is_called = |name: &String| {
        name == "main"
            || sites
                .iter()
                .any(|it| it.effects.calls.contains(name) || it.guards.calls.contains(name))
    };
    let callbacks: Vec<usize> = (0..sites.len())
        .filter(|&it| sites[it].function_name.as_ref().is_some_and(|name| !is_called(name)))
        .collect();
    let writers = |variables: &[usize]| -> Vec<usize> {
        let writes = |&site: &usize| {
            sites[site].effects.changes().any(|it| variables.contains(&it) && !is_cleared(site, it))
        };
        (0..sites.len()).filter(writes).collect()
    };
    let mut frontier = [&writers(variables), first].concat();
    for distance in 0.. {
        frontier.sort_unstable();
        frontier.dedup();
        frontier.retain(|&site| distances[site].is_none());
        if frontier.is_empty() {
            break;
        }
        let (mut variables, mut next) = (Vec::new(), Vec::new());
        for &number in &frontier {
            distances[number] = Some(distance);
            variables.extend(sites[number].effects.reads.iter().chain(&sites[number].guards.reads));
            next.extend((0..sites.len()).filter(|&other| controls(&sites[other], &sites[number])));
            if sites[number]
                .effects
                .calls
                .iter()
                .any(|name| TAKE_CALLBACKS.contains(&name.as_str()))
            {
                next.extend(&callbacks);
            }
        }
        variables.sort_unstable();
        variables.dedup();
        frontier = [writers(&variables), next].concat();
    }
    distances
}

/// Control dependence: whether `site` decides if or with which arguments `other` runs.
fn controls(site: &ProbeSite, other: &ProbeSite) -> bool {
    let calls = |caller: &ProbeSite, callee: &ProbeSite| {
        callee.function_name.as_ref().is_some_and(|name| {
            caller.effects.calls.contains(name) || caller.guards.calls.contains(name)
        })
    };
    site.holds(other)
        || (site.function == other.function && site.role == ProbeRole::Jump && site.depth > 0)
        || calls(other, site)
        || (other.role == ProbeRole::Entry && calls(site, other))
}
