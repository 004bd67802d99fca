//! The events and quantities of 23289.

crate::facts::facts! {
    events {
        ExactlyK = "probe-at-exactly-k": "The test stops with a probe at exactly K.",
        CooledBelow = "cooling-undoes-k": "All probes are at K or more before the cooling, but not after it.",
        Round100 = "stops-in-round-100": "The test stops in round 100.",
        Unfinished = "never-stops": "The test has not stopped after round 100.",
    }
    quantities {
        Heat = "temperature": "The temperature of one cell at the end.",
        Walls = "walls": "Walls in the room.",
    }
}
