// Steps through a playback by slider, buttons, keys or a timer.

const byId = (id) => document.getElementById(id);

class Player {
  /** Opens at the frame of `step`, or at the first if that one is folded. */
  constructor(playback, step) {
    this.frames = playback.frames;
    const boards = playback.frames.map((frame) => frame.board);
    this.lastStep = playback.steps;
    this.viewport = new Viewport(measure(boards));
    byId("board").append(this.viewport.root);
    this.number = (step) => String(step).padStart(String(playback.steps).length);
    this.entries = this.listSteps();
    drawKey(byId("key"), boards, "changed");
    this.controls = new Controls(byId("player"), playback.frames.length, (index) => this.show(index));
    this.controls.show(playback.frames.findIndex((frame) => frame.step === step));
  }

  /** One entry for each frame, and between them the option that opens what is folded. */
  listSteps() {
    const list = byId("steps");
    const listGap = (gap) => {
      if (!gap) return;
      const option = element("code", {}, `--steps ${gap.range}`);
      list.append(element("li", { className: "gap" }, say("folded", { count: gap.length }), " ", option));
    };
    listGap(this.gapBefore(0));
    return this.frames.map(({ step, title, notable }, index) => {
      const className = notable ? "notable" : "";
      const entry = element("button", { className, tabIndex: -1, onclick: () => this.controls.go(index) }, title);
      entry.dataset.step = this.number(step);
      list.append(element("li", {}, entry));
      listGap(this.gapBefore(index + 1));
      return entry;
    });
  }

  /** The steps that are folded before frame number `index`, which may be one past the last. */
  gapBefore(index) {
    const first = (this.frames[index - 1]?.step ?? -1) + 1;
    const last = (this.frames[index]?.step ?? this.lastStep + 1) - 1;
    if (first <= last) return { length: last - first + 1, range: first === last ? `${first}` : `${first}-${last}` };
  }

  show(index) {
    this.entries[this.index]?.removeAttribute("aria-current");
    this.index = index;
    const frame = this.frames[this.index];
    for (const part of ["title", "tally"]) byId(part).textContent = frame[part];
    writeProse(byId("note"), frame.note);
    byId("step").textContent = this.number(frame.step);
    byId("slider").ariaValueText = say("step", frame);

    const gaps = { skippedBefore: this.gapBefore(this.index), skippedAfter: this.gapBefore(this.index + 1) };
    const told = Object.entries(gaps).filter(([, gap]) => gap).map(([side, gap]) => say(side, { count: gap.length, range: gap.range }));
    const parts = told.length > 1 ? say("both", { others: told[0], last: told[1] }) : told[0];
    byId("folded").textContent = parts ? say("skipped", { parts }) : "";

    this.viewport.show(frame.board, "changed", frame.changed);
    this.entries[this.index].ariaCurrent = "true";
    reveal(byId("steps"), this.entries[this.index]);
  }
}
