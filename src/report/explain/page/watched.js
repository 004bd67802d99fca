// Plays a watched program's board beside the right one.

function playWatched(root, { start, stills }) {
  const size = measure(stills.flatMap((still) => [still.right, still.actual]));
  root.querySelector(".sides").style.setProperty("--needed", `${size.columns * size.smallest}px`);
  const figures = [...root.querySelectorAll("figure")];
  const views = figures.map((figure) => {
    const view = new Viewport(size);
    figure.append(view.root);
    return view;
  });
  const transport = new Transport(root, stills.length, (index) => {
    const { step, title, note, captions, right, actual, differing } = stills[index];
    figures.forEach((figure, side) => (figure.querySelector("figcaption").textContent = captions[side]));
    [right, actual].forEach((board, side) => views[side].show(board, "differs", differing));
    figures[1].className = differing.length > 0 ? "wrong" : "right";
    root.querySelector("h3").textContent = step === null ? title : `${step} · ${title}`;
    writeNote(root.querySelector(".note"), note);
    root.querySelector(".position").textContent = `${index + 1} / ${stills.length}`;
  });
  transport.show(start);
  scrollTogether(views.map((view) => view.box));
}
