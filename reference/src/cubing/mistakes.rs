//! Known wrong variants of 5373.

use super::*;

crate::mistake::mistakes! {
    "Every test starts from the solved cube." {
        "cube-not-reset": "Goes on with the cube that the last test left." { is_reset: false }
    }
    "A move turns the nine stickers of the face itself too, the same way as the four strips around it." {
        "face-does-not-turn": "Moves only the four strips." { face_turns: |_, _| 0 }
        "face-always-clockwise": "Turns the face's own stickers clockwise for - too."
            { face_turns: |_, _| 1 }
    }
    "Clockwise is as seen from outside the face that turns, so opposite faces turn opposite ways." {
        "down-seen-from-above": "Turns D as it is seen from above."
            { strip_turns: mirrored::<'D'>, face_turns: mirrored::<'D'> }
        "back-seen-from-front": "Turns B as it is seen from the front."
            { strip_turns: mirrored::<'B'>, face_turns: mirrored::<'B'> }
    }
}

fn mirrored<const FACE: char>(face: char, is_plus: bool) -> usize {
    quarters(face, is_plus != (face == FACE))
}
