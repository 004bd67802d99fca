// The buttons, the slider, the keys and the timer that step through some pictures.

const MILLISECONDS_PER_STEP = 900;

class Controls {
  /** `root` holds the controls and a live caption. `draw` is given the index of each picture to show. */
  constructor(root, length, draw) {
    Object.assign(this, { root, length, draw, caption: root.querySelector("[aria-live]") });
    const [back, play, forward, slider] = root.querySelector(".controls").children;
    Object.assign(this, { playButton: play, slider });
    back.onclick = () => this.go(this.index - 1);
    forward.onclick = () => this.go(this.index + 1);
    play.onclick = () => this.toggle();
    slider.max = length - 1;
    slider.oninput = () => this.go(slider.valueAsNumber);
  }

  go(index) {
    this.pause();
    this.show(index);
  }

  toggle() {
    if (this.timer) return this.pause();
    const isAtEnd = () => this.index === this.length - 1;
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
    this.playButton.ariaPressed = String(Boolean(timer));
    // A screen reader cannot keep up with the timer.
    this.caption.ariaLive = timer ? "off" : "polite";
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.length - 1));
    this.slider.value = this.index;
    this.draw(this.index);
  }

  /** How much of its card is on the screen, of all that could be. */
  shareInView() {
    const { top, bottom, height } = this.root.getBoundingClientRect();
    return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
  }
}

/** The keys drive the one of `allControls` that is most in view. With none in view they scroll the page. */
function driveByKeys(allControls) {
  const keys = {
    ArrowLeft: (it) => it.go(it.index - 1),
    ArrowRight: (it) => it.go(it.index + 1),
    Home: (it) => it.go(0),
    End: (it) => it.go(Infinity),
    " ": (it) => it.toggle(),
  };
  // A control keeps its keys if it was reached by Tab, but not for having been clicked.
  let isTabbing = false;
  let touched;
  addEventListener("pointerdown", (event) => ([isTabbing, touched] = [false, event.target]));
  addEventListener("focusin", (event) => (touched = event.target));
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const isTaken = isTabbing && event.target.matches(event.key === " " ? "button, pre, .viewport" : "pre, .viewport");
    if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The one that was last used keeps the keys while half of it is in view.
    const priority = (it) => it.shareInView() + (it.shareInView() > 0.5 && it.root.contains(touched ?? null));
    const [driven] = allControls.filter((it) => priority(it) > 0).sort((a, b) => priority(b) - priority(a));
    if (!driven) return;
    event.preventDefault();
    keys[event.key](driven);
  });
}
