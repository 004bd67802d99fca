// Words and boxes of text. Text reaches the page only as text nodes, never as markup.

/** One of the page's `words`, with `values` in its places. */
function say(name, values = {}) {
  return words[name].replace(/\{(\w+)\}/g, (_, place) => values[place]);
}

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** `text` with `wrap` applied to each part that the one group of `pattern` matches. */
function wrapped(text, pattern, wrap) {
  return text.split(pattern).map((part, i) => (i % 2 ? wrap(part) : part));
}

/** The letters of code that fit a line on the narrowest phone. */
const SHORTEST_LINE = 24;

/** A line breaks before this and not in it, unless it is longer than a line. */
const unbroken = (text) => element("span", { className: text.length > SHORTEST_LINE ? "lengthy" : "unbroken" }, text);

/** A command breaks only between its words: a browser would also break after the hyphens of a flag. */
const command = (text) => wrapped(text, /(\S+)/, unbroken);

/** Sets code between backticks, and keeps flags and places such as "(2, 3)" whole. A quoted line of source stays as it is. */
function prose(text) {
  return wrapped(text, /(^ *\d+ \| .*|`[^`\n]+`|\(\d+(?:,| [<>]) \d+\)|--[a-z][a-z-]*)/m, (part) => {
    if (part.startsWith("`")) return element("code", { className: "inline" }, ...command(part.slice(1, -1)));
    return part.includes("|") ? element("code", {}, part) : unbroken(part);
  });
}

function writeProse(node, text) {
  node.replaceChildren(...prose(text));
}

/** Replaces each text inside `node` with what `set` makes of it. */
function reset(node, set) {
  for (const child of [...node.childNodes]) {
    if (child.nodeType === Node.TEXT_NODE) child.replaceWith(...set(child.data));
    else reset(child, set);
  }
}

/** A phone shows no scroll bar, so each edge that cuts the text in `box` is dashed, and a line says so. */
function showCuts(box) {
  const hint = element("p", { className: "length" });
  (box.nextElementSibling?.matches(".length") ? box.nextElementSibling : box).after(hint);
  const update = () => {
    const { scrollTop: top, scrollLeft: left } = box;
    const hidden = { top, left, bottom: box.scrollHeight - box.clientHeight - top, right: box.scrollWidth - box.clientWidth - left };
    for (const [edge, pixels] of Object.entries(hidden)) box.classList.toggle(`cut-${edge}`, pixels > 1);
    hint.hidden = Object.values(hidden).every((pixels) => pixels <= 1);
    hint.textContent = hint.hidden ? "" : say("scroll");
  };
  box.addEventListener("scroll", update);
  new ResizeObserver(update).observe(box);
  update();
}
