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
  count.replaceChildren(...(left ? [element("b", "", number(left.answers.length)), " left"] : []));
  [...tiles.children].forEach((tile, place) => {
    tile.className = `tile ${row?.pattern[place] ?? ""}`;
    tile.textContent = row ? tilesOf(row.word)[place] : "";
    tile.tabIndex = isRecorded && place > 0 ? -1 : 0;
    const label = row && `Letter ${place + 1}, ${tile.textContent}, ${colourName(row.pattern[place])}`;
    tile.setAttribute("aria-label", label ?? "");
  });
}

function showTyping() {
  const typing = state.typing && rowAt(state.typing.row) ? state.typing : undefined;
  $("typing").hidden = !typing;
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
  if (isWon && words.length) return "Restart for another game.";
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

// Put the focus where the player goes on: on the row being entered, or else on the news.
function focusBoard() {
  (draftRow() ? tileAt(state.rows.length, 0) : $("news")).focus({ preventScroll: true });
}

function setTile(index, place, colour) {
  setPattern(index, recoloured(rowAt(index).pattern, place, colour));
  changed();
}

function greyTheRest() {
  if (!draftRow() || state.draft.pattern) return;
  setPattern(state.rows.length, knownGreens(draftRow().word));
  changed();
}

// Record the row being entered, with these colours.
function finishRow(pattern) {
  const draft = draftRow();
  if (!draft) return;
  const objection = refusal(state.rows.length, draft.word)
    ?? (pattern ? undefined : `First colour ${textOf(draft.word)}, or choose “${$("grey").textContent}”.`);
  if (objection) return say("preview", objection);
  record({ word: draft.word, pattern });
  changed();
}

function submit() {
  if (state.typing) acceptTyping();
  else finishRow(state.draft.pattern);
}

// Play this word in a row, unless the mode forbids it.
function chooseWord(index, word) {
  const objection = refusal(index, word);
  if (objection) return say("preview", objection);
  setWord(index, word);
  changed();
  (rowAt(index) ? tileAt(index, 0) : $("news")).focus({ preventScroll: true });
}

function startTyping(index) {
  if (!rowAt(index)) return;
  adjust({ typing: { row: index, text: "" } });
  changed();
  $("typed").focus();
  ignoreSecondTap();
}

function stopTyping() {
  const { row } = state.typing;
  adjust({ typing: undefined });
  changed();
  tileAt(row, 0).focus();
}

function acceptTyping() {
  const { row, text } = state.typing, word = wordFor(text), size = lettersIn(text).length;
  if (!size) stopTyping();
  else if (word !== undefined) chooseWord(row, word);
  else if (size === LENGTH) say("preview", `“${text.trim()}” is not in this game’s word list.`);
  else say("preview", `A word has ${LENGTH} letters, not ${size}.`);
}

// The keyboard -----------------------------------------------------------------------------------

const COLOUR_KEYS = { B: "bx.-_*0", Y: "y1", G: "g2" };
const FORWARD = DIRECTION === "rtl" ? -1 : 1;
const ARROWS = { arrowleft: [0, -FORWARD], arrowright: [0, FORWARD], arrowup: [-1, 0], arrowdown: [1, 0] };

// Keys act on the board only, and leave the other controls alone.
function onBoardKey(event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || $("typing").contains(target)) return;
  if (target !== document.body && !$("play").contains(target)) return;
  if (actOnKey(event.key.toLowerCase(), target)) event.preventDefault();
}

// Return whether the key means anything here.
function actOnKey(key, target) {
  const onTile = target.matches("#rows .tile");
  const index = onTile ? [...$("rows").children].indexOf(target.closest("li")) : state.rows.length;
  const place = onTile ? [...target.parentNode.children].indexOf(target) : 0;
  const colour = Object.keys(COLOUR_KEYS).find((name) => key.length === 1 && COLOUR_KEYS[name].includes(key));
  if (colour && rowAt(index)) {
    setTile(index, place, colour);
    (tileAt(index, place + 1) ?? $("next")).focus();
  } else if (key === "backspace" && rowAt(index)) {
    const before = onTile ? Math.max(place - 1, 0) : LENGTH - 1;
    setTile(index, before, "B");
    tileAt(index, before).focus();
  } else if (Object.hasOwn(ARROWS, key) && onTile) {
    tileAt(index + ARROWS[key][0], place + ARROWS[key][1])?.focus();
  } else if (key === "enter" && (onTile || !target.matches("button"))) {
    submit();
    focusBoard();
  } else if (key === "w") {
    startTyping(index);
  } else if (key === "u") {
    undo();
    changed();
    focusBoard();
  } else {
    return false;
  }
  return true;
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
$("typed").addEventListener("input", () => adjust({ typing: { ...state.typing, text: $("typed").value } }));
$("typed").addEventListener("keydown", (event) => {
  const action = { Enter: acceptTyping, Escape: stopTyping }[event.key];
  if (!action || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  action();
});
document.addEventListener("keydown", onBoardKey);
