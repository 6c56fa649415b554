"use strict";

// The tree ---------------------------------------------------------------------------------------

const $ = (id) => document.getElementById(id);
const strategy = JSON.parse($("strategy").textContent);
const letters = [...strategy.root[0]].length;
const WIN = "G".repeat(letters);

// A position has the `moves` that led to it and the `ends` of the games that pass through it.
// An end is a position too: its last move is all green, and it has no guess.
function position([guess, wins, ...branches], moves, parent) {
  const node = { guess, moves, parent, branches: new Map() };
  const after = (pattern) => [...moves, [guess, pattern]];
  for (const [pattern, child] of branches) {
    node.branches.set(pattern, position(child, after(pattern), node));
  }
  if (wins) {
    const end = { answer: guess, moves: after(WIN), parent: node, branches: new Map() };
    end.ends = [end];
    node.branches.set(WIN, end);
  }
  node.ends = [...node.branches.values()].flatMap((child) => child.ends);
  return node;
}

const root = position(strategy.root, strategy.given, null);
const alphabet = new Intl.Collator();
const sorted = (ends) => [...ends].sort((a, b) => alphabet.compare(a.answer, b.answer));
const spelling = (word) =>
  [...word.trim().normalize()].map((letter) => [...letter.toUpperCase()].length > 1
    ? letter : [...letter.toLowerCase()][0]).join("").replaceAll("ς", "σ");
const answers = new Map(sorted(root.ends).map((end) => [spelling(end.answer), end]));

let here = root;
let colours = []; // Of the tiles being set.
let touched = false; // Whether the player has set any of them.

// Words and elements -----------------------------------------------------------------------------

const number = (count) => count.toLocaleString("en");
const counted = (count, noun, plural = noun + "s") =>
  `${number(count)} ${count === 1 ? noun : plural}`;
const isContrast = () => document.documentElement.classList.contains("contrast");
const colourName = (colour) =>
  ({ B: "grey", Y: isContrast() ? "blue" : "yellow", G: isContrast() ? "orange" : "green" })[colour];
const spoken = ([word, pattern]) => `${word}: ${[...pattern].map(colourName).join(", ")}`;
const isLost = (turn) => turn > strategy.limit;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

function tileRow(move) {
  const [word, pattern] = move;
  const tiles = [...word].map((letter, place) => element("span", `tile ${pattern[place]}`, letter));
  const row = element("span", "row", ...tiles);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", spoken(move));
  return row;
}

// Long lists start short, with a button for the rest.
function fill(list, items, draw, atFirst) {
  const shown = items.length > atFirst + 2 ? items.slice(0, atFirst) : items;
  list.replaceChildren(...shown.map((item) => element("li", "", draw(item))));
  if (shown === items) return;
  const showAll = () => {
    fill(list, items, draw, Infinity);
    list.children[atFirst].firstChild.focus({ preventScroll: true });
  };
  list.append(element("li", "more", button("", showAll, `Show all ${number(items.length)}`)));
}

function branchButton(node) {
  const move = node.moves.at(-1);
  const left = node.answer ? "" : `${number(node.ends.length)} left`;
  const made = button("branch", () => go(node, true), tileRow(move),
    element("b", "", node.guess ?? "Solved"), element("span", "faint", left));
  const outcome = node.answer ? "Solved" : `Play ${node.guess}, ${left}`;
  made.setAttribute("aria-label", `${spoken(move)}. ${outcome}`);
  const [likeliest] = node.parent.branches.values();
  made.style.setProperty("--share", `${100 * node.ends.length / likeliest.ends.length}%`);
  return made;
}

function wordButton(end) {
  return button("word", () => {
    $("answer").value = end.answer;
    selectTab($("lookup-tab"));
    showLookup();
    $("lookup-tab").focus();
  }, end.answer);
}

// Playing ----------------------------------------------------------------------------------------

const chosen = () => here.branches.get(colours.join(""));
const enable = (id, enabled) => $(id).setAttribute("aria-disabled", !enabled);

// The address holds the position, so that Back works and a reload loses nothing.
function go(node, focus) {
  if (node !== here) {
    const patterns = node.moves.slice(root.moves.length).map(([, pattern]) => pattern);
    try {
      history.pushState(null, "", `#${patterns.join("-")}`);
    } catch { /* Some file viewers keep no history. */ }
  }
  const hadFocus = $("tiles").contains(document.activeElement);
  show(node);
  if (focus || hadFocus) ($("tiles").firstChild ?? $("next")).focus({ preventScroll: true });
  $("play").scrollIntoView({ block: "nearest" });
}

