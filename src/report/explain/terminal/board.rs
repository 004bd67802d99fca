//! One board as aligned lines. The characters say everything; colour only repeats it.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};
use banrye_reference::frame::{Board, Cell, Mark, Paint, Tone};
use unicode_width::UnicodeWidthStr;

use super::layout::{Block, DIM, paint, painted, wrap, wrap_list};
use crate::i18n::{Message, say};
use crate::report::explain::compare::{CellSet, cells, shape};
use crate::report::explain::window::{extent, is_window};
use crate::report::text::{BAD, BOLD};

/// The widths that keep the cells of several boards in the same columns.
pub(super) struct ColumnWidths<'a> {
    row_number: usize,
    /// A cell's text ends in the same column as its neighbours', and its suffix starts there.
    text: usize,
    suffix: usize,
    starred: &'a CellSet,
}

impl<'a> ColumnWidths<'a> {
    /// The widths for all of `boards`, with a `*` after the `starred` cells.
    pub(super) fn new<'b>(boards: impl Iterator<Item = &'b Board>, starred: &'a CellSet) -> Self {
        let digits = |number: usize| number.checked_ilog10().unwrap_or(0) as usize + 1;
        let mut widths = Self { row_number: 1, text: 1, suffix: 0, starred };
        for ((r, c), cell) in boards.flat_map(cells) {
            widths.row_number = widths.row_number.max(digits(r));
            widths.text = widths.text.max(digits(c)).max(cell.text.width());
            widths.suffix = widths.suffix.max(suffix(cell).width());
        }
        widths
    }

    /// How many cells fit in a line of `columns`: one at least.
    pub(super) fn cells_in(&self, columns: usize) -> usize {
        (columns.saturating_sub(self.row_number + 1) / self.pitch()).max(1)
    }

    fn pitch(&self) -> usize {
        self.text + self.suffix + 2 + usize::from(!self.starred.is_empty())
    }

    /// A line of column numbers, then the rows.
    pub(super) fn draw(&self, board: &Board) -> Block {
        let (top, left) = board.origin;
        let (margin, text, rest) = (self.row_number, self.text, self.pitch() - self.text - 1);
        let numbers = (left..left + shape(board).1).map(|c| format!(" {c:>text$}{:rest$}", ""));
        let numbers = format!("{:margin$} {}", "", numbers.collect::<String>());
        let rows = (top..).zip(&board.rows).map(|(r, row)| {
            let row: String = (left..).zip(row).map(|(c, cell)| self.cell((r, c), cell)).collect();
            format!("{} {row}", paint(DIM, &format!("{r:>margin$}")))
        });
        [paint(DIM, numbers.trim_end())].into_iter().chain(rows).collect()
    }

    fn cell(&self, place: (usize, usize), cell: &Cell) -> String {
        let text = match (cell.text.as_str(), cell.tone) {
            ("", Tone::Absent) => " ",
            ("", _) => ".",
            (text, _) => text,
        };
        let (open, close, edge) = match cell.mark {
            Mark::None => (" ", " ", Style::new()),
            Mark::Chosen => ("[", "]", BOLD),
            Mark::Rival => ("(", ")", Style::new()),
            Mark::Path => ("~", "~", Style::new()),
        };
        let star = match self.starred.contains(&place) {
            true => paint(BAD, "*"),
            false => " ".repeat(usize::from(!self.starred.is_empty())),
        };
        let suffix = suffix(cell);
        let (before, after) = (self.text - text.width(), self.suffix - suffix.width());
        let content = paint(style(cell), &format!("{text}{suffix}"));
        // An unmarked cell has no bracket for its star to follow.
        let end = match cell.mark {
            Mark::None => format!("{star} "),
            _ => format!("{}{star}", paint(edge, close)),
        };
        format!("{:before$}{}{content}{end}{:after$}", "", paint(edge, open), "")
    }
}

/// Says which part of the board a window shows. Nothing for a whole board.
pub(super) fn window_note(board: &Board) -> Option<String> {
    let ((rows, columns), (height, width)) = (extent(board), board.size);
    let range = |part: &Range<usize>| format!("{}-{}", part.start, part.end - 1);
    let spans = [
        (rows.len() < height).then(|| say!("rows {range}", range = range(&rows))),
        (columns.len() < width).then(|| say!("columns {range}", range = range(&columns))),
    ];
    let spans = Vec::from_iter(spans.into_iter().flatten());
    let note = say!("Part of the {height}×{width} board: {spans}.", height, width, spans);
    is_window(board).then(|| note.to_string())
}

