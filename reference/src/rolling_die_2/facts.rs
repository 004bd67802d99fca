//! The events and quantities of 23288.

crate::facts::facts! {
    events {
        Bounce = "bounces": "The die turns round at an edge.",
        Straight = "goes-straight": "The bottom face equals the cell's value, and the die goes on.",
        BentRegion = "bent-region": "A region has a cell outside the die's row and column.",
        FarCorner = "reaches-20-20": "The die reaches row 20, column 20.",
        MostMoves = "move-1000": "The die makes 1000 moves.",
    }
    quantities {
        Score = "score": "The total score, which is the answer.",
        Region = "region": "Cells in one region that scores.",
        Reach = "reach": "Steps from the first cell to the farthest that the die reaches.",
    }
}
