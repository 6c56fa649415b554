// The board: the advice, and the rows, any of which can be recoloured or retyped.

const USUAL_ROWS = 6;
const MODE_NAME = { hard: "Hard mode", strict: "Strict mode" }[GAME.mode];

// Tell the whole page that the state has changed.
const changed = () => document.dispatchEvent(new Event("statechange"));

const rowAt = (index) => state.rows[index] ?? (index === state.rows.length ? draftRow() : undefined);
const tileAt = (index, place) => $("rows").children[index]?.querySelectorAll(".tile")[place];

// Showing ----------------------------------------------------------------------------------------

function showBoard() {
  const here = current(), draft = draftRow();
  showNews(here, draft);
  showRows(here, draft);
  showTyping();
  say("preview", preview(here, draft));
  enable("undo", canUndo());
  enable("restart", canRestart());
  $("restart").classList.toggle("urged", here.isWon);
  for (const id of ["other", "won"]) enable(id, draft);
  enable("grey", draft && !state.draft.pattern);
  enable("next", draft && state.draft.pattern);
  $("grey").textContent = draft && knownGreens(draft.word).includes("G") ? "Rest grey" : "All grey";
}

function showNews(here, draft) {
  const [prompt, standing] = draft ? advice(here, draft.word) : ending(here);
  say("prompt", prompt);
  say("standing", standing);
  const source = !draft ? "none" : draft.word !== here.suggestion() ? "own" : here.node ? "tree" : "page";
  for (const claim of $("claims").children) claim.classList.toggle("shown", claim.id === `${source}-claim`);
  if (source === "own") say("passed-over", textOf(here.suggestion()));
}

const lateness = (turn) => isLost(turn) ? `, past the limit of ${GAME.limit}` : "";

function advice(here, word) {
  const { turn, candidates } = here;
  const facts = [`Guess ${turn}${isFree(turn) ? ", free" : ""}${lateness(turn)}`, `${wordsLeft(here)} left`];
  if (candidates.includes(word)) {
    const chance = isWeighted(here) ? `${share(WEIGHTS[word], weightOf(candidates))} to win` : "could win";
    facts.push(here.words.length === 1 ? "this is it" : candidates.length === 1 ? "should win" : chance);
  }
  return [`Play ${textOf(word)}`, facts.join(" · ")];
}

function ending({ rows, isWon, words }) {
  if (!isWon) return ["No word fits", "Check the colours and the words."];
  const turn = rows.length, answer = textOf(rows.at(-1).word);
  return [
    isLost(turn) ? `Found in ${turn}${lateness(turn)}` : `Solved in ${turn}!`,
    words.length ? `The answer is ${answer}.` : `But ${answer} does not fit the earlier colours.`,
  ];
}

// Rows are changed in place, not made anew, so that they keep the keyboard's focus.
function showRows(here, draft) {
  const list = $("rows");
  const needed = Math.max(Math.min(GAME.limit, USUAL_ROWS), state.rows.length + Boolean(draft));
  while (list.children.length < needed) list.append(newRow(list.children.length));
  while (list.children.length > needed) list.lastChild.remove();
  [...list.children].forEach((item, index) => showRow(item, index, here));
}

function newRow(index) {
  const cycle = (place) => setTile(index, place, { B: "Y", Y: "G", G: "B" }[rowAt(index).pattern[place]]);
  const tiles = element("div", "tiles", ...PLACES.map((place) => button("tile", () => cycle(place))));
  tiles.dir = DIRECTION;
  tiles.setAttribute("role", "group");
  const retype = button("retype", () => startTyping(index), $("pencil").content.cloneNode(true));
  retype.title = `Change the word in row ${index + 1}`;
  retype.setAttribute("aria-label", retype.title);
  return element("li", "", element("span", "count"), tiles, retype);
}

function showRow(item, index, here) {
  const row = rowAt(index), [count, tiles, retype] = item.children;
  const isRecorded = index < state.rows.length, counts = index < here.rows.length;
  item.className = !row ? "empty" : !isRecorded ? "draft" : counts ? "played" : "after-win";
  item.classList.toggle("blank", Boolean(row) && !isRecorded && !state.draft.pattern);
  item.classList.toggle("typing", state.typing?.row === index);
  item.inert = retype.hidden = !row;
  tiles.setAttribute("aria-label", row ? `Row ${index + 1}, ${spoken(row)}` : "");
  const left = counts && row.pattern !== WIN && positionAfter(here.rows.slice(0, index + 1));
  count.replaceChildren(...(left ? countLeft(left) : []));
  [...tiles.children].forEach((tile, place) => {
    tile.className = `tile ${row?.pattern[place] ?? ""}`;
    tile.textContent = row ? tilesOf(row.word)[place] : "";
    tile.tabIndex = isRecorded && place > 0 ? -1 : 0;
    const label = row && `Letter ${place + 1}, ${tile.textContent}, ${colourName(row.pattern[place])}`;
    tile.setAttribute("aria-label", label ?? "");
  });
}

function countLeft({ answers, candidates }) {
  return [element("b", "", number(candidates.length)), candidates.length > answers.length ? " other" : " left"];
}

