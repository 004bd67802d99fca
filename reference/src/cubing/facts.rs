//! The events and quantities of 5373.

crate::facts::facts! {
    events {
        SecondTest = "second-test": "A second test starts from the solved cube again.",
        MostTests = "test-100": "There are 100 tests.",
        MostMoves = "move-1000": "A test has 1000 moves.",
    }
    quantities {
        Tests = "tests": "Tests in the input.",
        Moves = "moves": "Moves in one test.",
    }
}
