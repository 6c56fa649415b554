// What follows from the rows played: the words that fit, the place in the tree, and the next word.

// A node has its `word`, and its `branches` by pattern.
function nodeFrom([word, branches]) {
  const children = Object.entries(branches).map(([pattern, child]) => [pattern, nodeFrom(child)]);
  return { word, branches: new Map(children) };
}

const ROOT = nodeFrom(GAME.tree);
const HEAVIEST_FIRST = [...WORDS].sort((a, b) => WEIGHTS[b] - WEIGHTS[a] || a - b);

const isSameRow = (a, b) => a.word === b?.word && a.pattern === b.pattern;

// Return the tree's node for these rows, or undefined if they have left it.
function nodeAt(rows) {
  if (!GAME.start.every((row, turn) => isSameRow(row, rows[turn]))) return undefined;
  const follow = (node, row) => node?.word === row.word ? node.branches.get(row.pattern) : undefined;
  return rows.slice(GAME.start.length).reduce(follow, ROOT);
}

// Return the rows that the tree plays from a node until it finds one of that node's answers.
function pathFrom(node, answer) {
  const pattern = patternOf(colourCode(node.word, answer));
  const rest = pattern === WIN ? [] : pathFrom(node.branches.get(pattern), answer);
  return [{ word: node.word, pattern }, ...rest];
}

const knownPositions = new Map();

// A position has:
//   rows, turn: the rows played, and the number of the next guess.
//   answers, unlisted: the words that fit, on the answer list and off it, heaviest first.
//   candidates: the answers or, if there are none, the unlisted words.
//   isWon; node, if it is on the tree; suggestion(), unless it is won or nothing fits.
function positionAfter(rows) {
  const key = JSON.stringify(rows);
  if (!knownPositions.has(key)) knownPositions.set(key, newPosition(rows));
  return knownPositions.get(key);
}

function newPosition(rows) {
  const last = rows.at(-1);
  const words = last ? fitting(positionAfter(rows.slice(0, -1)).words, last) : HEAVIEST_FIRST;
  const answers = words.filter((word) => LISTED.has(word));
  const unlisted = words.filter((word) => !LISTED.has(word));
  const candidates = answers.length ? answers : unlisted;
  const node = nodeAt(rows), isWon = last?.pattern === WIN;
  const suggestion = once(() => isWon || !words.length ? undefined : node?.word ?? goodGuess(rows, candidates));
  return { rows, turn: rows.length + 1, words, answers, unlisted, candidates, node, isWon, suggestion };
}

function goodGuess(rows, candidates) {
  const position = { candidates, turn: rows.length + 1, obedient: once(() => rows.reduce(obeying, GAME.pool)) };
  return safest(position, goodGuesses(position));
}

// Return the slips that would bring back a listed answer or, failing all else, any word.
function likelySlips({ rows, unlisted }) {
  const toAnswers = slips(rows, HEAVIEST_FIRST.filter((word) => LISTED.has(word)));
  if (unlisted.length) return toAnswers;
  const isNew = (slip) => !slip.words.some((word) => LISTED.has(word));
  return [...toAnswers, ...slips(rows, HEAVIEST_FIRST).filter(isNew)];
}
