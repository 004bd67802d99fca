//! A binary tree as the depths of its nodes from left to right.
//!
//! Any list of numbers stands for a tree, its Cartesian tree, in which the least is the root. So no
//! edit makes it invalid, a cut removes nodes and keeps the rest in place, and sorted values make a
//! search tree. JSON has the nodes level by level, with a gap for each missing child.

use std::cmp::Reverse;

use crate::inputs::format::expr::Int;

/// The position from the left of each node, in the order of JSON. Equal depths give a balanced tree.
pub(super) fn level_order(depths: &[Int]) -> Vec<Option<usize>> {
    let rank = |at: usize| (depths[at], Reverse((at + 1).trailing_zeros()));
    let (mut children, mut spine) = (vec![[None; 2]; depths.len()], Vec::<usize>::new());
    for at in 0..depths.len() {
        while let Some(deeper) = spine.pop_if(|it| rank(*it) > rank(at)) {
            children[at][0] = Some(deeper);
        }
        spine.last().into_iter().for_each(|&parent| children[parent][1] = Some(at));
        spine.push(at);
    }
    let (mut order, mut next) = (vec![spine.first().copied()], 0);
    while let Some(&node) = order.get(next) {
        order.extend(node.into_iter().flat_map(|it| children[it]));
        next += 1;
    }
    while order.pop_if(|it| it.is_none()).is_some() {}
    order
}

/// From which places of JSON hold a node: the place and the depth of each, from left to right.
/// Nothing if a node has no parent.
pub(super) fn left_to_right(is_node: &[bool]) -> Option<Vec<(usize, Int)>> {
    let nodes = Vec::from_iter((0..is_node.len()).filter(|&at| is_node[at]));
    let child = |at: usize, side: usize| {
        let place: usize = 2 * nodes.binary_search(&at).ok()? + side;
        is_node.get(place)?.then_some(place)
    };
    let (mut order, mut above) = (Vec::new(), Vec::new());
    let mut next = is_node.first().filter(|&&it| it).map(|_| (0, 0));
    loop {
        while let Some((at, depth)) = next {
            above.push((at, depth));
            next = child(at, 1).map(|it| (it, depth + 1));
        }
        let Some((at, depth)) = above.pop() else { break };
        order.push((at, depth));
        next = child(at, 2).map(|it| (it, depth + 1));
    }
    (order.len() == nodes.len()).then_some(order)
}
