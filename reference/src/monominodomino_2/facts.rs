//! The events and quantities of 20061.

crate::facts::facts! {
    events {
        TwoLines = "two-lines-at-once": "One block fills two lines of a board.",
        Rescued = "clear-empties-pale-line": "A clear pulls a tile out of a pale line.",
        GreenRescued = "clear-empties-pale-row": "A clear pulls a tile out of a pale row of the green board.",
        BlueRescued = "clear-empties-pale-column": "A clear pulls a tile out of a pale column of the blue board.",
        TwoPale = "two-pale-lines": "Both pale lines of a board hold a tile.",
        MostBlocks = "block-10000": "There are 10,000 blocks.",
    }
    quantities {
        Score = "score": "The score, which is the answer's first line.",
        Tiles = "tiles": "Tiles left, which is the answer's second line.",
    }
    ambiguities {
        TwoLines: "One block fills two lines here. No sample has that and a published solution gets it wrong, so the judge may have no such test; banrye clears both, as the statement says.",
    }
}