/// How to read `boards`: what their marks mean, any `more` such entries, and the problem's legend.
pub(super) fn key<'a>(
    boards: impl Iterator<Item = &'a Board> + Clone,
    more: Option<Message>,
    legend: &Message,
    columns: usize,
) -> Block {
    const BETWEEN: &str = "   ";
    let meanings = [
        (Mark::Chosen, say!("[ ] chosen")),
        (Mark::Rival, say!("( ) other candidate")),
        (Mark::Path, say!("~ ~ path")),
    ];
    let used = |mark| boards.clone().flat_map(cells).any(|(_, cell)| cell.mark == mark);
    let marks = meanings.into_iter().filter(|&(mark, _)| used(mark)).map(|(_, meaning)| meaning);
    let has_detail = boards.clone().flat_map(cells).any(|(_, cell)| !cell.detail.is_empty());
    let marks = marks.chain(has_detail.then_some(say!("/5 second figure")));
    let has_walls = boards.clone().flat_map(cells).any(|(_, cell)| cell.walls.contains(&true));
    let marks = marks.chain(has_walls.then_some(say!("^ wall above   | wall to the right")));
    let entries = Message::joined(BETWEEN, marks.chain(more)).to_string();
    painted(DIM, [wrap_list(&entries, BETWEEN, columns), wrap(legend, columns)].concat())
}

/// The heading as an arrow, the detail after a slash, and the walls.
fn suffix(cell: &Cell) -> String {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
    let arrow = cell.heading.map_or("", |(dr, dc)| ARROWS[(dr + 1) as usize][(dc + 1) as usize]);
    let slash = if cell.detail.is_empty() { "" } else { "/" };
    let wall = |side: usize| if cell.walls[side] { ["^", "|"][side] } else { "" };
    [arrow, slash, &cell.detail, wall(0), wall(1)].concat()
}

/// Only the terminal's own six hues, which its theme keeps legible on any background, unless the
/// rules name another.
fn style(cell: &Cell) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    const ORANGE: Ansi256Color = Ansi256Color(208);
    let hue = |number: usize| match cell.paint {
        None => [Cyan, Blue, Yellow, Green, Magenta, Red][number % 6].on_default(),
        // White letters would vanish on a white background.
        Some(Paint::White) => Style::new(),
        Some(Paint::Yellow) => Yellow.on_default(),
        Some(Paint::Red) => Red.on_default(),
        Some(Paint::Orange) => ORANGE.on_default(),
        Some(Paint::Green) => Green.on_default(),
        Some(Paint::Blue) => Blue.on_default(),
    };
    match cell.tone {
        Tone::Empty if cell.paint.is_some() => hue(0),
        Tone::Piece(_) if cell.paint.is_none() && !cell.pile.is_empty() => BOLD,
        Tone::Empty => DIM,
        Tone::Absent => Style::new(),
        Tone::Wall => DIM.invert(),
        Tone::Wild => BOLD,
        Tone::Actor => BOLD.invert(),
        Tone::Piece(number) => hue(number).bold(),
        Tone::Trail(number) => hue(number),
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::join;
    use super::*;
    use crate::report::explain::compare::tests::board;

    fn plain(board: &Board, starred: &CellSet) -> String {
        let lines = ColumnWidths::new([board].into_iter(), starred).draw(board);
        let strip = |line: &String| anstream::adapter::strip_str(line).to_string();
        join(&lines.iter().map(strip).collect::<Block>())
    }

    #[test]
    fn every_part_of_a_cell_shows_without_colour_and_columns_line_up() {
        let mut board = board((99, 9), "7 12345 . | . 3 .");
        board.rows[0][0].mark = Mark::Chosen;
        board.rows[0][2].tone = Tone::Absent;
        board.rows[1][0].mark = Mark::Path;
        let cell = &mut board.rows[1][1];
        (cell.mark, cell.heading, cell.detail) = (Mark::Rival, Some((-1, 1)), "4".to_owned());
        let lines = [
            "         9        10        11",
            " 99     [7]    12345",
            "100     ~.~       (3↗/4)     .",
        ];
        assert_eq!(plain(&board, &CellSet::new()), lines.join("\n") + "\n");
    }

    #[test]
    fn stars_do_not_move_the_columns() {
        let mut board = board((1, 1), "1 2 | 3 4");
        board.rows[1][0].mark = Mark::Chosen;
        let starred = CellSet::from([(1, 1), (2, 1)]);
        assert_eq!(plain(&board, &starred), "   1   2\n1  1*  2\n2 [3]* 4\n");
    }
}