function showTyping() {
  const typing = state.typing && rowAt(state.typing.row) ? state.typing : undefined;
  $("typing").hidden = !typing;
  say("objection", "");
  if (!typing) return;
  $("typing").style.setProperty("--row", typing.row);
  $("typed").setAttribute("aria-label", `The word that you played in row ${typing.row + 1}`);
  if ($("typed").value !== typing.text) $("typed").value = typing.text;
}

function preview(here, draft) {
  if (state.typing) return "Type the word that you played.";
  if (!draft || !state.draft.pattern) return brokenRule(here, draft) ?? instruction(here);
  const next = positionAfter([...here.rows, draft]);
  if (next.isWon) return "That wins the game.";
  if (!next.words.length) return "No word gives these colours.";
  if (!next.answers.length) return `No listed answer gives these colours, only ${wordsLeft(next)}.`;
  return `That leaves ${wordsLeft(next)}${next.node ? `: then play ${textOf(next.node.word)}` : ""}.`;
}

function instruction({ isWon, words, answers }) {
  if (isWon && words.length) return "Choose “New game” for the next one.";
  if (!words.length) return "Tap any tile to correct it. “What’s left” has the likely slips.";
  if (!answers.length) return "No listed answer fits. “What’s left” has the other words, and the likely slips.";
  return "Tap the tiles to match your game.";
}

function refusal(index, word) {
  const reason = breach(state.rows.slice(0, index), word);
  return reason && `${MODE_NAME} forbids ${textOf(word)}: ${reason}.`;
}

// A correction can leave a later word illegal. That row is kept, and pointed out.
function brokenRule(here, draft) {
  const rows = draft ? [...here.rows, draft] : here.rows;
  return rows.map((row, index) => refusal(index, row.word)).find(Boolean);
}

// Acting -----------------------------------------------------------------------------------------

// Put the focus where the player goes on: in the field, on the row being entered, or else on the news.
function focusBoard() {
  (state.typing ? $("typed") : draftRow() ? tileAt(state.rows.length, 0) : $("news")).focus({ preventScroll: true });
}

function setTile(index, place, colour) {
  if (!acceptTyping() || !rowAt(index)) return;
  setPattern(index, recoloured(rowAt(index).pattern, place, colour));
  changed();
}

function greyTheRest() {
  if (!acceptTyping() || !draftRow() || state.draft.pattern) return;
  setPattern(state.rows.length, knownGreens(draftRow().word));
  changed();
}

// Record the row being entered, with these colours.
function finishRow(pattern) {
  const draft = acceptTyping() && draftRow();
  if (!draft) return;
  const objection = refusal(state.rows.length, draft.word)
    ?? (pattern ? undefined : `First colour ${textOf(draft.word)}, or choose “${$("grey").textContent}”.`);
  if (objection) return say("preview", objection);
  record({ word: draft.word, pattern });
  changed();
}

const submit = () => finishRow(state.draft.pattern);

function chooseWord(index, word) {
  setWord(index, word);
  changed();
  (rowAt(index) ? tileAt(index, 0) : $("news")).focus({ preventScroll: true });
}

// Typing a word ----------------------------------------------------------------------------------

function startTyping(index, text = "") {
  if (state.typing?.row !== index && !acceptTyping()) return;
  if (!rowAt(index)) return;
  adjust({ typing: { row: index, text: (state.typing?.text ?? "") + text } });
  changed();
  $("typed").focus();
  ignoreSecondTap();
}

function setTyped(text) {
  adjust({ typing: { ...state.typing, text } });
  changed();
}

function stopTyping() {
  const { row } = state.typing;
  adjust({ typing: undefined });
  changed();
  tileAt(row, 0)?.focus();
}

// Say why what is typed cannot be played in its row, or return undefined.
function objectionTo({ row, text }) {
  const word = wordFor(text), size = lettersIn(text).length;
  if (word !== undefined) return refusal(row, word);
  return size === LENGTH ? `“${text.trim()}” is not in this game’s word list.` : `A word has ${LENGTH} letters, not ${size}.`;
}

// Return the word for the row being entered, counting one that is typed but not yet accepted.
function intendedWord() {
  const { typing, rows } = state;
  return typing?.row === rows.length && !objectionTo(typing) ? wordFor(typing.text) : draftRow()?.word;
}

// Use the word being typed, if any, and return whether the field is closed.
// Whatever changes the game begins with this, so that a typed word is never passed over.
function acceptTyping() {
  const { typing } = state;
  if (!typing) return true;
  if (!typing.text.trim()) {
    stopTyping();
  } else if (objectionTo(typing)) {
    say("objection", objectionTo(typing));
    $("typed").focus();
  } else {
    chooseWord(typing.row, wordFor(typing.text));
  }
  return !state.typing;
}

function onClick(id, action) {
  $(id).addEventListener("click", action);
}

onClick("next", submit);
onClick("won", () => finishRow(WIN));
onClick("grey", greyTheRest);
onClick("other", () => startTyping(state.rows.length));
onClick("cancel", () => { stopTyping(); ignoreSecondTap(); });
onClick("accept", () => { acceptTyping(); ignoreSecondTap(); });
onClick("undo", () => { undo(); changed(); });
onClick("restart", () => { restart(); changed(); });
$("typed").addEventListener("input", () => setTyped($("typed").value));
$("typed").addEventListener("keydown", (event) => {
  const action = { Enter: acceptTyping, Escape: stopTyping }[event.key];
  if (!action || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  action();
});
