// Plays a watched program's board beside the right one.

/** Its steps are numbered as in the right game. Those of a search have no number. */
function playWatched(root, { start, snapshots }) {
  const lastStep = Math.max(...snapshots.map((snapshot) => snapshot.step));
  const boards = snapshots.flatMap((snapshot) => [snapshot.right, snapshot.actual]);
  const size = measure(boards);
  drawKey(root.querySelector(".key"), boards, "differs");
  root.querySelector(".sides").style.setProperty("--needed", `${size.columns * size.smallest}px`);
  const figures = [...root.querySelectorAll("figure")];
  const views = figures.map((figure) => {
    const view = new Viewport(size);
    figure.append(view.root);
    return view;
  });
  const controls = new Controls(root, snapshots.length, (index) => {
    const { step, title, note, legend, captions, right, actual, differing } = snapshots[index];
    figures.forEach((figure, side) => writeProse(figure.querySelector("figcaption"), captions[side]));
    [right, actual].forEach((board, side) => views[side].show(board, "differs", differing));
    figures[1].className = differing.length > 0 ? "wrong" : "right";
    const heading = step === null ? title : say("step", { step, title });
    root.querySelector("h3").textContent = root.querySelector("input").ariaValueText = heading;
    writeProse(root.querySelector(".note"), note);
    writeProse(root.querySelector(".legend"), legend);
    root.querySelector(".position").textContent = step === null ? "" : `${String(step).padStart(String(lastStep).length)} / ${lastStep}`;
  });
  controls.show(start);
  scrollTogether(views.map((view) => view.box));
  return controls;
}
