//! 19238, Start Taxi: fetch the nearest passenger, carry them, and get twice that fuel back.

mod generate;
mod solve;
#[cfg(test)]
mod tests;

use crate::builtin::kit::prelude::*;

const ON_A_WALL: Message = say!("the taxi, an origin or a destination is on a wall");

static FORMAT: LazyFormat = LazyFormat::new(
    "N:2..20, M:1..N*N, F:1..500000; cell[N][N]:0..1; r:1..N, c:1..N; cell[r][c] == 0
    repeat M {
        r1:1..N, c1:1..N, r2:1..N, c2:1..N
        cell[r1][c1] == 0; cell[r2][c2] == 0; r1 != r2 or c1 != c2
    } distinct(r1, c1)",
    || vec![ON_A_WALL, ON_A_WALL, ON_A_WALL, say!("a destination must differ from its origin")],
);

pub(super) struct StartTaxi;

impl Formatted for StartTaxi {
    const NAME: &'static str = "19238";
    const FORMAT: &'static LazyFormat = &FORMAT;
    const SIZES: RangeInclusive<usize> = 2..=20;
    const INFO: ProblemInfo = ProblemInfo {
        slug: "start-taxi",
        title: "Start Taxi",
        korean_title: "스타트 택시",
        time_limit: Duration::from_secs(1),
        memory_limit_mb: 512,
        caveat: Some(Caveat::NoExtraTime),
        small_size: 5,
    };
    const REFERENCE: &'static Reference = &banrye_reference::start_taxi::REFERENCE;
    const SOLVE: fn(&mut Items<'_>) -> String = solve::solve;

    fn family(choices: &mut dyn Choices, dimensions: &[usize]) -> String {
        generate::city(choices, dimensions[0])
    }
}
