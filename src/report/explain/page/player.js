// Steps through a film by slider, buttons, keys or the clock.

const MILLISECONDS_PER_STEP = 900;

const byId = (id) => document.getElementById(id);

class Player {
  /** Opens at the frame of `step`, or at the first if that one is folded. */
  constructor(film, step) {
    this.frames = film.frames;
    const boards = film.frames.map((frame) => frame.board);
    this.size = measure(boards);
    this.number = (step) => String(step).padStart(String(film.steps).length);
    this.entries = this.listSteps(film.steps);
    drawKey(byId("key"), boards, "changed");
    this.listen();
    this.show(film.frames.findIndex((frame) => frame.step === step));
  }

  /** One entry for each frame, and between them the option that opens what is folded. */
  listSteps(lastStep) {
    const list = byId("steps");
    const listGap = (first, last) => {
      if (first > last) return;
      const option = element("code", {}, `--steps ${first === last ? first : `${first}-${last}`}`);
      list.append(element("li", { className: "gap" }, `${last - first + 1} folded: `, option));
    };
    listGap(0, this.frames[0].step - 1);
    return this.frames.map(({ step, title, notable }, index) => {
      const className = notable ? "notable" : "";
      const entry = element("button", { className, tabIndex: -1, onclick: () => this.go(index) }, title);
      entry.dataset.step = this.number(step);
      list.append(element("li", {}, entry));
      listGap(step + 1, (this.frames[index + 1]?.step ?? lastStep + 1) - 1);
      return entry;
    });
  }

  listen() {
    const back = () => this.go(this.index - 1);
    const forward = () => this.go(this.index + 1);
    const toggle = () => (this.timer ? this.pause() : this.play());
    byId("back").onclick = back;
    byId("forward").onclick = forward;
    byId("play").onclick = toggle;
    byId("slider").oninput = (event) => this.go(event.target.valueAsNumber);

    const keys = { ArrowLeft: back, ArrowRight: forward, Home: () => this.go(0), End: () => this.go(Infinity), " ": toggle };
    addEventListener("keydown", (event) => {
      const pressesButton = event.key === " " && event.target.matches("button:not(#steps *)");
      if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  go(index) {
    this.pause();
    this.show(index);
  }

  play() {
    const isAtEnd = () => this.index === this.frames.length - 1;
    const advance = () => {
      this.show(isAtEnd() ? 0 : this.index + 1);
      if (isAtEnd()) this.pause();
    };
    this.setTimer(setInterval(advance, MILLISECONDS_PER_STEP));
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.setTimer(null);
  }

  setTimer(timer) {
    this.timer = timer;
    byId("play").ariaPressed = String(Boolean(timer));
    // A screen reader cannot keep up with the clock.
    byId("caption").ariaLive = timer ? "off" : "polite";
  }

  show(index) {
    this.entries[this.index]?.removeAttribute("aria-current");
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    const frame = this.frames[this.index];
    for (const part of ["title", "tally"]) byId(part).textContent = frame[part];
    writeNote(byId("note"), frame.note);
    byId("step").textContent = this.number(frame.step);
    Object.assign(byId("slider"), { value: this.index, ariaValueText: `Step ${frame.step}: ${frame.title}` });

    const viewport = byId("board");
    viewport.replaceChildren(drawBoard(frame.board, this.size, "changed", frame.changed));
    reveal(viewport, viewport.querySelector(".chosen") ?? viewport.querySelector(".changed, .actor"));
    this.entries[this.index].ariaCurrent = "true";
    reveal(byId("steps"), this.entries[this.index]);
  }
}
