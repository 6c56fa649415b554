// A good guess off the tree: the fewest losses, then the fewest guesses, by weight. It is not exact.
//
// 1. Letter counts pick the promising words.
// 2. Each of those is costed by the buckets that it makes.
// 3. The best few are played to the end, by steps 1 and 2 alone, and put in order of the results.
// 4. The first of them is played, unless `safest` finds a word that loses fewer games.
//
// Effort is counted in colourings, not in time, so a position always gets the same advice.

const COLOURINGS_TO_RANK = 150_000;
const COLOURINGS_TO_PLAY_OUT = 120_000;
const LARGEST_PLAYED_OUT = 150; // Candidates. With more, one guess would use up all the colourings.
const MOST_PLAYED_OUT = 24;
const BREADTH_IN_PLAY_OUT = 30;
const LOSS = 1000; // What a lost game costs, in guesses.

let colourings = 0;

// A position here is { candidates, turn, obedient() }: the last gives the pool's words that obey every hint.
const legalPool = (position) => isFree(position.turn) ? GAME.pool : position.obedient();

// Return the position in which a guess leaves the bucket with this code.
function following({ turn, obedient }, guess, code, bucket) {
  const stillObedient = once(() => {
    colourings += obedient().length / 2; // It takes about as long.
    return obeying(obedient(), { word: guess, pattern: patternOf(code) });
  });
  return { candidates: bucket, turn: turn + 1, obedient: stillObedient };
}

// Return a few good words, the best first. The candidates come heaviest first.
function goodGuesses(position) {
  const { candidates } = position, results = [];
  const guesses = ranked(position, Math.ceil(COLOURINGS_TO_RANK / candidates.length)).slice(0, MOST_PLAYED_OUT);
  colourings = 0;
  for (const guess of guesses) {
    if (candidates.length > LARGEST_PLAYED_OUT || colourings > COLOURINGS_TO_PLAY_OUT) break;
    results.push({ ...guess, cost: playOut(position, guess.word) });
  }
  return [...results.sort(cheapestFirst), ...guesses.slice(results.length)].map(({ word }) => word);
}

function once(compute) {
  let value;
  return () => value ??= compute();
}

// Guesses are { word, canWin, cost }. Ties go as they do in the exact search.
const OFFENSIVE = new Set(GAME.offensive);
const cheapestFirst = (a, b) =>
  a.cost - b.cost || OFFENSIVE.has(a.word) - OFFENSIVE.has(b.word) || b.canWin - a.canWin || a.word - b.word;

// Return the cost of all the games that go on from this guess.
function playOut(position, guess) {
  const { candidates, turn } = position;
  let cost = 0;
  for (const [code, bucket] of split(guess, candidates)) {
    if (code === WIN_CODE) {
      cost += weightOf(bucket) * (turn + LOSS * isLost(turn));
    } else {
      const next = following(position, guess, code, bucket);
      const word = bucket.length <= 2 ? choosable(bucket)[0] : ranked(next, BREADTH_IN_PLAY_OUT)[0].word;
      cost += playOut(next, word);
    }
  }
  return cost;
}

// Return the best of about `breadth` guesses, the cheapest first.
function ranked(position, breadth) {
  const { candidates } = position;
  const [likeliest, ...rest] = choosable(candidates);
  const winners = cheapest([likeliest, ...promising(rest, candidates, Math.ceil(breadth / 3))], position);
  // A word that cannot win leaves every game at least one more guess.
  if (winners[0].cost < weightOf(candidates)) return winners;
  const isCandidate = new Set(candidates);
  const others = promising(legalPool(position), candidates, breadth).filter((word) => !isCandidate.has(word));
  return [...winners, ...cheapest(others, position)].sort(cheapestFirst);
}

// Cost the words, and keep the best few. Of equals, the earlier stays.
function cheapest(words, position, most = MOST_PLAYED_OUT) {
  const best = [];
  for (const word of words) {
    const cost = estimate(word, position);
    if (cost >= (best[most - 1]?.cost ?? Infinity)) continue;
    best.push({ word, canWin: position.candidates.includes(word), cost });
    best.sort(cheapestFirst).splice(most);
  }
  return best;
}

