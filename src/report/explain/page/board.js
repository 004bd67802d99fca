// Draws boards. Text reaches the page only as text nodes, never as markup.

const MARKS = {
  chosen: "chosen",
  rival: "rival",
  path: "path",
  changed: "changed",
  differs: "differs",
};
const HEADINGS = ["up-left", "up", "up-right", "left", "", "right", "down-left", "down", "down-right"];

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Puts `note` in `node`, keeping each place such as "(2, 3)" on one line. */
function writeNote(node, note) {
  const parts = note.split(/(\(\d+, \d+\))/);
  node.replaceChildren(...parts.map((part, i) => (i % 2 ? element("span", { className: "place" }, part) : part)));
}

/** The sizes that suit all of `boards`, so that cells keep their size from step to step. */
function measure(boards) {
  let [rows, columns, letters, busy] = [1, 1, 1, false];
  for (const board of boards) {
    rows = Math.max(rows, board.rows.length);
    columns = Math.max(columns, board.rows[0].length);
    for (const { text = "", detail = "", heading } of board.rows.flat()) {
      letters = Math.max(letters, text.length, detail.length * 0.72);
      busy ||= Boolean(heading || detail);
    }
  }
  const smallest = busy ? Math.max(34, letters * 12) : Math.max(22, letters * 8);
  return { rows, columns, letters, smallest };
}

/** A table of `board`, with the class `flag` on each of `places`. */
function drawBoard(board, size, flag, places) {
  const [top, left] = board.origin;
  const flagged = new Set(places.map(String));
  const numbers = board.rows[0].map((_, c) => element("th", { scope: "col" }, left + c));
  const corner = element("td", { className: "corner" });
  const table = element("table", { className: "board" }, element("tr", {}, corner, ...numbers));
  board.rows.forEach((row, r) => {
    const cells = row.map((cell, c) => {
      const place = [top + r, left + c];
      return element("td", {}, drawCell(cell, place, flagged.has(String(place)) && flag));
    });
    table.append(element("tr", {}, element("th", { scope: "row" }, top + r), ...cells));
  });
  for (const name of ["rows", "columns", "letters"]) table.style.setProperty(`--${name}`, size[name]);
  table.style.setProperty("--smallest", `${size.smallest}px`);
  return table;
}

function drawCell({ kind, colour, text = "", detail, heading, mark }, [row, column], flag) {
  const classes = ["cell", kind, mark, flag, heading && "facing", detail && "detailed"];
  const node = element("div", { className: classes.filter(Boolean).join(" ") }, text);
  // The golden angle keeps the hues of nearby numbers far apart, however many there are.
  if (colour !== undefined) node.style.setProperty("--hue", (colour * 137.5 + 110) % 360);
  if (detail) node.append(element("small", {}, detail));
  if (heading) {
    const arrow = element("i", { className: "heading" });
    arrow.style.setProperty("--turn", `${Math.atan2(heading[1], -heading[0])}rad`);
    node.append(arrow);
  }
  const facing = heading && `facing ${HEADINGS[heading[0] * 3 + heading[1] + 4]}`;
  node.title = [`(${row}, ${column})`, facing, MARKS[mark], MARKS[flag]].filter(Boolean).join(", ");
  return node;
}

/** Fills `list` with the meaning of each mark on `boards`, and of `flag`. */
function drawKey(list, boards, flag) {
  const used = new Set(boards.flatMap((board) => board.rows.flat().map((cell) => cell.mark))).add(flag);
  for (const [mark, meaning] of Object.entries(MARKS).filter(([mark]) => used.has(mark))) {
    list.append(element("li", {}, element("span", { className: `cell ${mark}` }), meaning));
  }
}

/** Scrolls `box`, and never the page, if `target` is out of its view. */
function reveal(box, target) {
  if (!target) return;
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
