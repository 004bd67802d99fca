// Brings the page to life from the JSON that it carries.

/** In pixels. Wider boards go under the words of a diagnosis. */
const WIDEST_BESIDE_WORDS = 150;

/** The boards before and at the step where a mistaken game leaves the right one. */
function drawParting(root, { step, title, note, differing, before, right, wrong }) {
  const boards = [before, right, wrong].map((side) => side?.board).filter(Boolean);
  const size = measure(boards);
  const figure = (label, className, side, places) => {
    const picture = side.board
      ? element("div", { className: "viewport" }, drawBoard(side.board, size, "differs", places))
      : element("p", { className: "ending" }, ending(side));
    const caption = element("figcaption", {}, side.title && side.title !== title ? `${label} (${side.title})` : label);
    return element("figure", { className }, caption, picture, element("p", { className: "tally" }, side.tally ?? ""));
  };

  const sides = root.querySelector(".sides");
  const pieces = (side) => JSON.stringify(side.board, (name, value) => (name === "mark" ? undefined : value));
  if (before && pieces(before) !== pieces(right)) sides.append(figure("Before", "before", before, []));
  sides.append(figure("Right", "right", right, differing), figure("Mistaken", "wrong", wrong, differing));
  sides.classList.toggle("unequal", right.tally !== wrong.tally);
  root.classList.toggle("wide", size.columns * size.smallest > WIDEST_BESIDE_WORDS);
  // All boards scroll to the same place: the first difference.
  const first = [...sides.querySelectorAll(".right .cell")].findIndex((cell) => cell.matches(".differs"));
  for (const box of sides.querySelectorAll(".viewport")) reveal(box, box.querySelectorAll(".cell")[first]);

  root.querySelector("h3").textContent = `The games part at step ${step} · ${title}`;
  writeNote(root.querySelector(".note"), note ?? "");
  const compared = [right.board, wrong.board].filter(Boolean);
  drawKey(root.querySelector(".key"), compared, differing.length > 0 && "differs");
}

function ending({ state, answer, reason }) {
  return { ended: `Has ended, and answers ${answer}`, endless: "Never ends", crashed: `Crashes: ${reason}` }[state];
}

async function copyInput(button, input) {
  try {
    await navigator.clipboard.writeText(input);
    button.textContent = "Copied";
  } catch {
    // There is no clipboard API over plain HTTP, but the older command still works there.
    const area = document.body.appendChild(element("textarea", { value: input, style: "position: fixed; top: 0" }));
    area.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy failed";
    area.remove();
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const { input, film, divergences } = JSON.parse(byId("data").textContent);
byId("theme").onclick = switchTheme;
byId("copy").onclick = () => copyInput(byId("copy"), input);
for (const answer of document.querySelectorAll(".answer pre")) {
  answer.classList.toggle("short", answer.textContent.length <= 12);
  answer.classList.toggle("silent", !answer.textContent);
}
// A traceback or a log tells most at its end.
for (const box of document.querySelectorAll(".details pre")) box.scrollTop = box.scrollHeight;
for (const box of document.querySelectorAll("pre")) reveal(box, box.querySelector("mark"));
document.querySelectorAll(".parting").forEach((root, i) => drawParting(root, divergences[i]));
if (film) new Player(film, divergences[0]?.step);
