// The phrases and elements that the board and the tabs share.

const $ = (id) => document.getElementById(id);

const number = (count) => count.toLocaleString("en");
const counted = (count, noun, plural = noun + "s") => `${number(count)} ${count === 1 ? noun : plural}`;

// A percentage, which is 0% or 100% only if that is exact.
function share(part, whole) {
  if (part === whole) return "100%";
  return part * 1000 < whole ? "<0.1%" : `${Math.min(100 * part / whole, 99.9).toFixed(1)}%`;
}

const isWeighted = (position) => Boolean(GAME.weights) && position.answers.length > 0;
const isContrast = () => document.documentElement.classList.contains("contrast");
const colourName = (colour) =>
  ({ B: "grey", Y: isContrast() ? "blue" : "yellow", G: isContrast() ? "orange" : "green" })[colour];
const spoken = ({ word, pattern }) => `${textOf(word)}: ${[...pattern].map(colourName).join(", ")}`;

// Say how many words fit: "3 answers", or else "2 unlisted words".
function wordsLeft({ answers, unlisted }) {
  return answers.length ? counted(answers.length, "answer") : counted(unlisted.length, "unlisted word");
}

const collator = new Intl.Collator();

// Answers go by weight and then the alphabet; other words by preference, the familiar ones first.
function likeliestFirst(words) {
  const tieBreak = LISTED.has(words[0]) ? (a, b) => collator.compare(textOf(a), textOf(b)) : (a, b) => a - b;
  return [...words].sort((a, b) => WEIGHTS[b] - WEIGHTS[a] || tieBreak(a, b));
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

// A disabled button would drop the keyboard's focus.
const enable = (id, enabled) => $(id).setAttribute("aria-disabled", !enabled);

// A live region speaks whenever its text is set, even to the same.
function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function tileRow(row) {
  const tiles = tilesOf(row.word).map((text, place) => element("span", `tile ${row.pattern[place]}`, text));
  const made = element("span", "tiles", ...tiles);
  made.dir = DIRECTION;
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", spoken(row));
  return made;
}

// Long lists start short, with a button for the rest.
function fill(list, items, draw, atFirst) {
  const shown = items.length > atFirst + 2 ? items.slice(0, atFirst) : items;
  list.replaceChildren(...shown.map((item) => element("li", "", draw(item))));
  if (shown === items) return list.prepend(...jumps([...list.children]));
  const showAll = () => {
    fill(list, items, draw, Infinity);
    list.querySelectorAll("li:not(.jumps)")[atFirst].firstChild.focus({ preventScroll: true });
    ignoreSecondTap();
  };
  list.append(element("li", "more", button("", showAll, `Show all ${number(items.length)}`)));
}

const LONG_LIST = 100;

// Return a row of buttons, one to each first letter, if these are many words in alphabetical order.
function jumps(entries) {
  const firsts = new Map();
  let latest;
  for (const entry of entries.length > LONG_LIST ? entries : []) {
    const [letter] = entry.querySelector(".word b")?.textContent.normalize("NFD") ?? "";
    if (!letter || (letter !== latest && firsts.has(letter))) return [];
    if (letter !== latest) firsts.set(latest = letter, entry);
  }
  const buttons = [...firsts].map(([letter, entry]) => button("", () => {
    entry.scrollIntoView({ block: "center" });
    entry.firstChild.focus({ preventScroll: true });
    ignoreSecondTap();
  }, letter));
  return buttons.length > 1 ? [element("li", "jumps", ...buttons)] : [];
}

const DOUBLE_TAP_MS = 400, DOUBLE_TAP_PIXELS = 24;
let latestTap, tapToGuard;

// Call this when a tap puts something else under the finger.
function ignoreSecondTap() {
  tapToGuard = latestTap && { x: latestTap.clientX, y: latestTap.clientY, until: performance.now() + DOUBLE_TAP_MS };
}

function isSecondTap({ clientX, clientY, timeStamp }) {
  return timeStamp < tapToGuard?.until && Math.hypot(clientX - tapToGuard.x, clientY - tapToGuard.y) < DOUBLE_TAP_PIXELS;
}

document.addEventListener("click", (event) => {
  latestTap = event.detail > 0 ? event : undefined; // A key's click has no count.
  if (latestTap && isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tapToGuard = undefined;
  }
}, { capture: true });
document.addEventListener("keydown", () => { latestTap = tapToGuard = undefined; }, { capture: true });
