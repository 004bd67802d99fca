//! The events and quantities of 15683.

crate::facts::facts! {
    events {
        NoCamera = "no-camera": "There is no camera.",
        NoEmptyCell = "no-empty-cell": "There is no empty cell.",
        PastCamera = "sees-a-camera": "In the best settings, a camera is in another's line of sight.",
        Overlap = "watched-twice": "In the best settings, two cameras watch one cell.",
        Largest = "largest-office": "Eight cameras leave a blind spot in an office of 8 by 8.",
    }
    quantities {
        Blind = "blind-spots": "The fewest blind spots, which is the answer.",
        Work = "work": "The ways to set all the cameras, times the cells.",
    }
}
