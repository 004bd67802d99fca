//! The wording of notes.

use banrye_message::say;
use banrye_reference::frame::list;

#[test]
fn a_long_list_is_cut() {
    let rows = |last: usize| say!("{rows|row|rows} {rows}", rows = list(1..=last)).english();
    assert_eq!([rows(1), rows(3)], ["row 1", "rows 1, 2 and 3"]);
    assert_eq!(rows(200), "rows 1, 2, 3, 4, 5, 6 and 194 more");
}
