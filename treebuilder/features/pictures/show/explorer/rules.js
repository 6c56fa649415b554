// The rules. A row is { word, pattern }, and a pattern is a string of B, Y and G.
// Loops use a pattern's code instead: its tiles read as a number in base 3.

const COLOURS = "BYG";
const PLACES = [...Array(LENGTH).keys()];
const WIN = "G".repeat(LENGTH);
const WIN_CODE = 3 ** LENGTH - 1;

const codeOf = (pattern) => [...pattern].reduce((code, tile) => 3 * code + COLOURS.indexOf(tile), 0);
const patternOf = (code) => [...code.toString(3).padStart(LENGTH, "0")].map((digit) => COLOURS[digit]).join("");
const recoloured = (pattern, place, colour) => pattern.slice(0, place) + colour + pattern.slice(place + 1);

const spare = new Int32Array(ALPHABET); // All zero between calls.

// Colour a guess. Greens come first, and each letter of the answer justifies one tile.
// Arithmetic stands in for branches, which would be mispredicted half the time.
function colourCode(guess, answer) {
  const played = guess * LENGTH, wanted = answer * LENGTH;
  for (let place = 0; place < LENGTH; place++) {
    const letter = LETTERS[wanted + place];
    spare[letter] += +(letter !== LETTERS[played + place]);
  }
  let code = 0;
  for (let place = 0; place < LENGTH; place++) {
    const letter = LETTERS[played + place];
    const green = +(letter === LETTERS[wanted + place]);
    const yellow = +(spare[letter] > green * LENGTH);
    spare[letter] -= yellow;
    code = 3 * code + 2 * green + yellow;
  }
  for (let place = 0; place < LENGTH; place++) spare[LETTERS[wanted + place]] = 0;
  return code;
}

// Return the words that would have given a row its colours.
function fitting(words, row) {
  const code = codeOf(row.pattern);
  return words.filter((word) => colourCode(row.word, word) === code);
}

// Group answers by the code that they give a guess, keeping their order.
function split(guess, answers) {
  const buckets = new Map();
  for (const answer of answers) {
    const code = colourCode(guess, answer);
    if (buckets.has(code)) buckets.get(code).push(answer);
    else buckets.set(code, [answer]);
  }
  return buckets;
}

// Return what a row asks of later guesses in this mode, each as { isMet(word), reason }.
function demands(row) {
  if (GAME.mode === "normal") return [];
  if (GAME.mode === "strict") {
    const code = codeOf(row.pattern);
    const reason = `it does not fit the colours of ${textOf(row.word)}`;
    return [{ isMet: (word) => colourCode(row.word, word) === code, reason }];
  }
  const tiles = tilesOf(row.word);
  const coloured = PLACES.filter((place) => row.pattern[place] !== "B");
  const greens = coloured.filter((place) => row.pattern[place] === "G").map((place) => ({
    isMet: (word) => letterAt(word, place) === letterAt(row.word, place),
    reason: `letter ${place + 1} must be ${tiles[place]}`,
  }));
  const reuses = coloured.map((place) => {
    const letter = letterAt(row.word, place);
    const copies = coloured.filter((other) => letterAt(row.word, other) === letter).length;
    return {
      isMet: (word) => copiesIn(word, letter) >= copies,
      reason: `it must contain ${tiles[place]}${copies > 1 ? ` ${copies} times` : ""}`,
    };
  });
  return [...greens, ...reuses];
}

function copiesIn(word, letter) {
  let copies = 0;
  for (let place = 0; place < LENGTH; place++) copies += +(letterAt(word, place) === letter);
  return copies;
}

const obeying = (words, row) => demands(row).reduce((left, { isMet }) => left.filter(isMet), words);
const isFree = (turn) => turn === GAME.freeGuess;
const isLost = (turn) => turn > GAME.limit;

const RESERVED = new Set(GAME.reserved);

// Return the candidates that may be suggested: a reserved one only when no other kind is left.
function choosable(candidates) {
  const usual = candidates.filter((word) => !RESERVED.has(word));
  return usual.length ? usual : candidates;
}

// Say why the mode forbids a word after these rows, or return undefined.
function breach(rows, word) {
  if (isFree(rows.length + 1)) return undefined;
  return rows.flatMap(demands).find(({ isMet }) => !isMet(word))?.reason;
}

// Return each change of one tile that lets some of these words fit every row, likeliest first.
// A slip is { row, place, pattern, words }, with the row's number from 0 and its new pattern.
function slips(rows, words) {
  const found = rows.flatMap(({ word, pattern }, row) => {
    const buckets = split(word, rows.filter((_, other) => other !== row).reduce(fitting, words));
    return PLACES.flatMap((place) => [...COLOURS.replace(pattern[place], "")].map((colour) => {
      const mended = recoloured(pattern, place, colour);
      return { row, place, pattern: mended, words: buckets.get(codeOf(mended)) };
    }));
  });
  // Nobody plays on after a win.
  const isPossible = (slip) => slip.words && (slip.pattern !== WIN || slip.row === rows.length - 1);
  return found.filter(isPossible).sort((a, b) => weightOf(b.words) - weightOf(a.words));
}
