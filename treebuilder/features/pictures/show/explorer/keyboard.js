// The keyboard on the board: its shortcuts, words typed straight onto it, and its cursor.

const COLOUR_KEYS = { B: "bx.-_*0", Y: "y1", G: "g2" };
const FORWARD = DIRECTION === "rtl" ? -1 : 1;
const ARROWS = { arrowleft: [0, -FORWARD], arrowright: [0, FORWARD], arrowup: [-1, 0], arrowdown: [1, 0] };

const colourFor = (key) => Object.keys(COLOUR_KEYS).find((name) => key.length === 1 && COLOUR_KEYS[name].includes(key));

// Keys act on the board only, and leave the other controls alone.
function onBoardKey(event) {
  const { target, timeStamp } = event, key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || key === "shift" || $("typing").contains(target)) return;
  if (target !== document.body && !$("play").contains(target)) return;
  const onTile = target.matches("#rows .tile");
  const index = onTile ? [...$("rows").children].indexOf(target.closest("li")) : state.rows.length;
  const place = onTile ? [...target.parentNode.children].indexOf(target) : undefined;
  if (typeLetter(key, index, timeStamp) || actOnKey(key, target, index, place)) event.preventDefault();
}

// Return whether the key is a shortcut here. There is a place only if the cursor is on a tile.
function actOnKey(key, target, index, place) {
  const onTile = place !== undefined;
  if (colourFor(key) && rowAt(index)) {
    setTile(index, place ?? 0, colourFor(key));
    (tileAt(index, (place ?? 0) + 1) ?? $("next")).focus();
  } else if (key === "backspace" && rowAt(index)) {
    const before = onTile ? Math.max(place - 1, 0) : LENGTH - 1;
    setTile(index, before, "B");
    tileAt(index, before).focus();
  } else if (Object.hasOwn(ARROWS, key) && onTile) {
    tileAt(index + ARROWS[key][0], place + ARROWS[key][1])?.focus();
  } else if (key === "enter" && (onTile || !target.matches("button"))) {
    submit();
    focusBoard();
  } else if (key === "u") {
    undo();
    changed();
    focusBoard();
  } else {
    return false;
  }
  return true;
}

// Typing a word ----------------------------------------------------------------------------------

const PAUSE_MS = 2000; // Letters further apart are not one word.

// The letters just taken as shortcuts, which may yet begin a word, as B and U begin BUILD.
let run;
let isOpenedByW = false;

function beginsAWord(text) {
  const letters = lettersIn(text);
  return WORDS.some((word) => beginsWith(word, letters));
}

// Open the field if this key shows that a word is being typed, and take back what its letters did.
function typeLetter(key, index, time) {
  const isLetter = /^\p{L}$/u.test(key);
  if (!isLetter || time - run?.time > PAUSE_MS || run?.text.length === LENGTH) run = undefined;
  if (!isLetter) return false;
  run = { index, before: snapshot(), ...run, text: (run?.text ?? "") + key, time };
  if ((colourFor(key) || key === "u") && wordFor(run.text) === undefined) return false;
  const typed = beginsAWord(run.text) ? run : { index, before: snapshot(), text: key };
  run = undefined;
  revertTo(typed.before);
  changed();
  startTyping(typed.index, typed.text);
  isOpenedByW = Boolean(state.typing) && typed.text === "w";
  dropShortcutW();
  return true;
}

// W opens the field, and stays in it only while it could be the word's first letter.
function dropShortcutW() {
  const text = $("typed").value;
  if (!isOpenedByW || (/^w/i.test(text) && beginsAWord(text))) return;
  isOpenedByW = false;
  setTyped(text.replace(/^w/i, ""));
}

document.addEventListener("keydown", onBoardKey);
document.addEventListener("pointerdown", () => { run = undefined; });
$("typed").addEventListener("input", dropShortcutW);
$("typed").addEventListener("blur", () => { isOpenedByW = false; });

// The cursor, which a reload keeps ---------------------------------------------------------------

const CURSOR = "treebuilder cursor";
const controls = () => [...document.querySelectorAll("#play button, [role=tab], input")];

window.addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(CURSOR, JSON.stringify({ [location.href]: controls().indexOf(document.activeElement) }));
  } catch { /* Without storage, the cursor starts afresh. */ }
});

function restoreCursor() {
  if (state.typing) $("typed").focus();
  try {
    controls()[JSON.parse(sessionStorage.getItem(CURSOR))?.[location.href]]?.focus({ preventScroll: true });
  } catch { /* As above. */ }
}
