//! The events and quantities of 15683.

crate::facts::facts! {
    events {
        NoCamera = "no-camera": "There is no camera.",
        NoEmptyCell = "no-empty-cell": "There is no empty cell.",
        PastCamera = "sees-a-camera": "In the best settings, a camera is in another's line of sight.",
        Overlap = "watched-twice": "In the best settings, two cameras watch one cell.",
        MostCameras = "eight-cameras": "Eight cameras still leave a blind spot.",
    }
    quantities {
        Blind = "blind-spots": "The fewest blind spots, which is the answer.",
        Combinations = "combinations": "Ways to set all the cameras.",
    }
}