function fromAddress() {
  let node = root;
  for (const pattern of location.hash.slice(1).split("-")) {
    if (!node.branches.has(pattern)) break;
    node = node.branches.get(pattern);
  }
  return node;
}

function show(node) {
  here = node;
  touched = false;
  const patterns = [...here.branches.keys()];
  // A tile that must turn green starts green.
  colours = [...(here.guess ?? "")].map((_, place) =>
    patterns.every((pattern) => pattern[place] === "G") ? "G" : "B");
  $("tiles").replaceChildren(...[...(here.guess ?? "")].map(tileButton));
  $("tiles").hidden = $("hint").hidden = $("preview").hidden = !here.guess;
  enable("undo", here !== root);
  enable("restart", here !== root);
  showNews();
  showColours();
  showLeft();
}

function showNews() {
  const turn = here.moves.length + (here.answer ? 0 : 1);
  const late = isLost(turn) ? `, past the limit of ${strategy.limit}` : "";
  if (here.answer) {
    $("prompt").textContent = `${isLost(turn) ? "Found" : "Solved"} in ${turn}${late || "!"}`;
    $("standing").textContent = `The answer is ${here.answer}.`;
    return;
  }
  const chance = here.ends.length === 1 ? "this is it" : "could win";
  $("prompt").textContent = `Play ${here.guess}`;
  $("standing").textContent = [
    `Guess ${turn}${late}`,
    `${counted(here.ends.length, "answer")} left`,
    ...(here.branches.has(WIN) ? [chance] : []),
  ].join(" · ");
}

// Everything that names a colour.
function showColours() {
  $("contrast").setAttribute("aria-pressed", isContrast());
  $("played").replaceChildren(...here.moves.map(tileRow));
  const branches = [...here.branches.values()];
  $("branches-note").textContent = here.answer
    ? "The game is over."
    : `${here.guess} has ${counted(branches.length, "outcome")}${branches.length > 1 ? ", likeliest first" : ""}.`;
  fill($("branches"), branches, branchButton, 10);
  showTiles();
  showLookup();
}

function tileButton(letter, place) {
  const cycle = () => setColour(place, { B: "Y", Y: "G", G: "B" }[colours[place]]);
  const tile = button("", cycle, letter);
  tile.style.setProperty("--place", place);
  return tile;
}

function setColour(place, colour) {
  colours[place] = colour;
  touched = true;
  showTiles();
}

function showTiles() {
  [...$("tiles").children].forEach((tile, place) => {
    tile.className = `tile ${colours[place]}`;
    const label = `Letter ${place + 1}, ${tile.textContent}, ${colourName(colours[place])}`;
    tile.setAttribute("aria-label", label);
  });
  const next = chosen();
  const preview = !next ? [touched ? "No answer gives these colours." : ""]
    : next.answer ? ["That wins the game."]
    : ["Then play ", element("b", "", next.guess), ` · ${number(next.ends.length)} left`];
  $("preview").replaceChildren(element("span", next ? "" : "faint", ...preview));
  $("next").textContent = here.answer ? "New game" : next?.answer ? "Got it!" : "Next word";
  $("near").hidden = true;
}

function advance() {
  const next = here.answer ? root : chosen();
  if (next) return go(next, Boolean(here.answer) && document.activeElement === $("next"));
  $("preview").textContent = "Check the colours. If they are right, the answer is not on this list.";
  const slips = (pattern) => colours.filter((colour, place) => colour !== pattern[place]).length;
  const near = [...here.branches].filter(([pattern]) => slips(pattern) === 1);
  fill($("near-list"), near.map(([, node]) => node), branchButton, 3);
  $("near").hidden = !near.length;
}

// The colours come back with the word, so that one wrong tile is quick to mend.
function undo() {
  if (here === root) return;
  const [, pattern] = here.moves.at(-1);
  go(here.parent);
  colours = [...pattern];
  showTiles();
}

const KEYS = { B: "bx.-_*0", Y: "y1", G: "g2" };

