// Avoiding lost games: a branch-and-bound search for the least weight of answers lost.
//
// Each round tries more guesses in each position. The search learns which answers make trouble,
// and turns first to the guesses that part those, and to the buckets that still hold them.
// It ends as soon as no game is lost, or else when its colourings run out.

const COLOURINGS_TO_AVOID_LOSSES = 10_000_000;
const FAVOURITES = 6;
// How many guesses a round tries for the move in question, and for each move after it.
const ROUNDS = [[0, 2], [20, 2], [40, 8], [60, 24], [200, 64], [2000, 200]];
const WEIGHED_PER_TRIED = 10;
const MOST_TROUBLED = 60; // The answers by which a guess's risk is judged.
const SURELY_LESS = 1 - 1e-9; // Sums of the same weights can differ by rounding.

const isExhausted = () => colourings > COLOURINGS_TO_AVOID_LOSSES;
const guessesLeft = ({ turn }) => GAME.limit - turn + 1;

const trouble = new Float64Array(WORDS.length); // By answer: its part in the positions that lost.
const troubleOf = (words) => words.reduce((sum, word) => sum + trouble[word], 0);
// By turn and candidates: the bound that this round failed to beat, and with how many legal words.
// Fewer words need not be worse ones, so the wide rounds do without it.
const failures = new Map();
const WIDEST_WITH_FAILURES = 24;

// Return the word that loses least. The favourites come best first, and win ties.
function safest(position, favourites) {
  let [best] = favourites, bound = Infinity;
  if (guessesLeft(position) <= 1) return best;
  colourings = 0;
  trouble.fill(0);
  for (const [now, later] of ROUNDS) {
    failures.clear();
    const words = now ? [best, ...leastRisky(position, now, 2 * now * WEIGHED_PER_TRIED), ...waiting(position)] : favourites.slice(0, FAVOURITES);
    for (const word of words) {
      const loss = lossAfter(position, word, bound, later);
      if (loss < bound) [best, bound] = [word, loss * SURELY_LESS];
      if (bound === 0 || isExhausted()) return best;
    }
  }
  return best;
}

// This and `lossAfter` return a loss that some strategy attains, or Infinity if none found beats the bound.
function leastLoss(position, bound, width) {
  const { candidates, turn } = position, left = guessesLeft(position);
  if (candidates.length <= left) return 0;
  if (left === 1) return weightOf(candidates) - WEIGHTS[choosable(candidates)[0]];
  const key = `${turn} ${candidates}`, failure = failures.get(key);
  let least = Infinity;
  if (!(failure?.bound >= bound && failure.legal >= legalPool(position).length)) {
    for (const word of worthTrying(position, width)) {
      least = Math.min(least, lossAfter(position, word, Math.min(bound, least * SURELY_LESS), width));
      if (least === 0 || isExhausted()) return least;
    }
    if (width <= WIDEST_WITH_FAILURES) failures.set(key, { bound: Math.min(bound, least), legal: legalPool(position).length });
  }
  for (const word of candidates) trouble[word] += 1 / candidates.length;
  return least;
}

function lossAfter(position, word, bound, width) {
  const buckets = [...split(word, position.candidates)].filter(([code]) => code !== WIN_CODE)
    .map(([code, bucket]) => ({ code, bucket, risk: (troubleOf(bucket) + bucket.length / 1000) * BINDING[code] }));
  colourings += 4 * position.candidates.length; // It takes about as long.
  let loss = 0;
  for (const { code, bucket } of buckets.sort((a, b) => b.risk - a.risk)) {
    loss += leastLoss(following(position, word, code, bucket), bound - loss, width);
    if (loss >= bound) return Infinity;
  }
  return loss;
}

// Choosing the guesses to try --------------------------------------------------------------------

// The best candidate comes first: it is quick to find, and often enough.
function* worthTrying(position, width) {
  const cheapestOf = (words, count) =>
    cheapest(promising(words, position.candidates, count), position, 1).map(({ word }) => word);
  yield* cheapestOf(choosable(position.candidates), 2 * WEIGHED_PER_TRIED);
  // With two guesses left, the estimate counts the losses.
  if (guessesLeft(position) === 2) return yield* cheapestOf(legalPool(position), width * WEIGHED_PER_TRIED);
  yield* leastRisky(position, width, width * WEIGHED_PER_TRIED);
  yield* waiting(position);
}

// By code: how much riskier a bucket is for the hints that later guesses must obey.
const BINDING = new Float64Array(WIN_CODE + 1).fill(1);
if (GAME.mode !== "normal") {
  for (let code = 1; code < WIN_CODE; code++) BINDING[code] = BINDING[Math.floor(code / 3)] * [1, 1.1, 1.5][code % 3];
}
BINDING[WIN_CODE] = 0;

// Return the `count` legal words, of about `breadth`, that best part the troubled answers.
function leastRisky(position, count, breadth) {
  const troubled = [...position.candidates].sort((a, b) => trouble[b] - trouble[a]).slice(0, MOST_TROUBLED);
  const mean = troubleOf(troubled) / troubled.length || 1;
  const dangers = troubled.map((word) => Math.sqrt(0.3 + trouble[word] / mean));
  const words = new Set([choosable(position.candidates), legalPool(position)]
    .flatMap((some) => promising(some, troubled, breadth)));
  return [...words].map((word) => ({ word, risk: riskOf(word, troubled, dangers) }))
    .sort((a, b) => a.risk - b.risk).slice(0, count).map(({ word }) => word);
}

const bucketDangers = new Float64Array(WIN_CODE + 1); // By code, and all zero between calls.

function riskOf(guess, answers, dangers) {
  let risk = 0, buckets = 0;
  for (let place = 0; place < answers.length; place++) {
    const code = colourCode(guess, answers[place]);
    if (!bucketDangers[code]) codesSeen[buckets++] = code;
    bucketDangers[code] += dangers[place];
  }
  for (let bucket = 0; bucket < buckets; bucket++) {
    const code = codesSeen[bucket], danger = bucketDangers[code];
    risk += danger * danger * danger * BINDING[code];
    bucketDangers[code] = 0;
  }
  colourings += answers.length + 6;
  return risk;
}

// Return a word that tells nothing, if the free guess is still to come: waiting for it can pay.
function waiting({ candidates, turn, obedient }) {
  if (!(turn < GAME.freeGuess)) return [];
  const tellsNothing = (word) => candidates.every((answer) => colourCode(word, answer) === colourCode(word, candidates[0]));
  colourings += 4 * obedient().length;
  return obedient().filter(tellsNothing).slice(0, 1);
}
