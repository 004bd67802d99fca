// Draws boards. Text reaches the page only as text nodes, never as markup.

const MARKS = ["chosen", "rival", "path", "changed", "differs"];
/** The most characters of a label that a cell is made wide enough for. */
const LONGEST_LABEL = 5;

/** One of the page's `words`, with `values` in its places. */
function say(name, values = {}) {
  return words[name].replace(/\{(\w+)\}/g, (_, place) => values[place]);
}

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Puts `note` in `node`, keeping each place such as "(2, 3)" on one line. */
function writeNote(node, note) {
  const parts = note.split(/(\(\d+(?:,| [<>]) \d+\))/);
  node.replaceChildren(...parts.map((part, i) => (i % 2 ? element("span", { className: "place" }, part) : part)));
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
    for (const { text = "", detail = "", heading } of board.rows.flat()) {
      letters = Math.max(letters, Math.min(LONGEST_LABEL, Math.max(text.length, detail.length * 0.72)));
      busy ||= Boolean(heading || detail);
    }
  }
  const smallest = Math.round(busy ? Math.max(34, letters * 10) : Math.max(22, letters * 8));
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
      const node = drawCell(cell, place, flagged.has(String(place)) && flag);
      node.classList.toggle("focus", String(place) === String(board.focus));
      return element("td", {}, node);
    });
    table.append(element("tr", {}, element("th", { scope: "row" }, top + r), ...cells));
  });
  for (const name of ["rows", "columns", "letters"]) table.style.setProperty(`--${name}`, size[name]);
  table.style.setProperty("--smallest", `${size.smallest}px`);
  return table;
}

function drawCell({ kind, colour, text = "", detail = "", heading, mark }, [row, column], flag) {
  // Two different labels must not be rounded to the same.
  const label = (full) => (flag === "differs" ? full : shorten(full));
  const classes = ["cell", kind, mark, flag, heading && "facing", detail && "detailed"];
  const node = element("div", { className: classes.filter(Boolean).join(" ") }, label(text));
  if (label(text).length > LONGEST_LABEL) node.style.setProperty("--letters", label(text).length);
  // The golden angle keeps the hues of nearby numbers far apart, however many there are.
  if (colour !== undefined) node.style.setProperty("--hue", (colour * 137.5 + 110) % 360);
  if (detail) node.append(element("small", {}, label(detail)));
  if (heading) {
    const arrow = element("i", { className: "heading" });
    arrow.style.setProperty("--turn", `${Math.atan2(heading[1], -heading[0])}rad`);
    node.append(arrow);
  }
  const facing = heading && words.facing[heading[0] * 3 + heading[1] + 4];
  const content = detail ? `${text} / ${detail}` : text;
  node.title = [`(${row}, ${column})`, content, facing, words[mark], words[flag]].filter(Boolean).join(", ");
  return node;
}

/** Fills `list` with the meaning of all that `boards` use, and of `flag`. */
function drawKey(list, boards, flag) {
  const cells = boards.flatMap((board) => board.rows.flat());
  const add = (sample, meaning) => list.append(element("li", {}, sample, meaning));
  const sample = (cell, flag) => Object.assign(drawCell({ kind: "sample", ...cell }, [], flag), { title: "" });
  for (const mark of MARKS) {
    if (mark === flag || cells.some((cell) => cell.mark === mark)) add(sample({ mark }), say(mark));
  }
  if (cells.some((cell) => cell.heading)) add(sample({ heading: [-1, 0] }), say("direction"));
  if (cells.some((cell) => cell.detail)) add(element("span", { className: "figures" }, "3", element("small", {}, "5")), say("secondFigure"));
  if (cells.some(({ text = "", detail = "" }) => Math.max(text.length, detail.length) > LONGEST_LABEL)) {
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