// Keys act on the board only, and leave the other controls alone.
function onKey(event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target !== document.body && !$("play").contains(target)) return;
  const key = event.key.toLowerCase();
  const tiles = [...$("tiles").children];
  const place = tiles.indexOf(target);
  const colour = Object.keys(KEYS).find((name) => key.length === 1 && KEYS[name].includes(key));
  if (colour && tiles.length) {
    setColour(Math.max(place, 0), colour);
    (tiles[Math.max(place, 0) + 1] ?? $("next")).focus();
  } else if (key === "backspace" && tiles.length) {
    const last = place < 0 ? letters - 1 : Math.max(place - 1, 0);
    setColour(last, "B");
    tiles[last].focus();
  } else if ((key === "arrowleft" || key === "arrowright") && place >= 0) {
    tiles[place + (key === "arrowleft" ? -1 : 1)]?.focus();
  } else if (key === "enter" && (place >= 0 || target === document.body)) {
    advance();
  } else if (key === "u") {
    undo();
  } else {
    return;
  }
  event.preventDefault();
}

// Exploring --------------------------------------------------------------------------------------

function showLeft() {
  const turns = here.ends.map((end) => end.moves.length).sort((a, b) => a - b);
  const mean = turns.reduce((sum, turn) => sum + turn) / turns.length;
  $("outlook").textContent = `${counted(turns.length, "answer")}, found in ` +
    `${mean.toFixed(2)} guesses on average and ${turns.at(-1)} at worst.`;
  const games = new Map();
  for (const turn of turns) games.set(turn, (games.get(turn) ?? 0) + 1);
  const most = Math.max(...games.values());
  $("distribution").replaceChildren(...[...games].map(([turn, count]) => {
    const bar = element("i");
    bar.style.setProperty("--share", `${100 * count / most}%`);
    const total = number(count) + (isLost(turn) ? " lost" : "");
    return element("li", "", element("span", "", `Guess ${turn}`), bar, element("span", "", total));
  }));
  fill($("left"), sorted(here.ends), wordButton, 60);
}

function showLookup() {
  const typed = spelling($("answer").value);
  const end = answers.get(typed);
  const matches = typed && !end ? [...answers].filter(([word]) => word.startsWith(typed)) : [];
  $("path").replaceChildren(...(end?.moves ?? []).map(tileRow));
  fill($("matches"), matches.map(([, match]) => match), wordButton, 24);
  const turns = end?.moves.length;
  $("verdict").textContent = !typed ? ""
    : end ? `${end.answer} takes ${counted(turns, "guess", "guesses")}${isLost(turns) ? ": a lost game" : ""}.`
    : matches.length ? `${counted(matches.length, "answer begins", "answers begin")} like that.`
    : root.moves.length ? "No answer like that fits the moves already made."
    : "No answer on this list is spelt like that.";
}

const tabs = [...document.querySelectorAll("[role=tab]")];

function selectTab(selected) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === selected);
    tab.tabIndex = tab === selected ? 0 : -1;
    $(tab.getAttribute("aria-controls")).hidden = tab !== selected;
  }
}

function onTabKey(event) {
  const place = tabs.indexOf(event.target);
  const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey) return;
  event.preventDefault();
  const tab = tabs.at(to % tabs.length);
  selectTab(tab);
  tab.focus();
}

// Starting ---------------------------------------------------------------------------------------

const CONTRAST = `treebuilder contrast ${location.pathname}`;

function toggleContrast() {
  document.documentElement.classList.toggle("contrast");
  try {
    localStorage.setItem(CONTRAST, isContrast());
  } catch { /* Without storage, the choice lasts until the page closes. */ }
  showColours();
}

try {
  const saved = localStorage.getItem(CONTRAST);
  if (saved) document.documentElement.classList.toggle("contrast", saved === "true");
} catch { /* As above. */ }

for (const tab of tabs) {
  tab.addEventListener("click", () => selectTab(tab));
  tab.addEventListener("keydown", onTabKey);
}
$("next").addEventListener("click", advance);
$("undo").addEventListener("click", undo);
$("restart").addEventListener("click", () => go(root));
$("contrast").addEventListener("click", toggleContrast);
$("answer").addEventListener("input", showLookup);
document.addEventListener("keydown", onKey);
window.addEventListener("popstate", () => show(fromAddress()));

document.documentElement.style.setProperty("--letters", letters);
document.querySelector("main").hidden = false;
selectTab(tabs[0]);
show(fromAddress());
