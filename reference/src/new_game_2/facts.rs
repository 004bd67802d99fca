//! The events and quantities of 17837.

crate::facts::facts! {
    events {
        BounceOntoRed = "bounces-onto-red": "A group of two or more bounces and lands on red.",
        Stuck = "blocked-both-ways": "A piece is blocked in front and behind.",
        StuckMatters = "stuck-direction-matters": "The answer depends on the direction in which a piece that is blocked both ways is left.",
        PastFour = "pile-of-5": "Two piles merge straight into one of 5 or more.",
        Turn1000 = "ends-in-turn-1000": "The game ends in turn 1000.",
        Turn1001 = "ends-in-turn-1001": "The game would end in turn 1001.",
    }
    quantities {
        Turns = "turns": "Turns of a game that ends, which is the answer.",
    }
    ambiguities {
        StuckMatters: "The statement does not say which way a piece faces after it is blocked in front and behind, and published solutions differ; banrye reverses it once, as accepted solutions do.",
        Turn1000 | Turn1001: "Accepted solutions disagree on a game that ends in turn 1000 or 1001, so the judge may have no such test; banrye prints 1000 and -1, as the statement says.",
    }
}
