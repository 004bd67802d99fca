//! Known wrong variants of 15683.

use super::*;

crate::mistake::mistakes! {
    "Only a wall or the edge ends a line of sight. It passes through cameras and through cells that are watched already." {
        "cameras-block": "Stops a line of sight at another camera."
            { blocks: |office, at| office.plan[at] != EMPTY }
        "watched-cells-block": "Stops a line of sight at an empty cell that is watched already."
            { blocks: |it, at| it.plan[at] == WALL || it.plan[at] == EMPTY && it.watchers[at] > 0 }
    }
    "A cell stays watched as long as any camera watches it." {
        "undo-clears-shared-cells": "When it takes back a setting, it also clears cells that an earlier camera watches."
            { unwatch: |_| 0 }
    }
    "The answer is the best over all combinations of settings. Types 1, 3 and 4 have four settings each." {
        "best-for-each-camera": "Gives each camera in turn the setting that watches the most new cells."
            { search: one_by_one }
        "type-3-lacks-a-setting": "Never lets a camera of type 3 look left and up."
            { settings: [4, 2, 3, 4, 1] }
    }
}

fn one_by_one(rules: &Rules, office: &mut Office, cameras: &[Pos]) -> Choice {
    let mut all = Vec::new();
    for &camera in cameras {
        let (_, turns) = try_all(rules, office, &[camera]);
        watch(rules, office, camera, turns[0]);
        all.extend(turns);
    }
    (blind_spots(office), all)
}
