//! The events and quantities of 17822.

crate::facts::facts! {
    events {
        AtMean = "equals-mean": "A number equals the mean, and stays as it is.",
        BelowFraction = "just-below-mean": "A number is below the mean by less than 1.",
        NothingLeft = "round-with-no-number": "A round is played after the last number is erased.",
        LargestGame = "largest-game": "Numbers are left after 50 rounds on 50 discs of 50 slots.",
    }
    quantities {
        Sum = "sum": "The sum of the numbers left, which is the answer.",
        Erased = "erased": "Numbers erased in one round.",
    }
}