// By code, and all zero between calls: each bucket's size, and its weight beyond its heaviest word.
const bucketSizes = new Int32Array(WIN_CODE + 1);
const bucketRests = new Float64Array(WIN_CODE + 1);
const codesSeen = new Int32Array(WIN_CODE + 1);

// The guesses that a bucket's lighter words need beyond two, by its size: a rough fit to exact trees.
const OVERRUN = Float64Array.from({ length: WORDS.length + 1 }, (_, size) =>
  Math.round(1024 * 0.22 * Math.log(Math.max(size, 2) / 2)) / 1024); // Sums of these tie exactly.

// Estimate the cost of the guesses after this one. It is infinite if the guess teaches nothing.
function estimate(guess, { candidates, turn }) {
  let cost = 0, buckets = 0;
  for (let place = 0; place < candidates.length; place++) {
    const code = colourCode(guess, candidates[place]), weight = WEIGHTS[candidates[place]];
    if (code === WIN_CODE) continue;
    cost += weight;
    if (bucketSizes[code]++) bucketRests[code] += weight;
    else codesSeen[buckets++] = code;
  }
  const lostNow = turn === GAME.limit ? LOSS * cost : 0;
  const lostNext = turn + 1 === GAME.limit ? LOSS : 0;
  for (let bucket = 0; bucket < buckets; bucket++) {
    const code = codesSeen[bucket], size = bucketSizes[code];
    cost += size === candidates.length ? Infinity : bucketRests[code] * (1 + OVERRUN[size] + lostNext);
    bucketSizes[code] = bucketRests[code] = 0;
  }
  colourings += candidates.length;
  return cost + lostNow;
}

// Return about `count` of the words: those whose tiles, taken one by one, tell the most.
function promising(words, candidates, count) {
  if (words.length <= count) return words;
  const { first, repeated } = tileInformation(candidates);
  const scores = new Uint16Array(words.length);
  const wordsScoring = new Int32Array(2 * STEPS_PER_BIT * LENGTH);
  const lastSeenIn = new Int32Array(ALPHABET).fill(-1);
  for (let index = 0; index < words.length; index++) {
    let score = 0;
    for (let place = 0; place < LENGTH; place++) {
      const letter = letterAt(words[index], place), tile = letter * LENGTH + place;
      score += lastSeenIn[letter] === index ? repeated[tile] : first[tile];
      lastSeenIn[letter] = index;
    }
    scores[index] = score;
    wordsScoring[score]++;
  }
  let cut = wordsScoring.length, room = count;
  while (wordsScoring[--cut] < room) room -= wordsScoring[cut];
  colourings += words.length; // It takes about as long.
  return words.filter((_, index) => scores[index] > cut || (scores[index] === cut && room-- > 0));
}

const STEPS_PER_BIT = 64;

// Return the entropy of each letter's colour at each place. A repeated letter only looks for green.
function tileInformation(candidates) {
  const greens = new Float64Array(ALPHABET * LENGTH), holders = new Float64Array(ALPHABET);
  const lastSeenIn = new Int32Array(ALPHABET).fill(-1);
  for (const word of candidates) {
    for (let place = 0; place < LENGTH; place++) {
      const letter = letterAt(word, place);
      greens[letter * LENGTH + place] += WEIGHTS[word];
      if (lastSeenIn[letter] !== word) holders[letter] += WEIGHTS[word];
      lastSeenIn[letter] = word;
    }
  }
  const whole = weightOf(candidates);
  const bits = (part) => part > 0 ? STEPS_PER_BIT * part / whole * Math.log2(whole / part) : 0;
  const first = new Uint16Array(greens.length), repeated = new Uint16Array(greens.length);
  greens.forEach((green, tile) => {
    const held = holders[Math.floor(tile / LENGTH)];
    first[tile] = bits(green) + bits(held - green) + bits(whole - held);
    repeated[tile] = bits(green) + bits(whole - green);
  });
  return { first, repeated };
}
