// Draws boards.

const MARKS = ["chosen", "rival", "path", "changed", "differs"];
/** The most characters of a label that a cell is made wide enough for. */
const LONGEST_LABEL = 5;
/** A cell as wide as this many letters is high enough for three pieces. A higher pile ends its game, and may stick out. */
const PILE_LETTERS = 4.6;
const ARROWS = "↖↑↗← →↙↓↘";

/** Where a heading is in `ARROWS` and in the words for it. */
const compass = ([down, right]) => down * 3 + right + 4;

/** The boards of a playback share their equal cells. */
function distinctCells(boards) {
  const cells = new Set();
  for (const board of boards) for (const row of board.rows) for (const cell of row) cells.add(cell);
  return [...cells];
}

/** A label that fits a cell: 123456 becomes "123K", and "200:98765" becomes "200:…". */
function shorten(label) {
  if (label.length <= LONGEST_LABEL) return label;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const rounded = label.replace(/\d{4,}/g, (digits) => compact.format(digits));
  return rounded.length <= LONGEST_LABEL ? rounded : label.replace(/\d+$/, "…");
}

/** The sizes that suit all of `boards`, so that cells keep their size from step to step. */
function measure(boards) {
  let [rows, columns, letters, busy] = [1, 1, 1, false];
  for (const board of boards) {
    rows = Math.max(rows, board.rows.length);
    columns = Math.max(columns, board.rows[0].length);
  }
  for (const { text = "", detail = "", heading, pile } of distinctCells(boards)) {
    letters = Math.max(letters, Math.min(LONGEST_LABEL, pile ? PILE_LETTERS : Math.max(text.length, detail.length * 0.9)));
    busy ||= Boolean(heading || detail || pile);
  }
  // Room for letters of the least size that `board.css` sets.
  const smallest = Math.round(busy ? Math.max(34, letters * 10) : Math.max(22, letters * 8.5));
  return { rows, columns, letters, smallest };
}

/** An empty table for `board`, with its row and column numbers. */
function drawTable({ origin: [top, left], rows }, size) {
  const numbers = rows[0].map((_, c) => element("th", { scope: "col" }, left + c));
  const corner = element("td", { className: "corner" });
  const table = element("table", { className: "board" }, element("tr", {}, corner, ...numbers));
  table.append(...rows.map((row, r) => element("tr", {}, element("th", { scope: "row" }, top + r), ...row.map(() => element("td")))));
  for (const name of ["rows", "columns", "letters"]) table.style.setProperty(`--${name}`, size[name]);
  table.style.setProperty("--smallest", `${size.smallest}px`);
  return table;
}

/** Puts `board` in its `table`, with the class `flag` on each of `places`. A large board is slow to draw, so equal cells stay. */
function fillTable(table, board, flag, places) {
  const [top, left] = board.origin;
  const flagged = new Set(places.map(String));
  const slots = table.querySelectorAll("td:not(.corner)");
  board.rows.forEach((row, r) => row.forEach((cell, c) => {
    const place = [top + r, left + c];
    const [slot, shown] = [slots[r * row.length + c], { cell, flag: flagged.has(String(place)) && flag }];
    if (slot.shown?.cell !== cell || slot.shown.flag !== shown.flag) slot.replaceChildren(drawCell(cell, place, shown.flag));
    slot.shown = shown;
    slot.firstChild.classList.toggle("focus", String(place) === String(board.focus));
  }));
}

function drawCell({ kind, colour, paint, text = "", detail = "", heading, walls = [], pile, mark }, [row, column], flag) {
  // Two different labels must not be rounded to the same.
  const label = (full) => (flag === "differs" ? full : shorten(full));
  const classes = ["cell", kind, mark, flag, heading && "facing", detail && "detailed", pile && "pile", paint && `painted ${paint}`];
  const piece = ({ number, heading }) => element("b", {}, `${number}${ARROWS[compass(heading)]}`);
  const node = element("div", { className: classes.filter(Boolean).join(" ") }, ...(pile?.map(piece) ?? [label(text)]));
  if (!pile && Math.max(label(text).length, label(detail).length) > LONGEST_LABEL) node.classList.add("long");
  if (pile) node.style.setProperty("--pieces", pile.length);
  node.append(...walls.map((side) => element("i", { className: `fence fence-${side}` })));
  // The golden angle keeps the hues of nearby numbers far apart, however many there are.
  if (colour !== undefined) node.style.setProperty("--hue", (colour * 137.5 + 110) % 360);
  if (detail) node.append(element("small", {}, label(detail)));
  if (heading) {
    const arrow = element("i", { className: "heading" });
    arrow.style.setProperty("--turn", `${Math.atan2(heading[1], -heading[0])}rad`);
    node.append(arrow);
  }
  const facing = heading && words.facing[compass(heading)];
  const content = detail ? `${text} / ${detail}` : text;
  node.title = [`(${row}, ${column})`, content, facing, words[mark], words[flag]].filter(Boolean).join(", ");
  return node;
}

/** Fills `list` with the meaning of all that `boards` use, and of `flag`. */
function drawKey(list, boards, flag) {
  const cells = distinctCells(boards);
  const add = (sample, meaning) => list.append(element("li", {}, sample, meaning));
  const sample = (cell, flag) => Object.assign(drawCell({ kind: "sample", ...cell }, [], flag), { title: "" });
  for (const mark of MARKS) {
    if (mark === flag || cells.some((cell) => cell.mark === mark)) add(sample({ mark }), say(mark));
  }
  if (cells.some((cell) => cell.heading)) add(sample({ heading: [-1, 0] }), say("direction"));
  if (cells.some((cell) => cell.walls)) add(sample({ walls: ["right"] }), say("wall"));
  if (cells.some((cell) => cell.detail && !cell.pile)) add(element("span", { className: "figures" }, "3", element("small", {}, "5")), say("secondFigure"));
  if (cells.some(({ text = "", detail = "", pile }) => !pile && Math.max(text.length, detail.length) > LONGEST_LABEL)) {
    add("", say("shortened"));
  }
}

/** Scrolls `box`, and never the page, if `target` is out of `outer`, the part of it that can be seen. */
function reveal(box, target, outer = box.getBoundingClientRect()) {
  // Of a text that runs over several lines, the first.
  const inner = target?.getClientRects()[0];
  if (!inner) return;
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
  }
}
