// The buttons, the slider and the clock that step through some pictures.

const MILLISECONDS_PER_STEP = 900;

class Transport {
  /** `root` holds the controls and a live caption. `draw` is given the index of each picture to show. */
  constructor(root, length, draw) {
    Object.assign(this, { length, draw, caption: root.querySelector("[aria-live]") });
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
    // A screen reader cannot keep up with the clock.
    this.caption.ariaLive = timer ? "off" : "polite";
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.length - 1));
    this.slider.value = this.index;
    this.draw(this.index);
  }
}
