// The words. A word is a number: its place in the order of preference among tied guesses.

const GAME = JSON.parse(document.getElementById("game").textContent);
const { tiles: TILES, words: SPELLINGS, direction: DIRECTION } = GAME.spelling;

const WORDS = [...SPELLINGS.keys()];
const LENGTH = SPELLINGS[0].length;
const ALPHABET = 1 + TILES.reduce((most, tile) => Math.max(most, tile.letter), 0);

// The number of the letter at a place of a word is LETTERS[word * LENGTH + place].
const LETTERS = new Uint16Array(WORDS.length * LENGTH);
SPELLINGS.forEach((tiles, word) => LETTERS.set(tiles.map((tile) => TILES[tile].letter), word * LENGTH));

// Unlisted words are candidates only when no listed one is, and are then equally likely.
const LISTED = new Set(GAME.answers);
const WEIGHTS = new Float64Array(WORDS.length).fill(1);
GAME.weights?.forEach((weight, place) => { WEIGHTS[GAME.answers[place]] = weight; });

const letterAt = (word, place) => LETTERS[word * LENGTH + place];
const tilesOf = (word) => SPELLINGS[word].map((tile) => TILES[tile].shown);
const TEXTS = WORDS.map((word) => tilesOf(word).join(""));
const textOf = (word) => TEXTS[word];
const weightOf = (words) => words.reduce((sum, word) => sum + WEIGHTS[word], 0);

// Typing is compared decomposed, since keyboards differ in how they send an accent.
const TYPED = new Map(TILES.flatMap(({ shown, typed, letter }) =>
  [[shown.normalize("NFD"), letter], [typed.normalize("NFD"), letter]]));
const LONGEST_TILE = [...TYPED.keys()].reduce((most, text) => Math.max(most, text.length), 1);
const NO_LETTER = -1;

// Return the letters of typed text, in either case, taking the longest tile at each step.
function lettersIn(text) {
  const letters = [];
  let rest = text.trim().normalize("NFD");
  while (rest) {
    let size = Math.min(LONGEST_TILE, rest.length);
    while (size > 1 && typedLetter(rest.slice(0, size)) === NO_LETTER) size--;
    letters.push(typedLetter(rest.slice(0, size)));
    rest = rest.slice(size);
  }
  return letters;
}

function typedLetter(text) {
  return TYPED.get(text) ?? TYPED.get(text.toLowerCase()) ?? TYPED.get(text.toUpperCase()) ?? NO_LETTER;
}

function beginsWith(word, letters) {
  return letters.length <= LENGTH && letters.every((letter, place) => letterAt(word, place) === letter);
}

// Return the word that was typed, or undefined.
function wordFor(text) {
  const letters = lettersIn(text);
  return letters.length === LENGTH ? WORDS.find((word) => beginsWith(word, letters)) : undefined;
}
