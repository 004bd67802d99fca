// Shows as much of a board as fits, and says which part that is.

/** The cells that a step is about, the most important first. */
const ACTION = [".differs", ".focus", ".chosen", ".changed:not(.empty)", ".actor"];

class Viewport {
  /** `size` is what `measure` gives for all the boards that will be shown. */
  constructor(size) {
    this.size = size;
    this.box = element("div", { className: "viewport", onscroll: () => this.describe() });
    this.extent = element("span");
    this.readout = element("b");
    this.finder = element("button", { type: "button", hidden: true, onclick: () => this.follow() }, say("find"));
    this.frame = element("div", { className: "frame" }, this.box);
    this.root = element("div", { className: "view" }, this.frame, element("p", { className: "extent" }, this.extent, " ", this.finder, " ", this.readout));
    // A finger cannot hover for a cell's title.
    this.box.onclick = ({ target }) => (this.readout.textContent = target.closest(".cell")?.title ?? "");
    new ResizeObserver(() => this.describe()).observe(this.box);
  }

  /** Follows the action until the reader scrolls, and from then on keeps to the cells that they chose. */
  show(board, flag, places) {
    if (this.board && String(this.position()) !== String(this.placedAt)) this.held = this.position();
    const kept = this.held ?? (this.board && this.position());
    const outline = (it) => it && String([it.origin, it.rows.length, it.rows[0].length]);
    if (outline(board) !== outline(this.board)) this.box.replaceChildren(drawTable(board, this.size));
    this.board = board;
    this.readout.textContent = "";
    fillTable(this.box.firstChild, board, flag, places);
    if (kept) this.moveTo(kept);
    if (this.held) this.settle();
    else this.follow();
  }

  follow() {
    this.held = null;
    const action = this.action();
    const wanted = action.length > 0 ? action : [...this.box.querySelectorAll(".cell:not(.empty, .absent)")];
    if (!wanted.some(this.isInView())) reveal(this.box, wanted[0], this.pane());
    this.settle();
  }

  settle() {
    this.placedAt = this.position();
    this.describe();
  }

  action() {
    return [...this.box.querySelectorAll(ACTION.find((cells) => this.box.querySelector(cells)) ?? ":not(*)")];
  }

  /** How far the whole board is scrolled, down and right, counting what a window leaves out. */
  position() {
    const [top, left] = this.offset();
    return [top + this.box.scrollTop, left + this.box.scrollLeft];
  }

  moveTo([down, right]) {
    const [top, left] = this.offset();
    this.box.scrollTo({ top: down - top, left: right - left });
  }

  offset() {
    return this.board.origin.map((cells) => cells * this.box.querySelector(".cell").offsetWidth);
  }

  /** The part of the box that the row and column numbers do not cover. */
  pane() {
    const [box, corner] = [this.box, this.box.querySelector(".corner")].map((node) => node.getBoundingClientRect());
    const [right, bottom] = [box.left + this.box.clientWidth, box.top + this.box.clientHeight];
    return new DOMRect(corner.right, corner.bottom, right - corner.right, bottom - corner.bottom);
  }

  /** A test for whether most of a cell can be seen. */
  isInView() {
    const pane = this.pane();
    return (cell) => {
      const { top, right, bottom, left, width } = cell.getBoundingClientRect();
      return Math.max(pane.top - top, bottom - pane.bottom, pane.left - left, right - pane.right) < width / 4;
    };
  }

  /** Names the rows and columns in view, unless that is all of them, and dashes each edge that cuts the board. */
  describe() {
    if (!this.board) return;
    const { origin, size, rows } = this.board;
    const [pane, width] = [this.pane(), rows[0].length];
    // The numbers in the margins tell which rows and columns are in view, without a look at every cell.
    const inView = (scope, start, end) => {
      const isMostlyIn = (box) => Math.max(pane[start] - box[start], box[end] - pane[end]) < (box[end] - box[start]) / 4;
      const seen = [...this.box.querySelectorAll(`th[scope=${scope}]`)].map((number) => isMostlyIn(number.getBoundingClientRect()));
      return [seen.indexOf(true), seen.lastIndexOf(true)];
    };
    const [[top, bottom], [left, right]] = [inView("row", "top", "bottom"), inView("col", "left", "right")];
    // Only boards that are numbered from 1 come as windows.
    const [above, before] = String(size) === String([rows.length, width]) ? [0, 0] : origin.map((first) => first - 1);
    const cuts = { top: above + top > 0, bottom: above + bottom + 1 < size[0], left: before + left > 0, right: before + right + 1 < size[1] };
    for (const [edge, isCut] of Object.entries(cuts)) this.frame.classList.toggle(`cut-${edge}`, isCut);

    const span = (name, first, last, axis) => last - first + 1 < size[axis] && say(name, { range: `${origin[axis] + first}–${origin[axis] + last}` });
    const spans = (top, bottom, left, right) => [span("rows", top, bottom, 0), span("columns", left, right, 1)].filter(Boolean).join(", ");
    const [seen, held] = [spans(top, bottom, left, right), spans(0, rows.length - 1, 0, width - 1)];
    const sentences = [
      say("part", { height: size[0], width: size[1], spans: seen }),
      seen !== held && say("scroll"),
      seen !== held && held && say("window", { spans: held }),
    ];
    this.extent.textContent = seen && top >= 0 && left >= 0 ? sentences.filter(Boolean).join(" ") : "";
    const action = this.action();
    this.finder.hidden = action.length === 0 || action.some(this.isInView());
  }
}
