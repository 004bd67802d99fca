// The entry point: draws the page from the JSON that it carries.

/** In pixels. Wider boards go under the words of a diagnosis. */
const WIDEST_BESIDE_WORDS = 150;

/** The boards before and at the step where a mistaken game leaves the right one. */
function drawDivergence(root, { step, title, note, legend, differing, before, right, wrong }) {
  const boards = [before, right, wrong].map((side) => side?.board).filter(Boolean);
  const size = measure(boards);
  const sides = root.querySelector(".sides");
  sides.style.setProperty("--needed", `${size.columns * size.smallest}px`);
  sides.classList.toggle("unequal", right.tally !== wrong.tally);
  root.classList.toggle("wide", size.columns * size.smallest > WIDEST_BESIDE_WORDS);

  const views = new Map();
  const figure = (label, className, side) => {
    if (side.board) views.set(side, new Viewport(size));
    const picture = views.get(side)?.root ?? element("p", { className: "ending" }, ending(side));
    const caption = element("figcaption", {}, side.title && side.title !== title ? `${label} (${side.title})` : label);
    return element("figure", { className }, caption, picture, element("p", { className: "tally" }, side.tally ?? ""));
  };
  const pieces = (side) => JSON.stringify(side.board?.rows, (name, value) => (name === "mark" ? undefined : value));
  if (before && pieces(before) !== pieces(right)) sides.append(figure(say("before"), "before", before));
  sides.append(element("div", { className: "pair" }, figure(say("right"), "right", right), figure(say("mistaken"), "wrong", wrong)));
  for (const [side, view] of views) view.show(side.board, "differs", side === before ? [] : differing);
  scrollTogether([right, wrong, before].map((side) => views.get(side)?.box).filter(Boolean));

  root.querySelector("h3").textContent = say("divergence", { step, title });
  writeProse(root.querySelector(".note"), note ?? "");
  drawKey(root.querySelector(".key"), boards, differing.length > 0 && "differs");
  root.querySelector(".legend").textContent = legend;
}

/** Keeps all `boxes` on the same cells, starting with those that the first shows. */
function scrollTogether(boxes) {
  const lead = (leader) => {
    for (const box of boxes) {
      box.scrollTo(leader.scrollLeft, leader.scrollTop);
      box.ledTo = String([box.scrollLeft, box.scrollTop]);
    }
  };
  for (const box of boxes) {
    box.addEventListener("scroll", () => box.ledTo !== String([box.scrollLeft, box.scrollTop]) && lead(box));
  }
  lead(boxes[0]);
}

function ending({ state, answer, reason }) {
  return say(state, { answer, reason });
}

async function copyInput(button, input) {
  try {
    await navigator.clipboard.writeText(input);
    button.textContent = say("copied");
  } catch {
    // There is no clipboard API over plain HTTP, but the older command still works there.
    const area = document.body.appendChild(element("textarea", { value: input, style: "position: fixed; top: 0" }));
    area.select();
    button.textContent = say(document.execCommand("copy") ? "copied" : "notCopied");
    area.remove();
  }
  setTimeout(() => (button.textContent = say("copy")), 2000);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const { input, playback, divergences, watched, words } = JSON.parse(byId("data").textContent);
byId("theme").onclick = switchTheme;
byId("copy").onclick = () => copyInput(byId("copy"), input);
for (const answer of document.querySelectorAll(".answer pre")) {
  answer.classList.toggle("short", answer.textContent.length <= 12);
  answer.classList.toggle("silent", !answer.textContent);
  answer.firstChild.dataset.instead = say("noOutput");
  // A mark on all of an answer singles nothing out.
  answer.classList.toggle("whole", answer.querySelector("mark")?.textContent === answer.textContent);
}
for (const node of document.querySelectorAll(".prose")) reset(node, prose);
for (const node of document.querySelectorAll(".command")) reset(node, command);
// A log that names no crash is most useful at its end.
for (const box of document.querySelectorAll(".quotation pre:not(:has(mark))")) box.scrollTop = box.scrollHeight;
for (const box of document.querySelectorAll("pre")) {
  showCuts(box);
  reveal(box, box.querySelector("mark"));
}
for (const { board } of playback?.frames ?? []) board.rows = board.rows.map((row) => row.map((position) => playback.cells[position]));
document.querySelectorAll(".divergence").forEach((root, i) => drawDivergence(root, divergences[i]));
const allControls = [
  watched && playWatched(byId("watched"), watched),
  playback && new Player(playback, divergences[0]?.step ?? watched?.snapshots[watched.start].step).controls,
];
driveByKeys(allControls.filter(Boolean));
