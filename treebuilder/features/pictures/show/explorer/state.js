// What the player has entered. The address holds all of it, so Back, reloading and bookmarks work.
//
//   rows: those recorded. A correction may put a win before the last of them.
//   draft: the row being entered. Its word is undefined until the player picks or colours one,
//     and so is its pattern until they colour it: a row that nobody coloured is never recorded.
//   typing: { row, text } while a word is being typed.
//   isColouring: the latest step coloured the draft. More colours join that step. The address omits it.

const FRESH = { rows: GAME.start, draft: {}, typing: undefined };
const MOST_UNDOS = 200;

let state = FRESH;
let earlier = []; // The addresses that Undo goes back to.
let browsing = { tab: "left-tab", lookup: "" }; // Kept for a reload, but no part of the game.

// Return the position that the board shows.
function current() {
  const won = state.rows.findIndex((row) => row.pattern === WIN);
  return positionAfter(won < 0 ? state.rows : state.rows.slice(0, won + 1));
}

// Return the row being entered, or undefined if the game cannot go on.
function draftRow() {
  const here = current();
  if (here.isWon || !here.words.length) return undefined;
  const word = state.draft.word ?? here.suggestion();
  return { word, pattern: state.draft.pattern ?? knownGreens(word) };
}

function knownGreens(word) {
  const isKnown = (place) => state.rows.some((row) =>
    row.pattern[place] === "G" && letterAt(row.word, place) === letterAt(word, place));
  return PLACES.map((place) => isKnown(place) ? "G" : "B").join("");
}

// Changes ----------------------------------------------------------------------------------------

// Make a change that is too small to undo.
function adjust(change) {
  state = { ...state, ...change };
  store("replaceState");
}

function browse(change) {
  browsing = { ...browsing, ...change };
  store("replaceState");
}

// Make a change that Undo takes back.
function step(change) {
  earlier = [...earlier, addressOf({ ...state, typing: undefined })].slice(-MOST_UNDOS);
  state = { ...state, typing: undefined, isColouring: false, ...change };
  store("pushState");
}

const snapshot = () => ({ state, earlier });

// Go back as if the steps since a snapshot had never been taken.
function revertTo(before) {
  ({ state, earlier } = before);
  store("replaceState");
}

function record(row) {
  step({ rows: [...state.rows, row], draft: {} });
}

// Change a recorded row's word or pattern. The later rows stay, and so does a draft of the player's
// own word. A draft of the page's word goes if that is no longer the advice.
function correct(index, change) {
  const wasSuggested = state.draft.word === current().suggestion();
  step({ rows: state.rows.map((row, other) => other === index ? { ...row, ...change } : row) });
  if (wasSuggested && state.draft.word !== current().suggestion()) adjust({ draft: {} });
}

function setPattern(index, pattern) {
  if (index < state.rows.length) return correct(index, { pattern });
  (state.isColouring ? adjust : step)({ draft: { word: draftRow().word, pattern }, isColouring: true });
}

function setWord(index, word) {
  if (index < state.rows.length) correct(index, { word });
  else step({ draft: { ...state.draft, word } });
}

const canRestart = () => addressOf(state) !== addressOf(FRESH);
const canUndo = () => Boolean(state.typing || state.draft.pattern) || earlier.length > 0 || state.rows.length > GAME.start.length;

function restart() {
  if (canRestart()) step(FRESH);
}

function undo() {
  if (!canUndo()) return;
  if (state.typing) return adjust({ typing: undefined });
  state = earlier.length ? stateAt(earlier.at(-1)) : stepBefore(state);
  earlier = earlier.slice(0, -1);
  store("pushState");
}

// A game that came from a link has no earlier steps, so its colours and rows are taken back in turn.
function stepBefore({ rows, draft }) {
  return draft.pattern ? { rows, draft: { word: draft.word } } : { rows: rows.slice(0, -1), draft: rows.at(-1) };
}

// The address: #SLATE:BBYBG-LEMON:BYBBB/draft's word:its pattern/row being typed:its text ----------

const encoded = (text) => encodeURIComponent(text.replace(/\p{Surrogate}/gu, "")).replaceAll("-", "%2D");
const isPattern = (text) => text?.length === LENGTH && /^[BYG]+$/.test(text);

function decoded(text = "") {
  try {
    return decodeURIComponent(text);
  } catch {
    return ""; // The address was cut short or edited.
  }
}

function addressOf({ rows, draft, typing }) {
  const spelt = ({ word, pattern = "" }) => word === undefined ? "" : `${encoded(textOf(word))}:${pattern}`;
  const parts = [rows.map(spelt).join("-"), spelt(draft), typing ? `${typing.row}:${encoded(typing.text)}` : ""];
  return `#${parts.join("/").replace(/\/+$/, "")}`;
}

// Read as much of an address as makes sense.
function stateAt(address) {
  const [played, drafted = "", typed = ""] = address.slice(1).split("/");
  const rows = rowsIn(played);
  const [word, pattern] = drafted.split(":");
  const draft = { word: wordFor(decoded(word)) };
  if (draft.word !== undefined && isPattern(pattern)) draft.pattern = pattern;
  const [row, text] = typed.split(":");
  const isTyping = /^\d+$/.test(row) && row <= rows.length;
  return { rows, draft, typing: isTyping ? { row: Number(row), text: decoded(text) } : undefined };
}

// A pattern alone stands for the tree's word, and counts from the tree's root.
function rowsIn(text) {
  const rows = text.includes(":") ? [] : [...GAME.start];
  for (const part of text.split("-")) {
    const [pattern, spelt] = part.split(":").reverse();
    const word = spelt === undefined ? nodeAt(rows)?.word : wordFor(decoded(spelt));
    if (word === undefined || !isPattern(pattern)) break;
    rows.push({ word, pattern });
  }
  return rows;
}

function store(method) {
  try {
    history[method]({ earlier, browsing }, "", addressOf(state));
  } catch { /* Some file viewers keep no history. */ }
}

function restore() {
  state = stateAt(location.hash);
  earlier = history.state?.earlier ?? [];
  browsing = history.state?.browsing ?? browsing;
}
