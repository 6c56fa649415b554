// The tabs beside the board: what is left, the outcomes of the next word, and any answer's path.

let tabsShow = []; // A tap on a tile changes none of these, and so leaves open lists open.

function showTabs() {
  const here = current(), word = intendedWord(), subject = [here, word, isContrast()];
  if (subject.every((part, place) => part === tabsShow[place])) return;
  tabsShow = subject;
  showLeft(here);
  showSlips(here);
  showBranches(here, word);
  showLookup();
}

// Make a button that changes the game and then brings the board into view.
function boardButton(className, action, ...children) {
  return button(className, () => {
    action();
    $("play").scrollIntoView({ block: "nearest" });
    ignoreSecondTap();
  }, ...children);
}

// Accept the word being typed, and return whether the tabs were already showing the game with it.
function isUnchangedByTyping() {
  const shown = tabsShow;
  return acceptTyping() && tabsShow === shown;
}

// What is left -----------------------------------------------------------------------------------

function showLeft(here) {
  const { answers, unlisted, isWon } = here;
  const whole = isWeighted(here) ? weightOf(answers) : undefined;
  $("outlook").textContent = outlook(here);
  showDistribution(here);
  fill($("left"), isWon ? [] : likeliestFirst(answers.length ? answers : choosable(unlisted)), (word) => wordButton(word, whole), 30);
  $("also").hidden = isWon || !answers.length || unlisted.every((word) => RESERVED.has(word)) || !here.rows.length;
  $("also-count").textContent = `${counted(unlisted.length, "unlisted word fits", "unlisted words fit")} too${unnamed(unlisted)}`;
  showUnlisted();
}

function unnamed(unlisted) {
  const count = unlisted.length - choosable(unlisted).length;
  return count ? ` (${counted(count, "offensive one is", "offensive ones are")} not shown)` : "";
}

// They can run to thousands, so they are listed only on request.
function showUnlisted() {
  const words = $("also").open && !$("also").hidden ? choosable(current().unlisted) : [];
  fill($("unlisted"), likeliestFirst(words), (word) => wordButton(word), 30);
}

function wordButton(word, whole) {
  const chance = whole ? [" ", element("small", "", share(WEIGHTS[word], whole))] : [];
  const choose = () => {
    if (state.typing?.row === state.rows.length || isUnchangedByTyping()) chooseWord(state.rows.length, word);
  };
  return boardButton("word", choose, element("b", "", textOf(word)), ...chance);
}

// Return the weight that the tree wins on each guess, as [turn, weight] in order.
function winsByTurn({ rows, node, answers }) {
  const wins = new Map();
  const visit = ({ word, branches }, left, turn) => {
    for (const [code, bucket] of split(word, left)) {
      if (code === WIN_CODE) wins.set(turn, (wins.get(turn) ?? 0) + WEIGHTS[word]);
      else visit(branches.get(patternOf(code)), bucket, turn + 1);
    }
  };
  if (node) visit(node, answers, rows.length + 1);
  return [...wins].sort(([a], [b]) => a - b);
}

function outlook(here) {
  if (here.isWon) return "The game is over.";
  if (!here.words.length) return "No word gives all these colours.";
  if (!here.answers.length) {
    return `No listed answer fits, but ${counted(here.unlisted.length, "legal word does", "legal words do")}${unnamed(here.unlisted)}.`;
  }
  if (!here.node) return `${counted(here.answers.length, "answer fits", "answers fit")}. Choose one to play it.`;
  const wins = winsByTurn(here);
  const mean = wins.reduce((sum, [turn, weight]) => sum + turn * weight, 0) / weightOf(here.answers);
  return `${wordsLeft(here)}, which the tree finds in ${mean.toFixed(2)} guesses on ` +
    `${isWeighted(here) ? "weighted " : ""}average and ${wins.at(-1)[0]} at worst.`;
}

function showDistribution(here) {
  const wins = winsByTurn(here), most = Math.max(...wins.map(([, weight]) => weight));
  $("distribution").replaceChildren(...wins.map(([turn, weight]) => {
    const bar = element("i");
    bar.style.setProperty("--share", `${100 * weight / most}%`);
    const amount = isWeighted(here) ? share(weight, weightOf(here.answers)) : number(weight);
    const label = element("span", "", amount + (isLost(turn) ? " lost" : ""));
    return element("li", "", element("span", "", `Guess ${turn}`), bar, label);
  }));
}

function showSlips(here) {
  const isStuck = here.isWon ? !here.words.length : !here.answers.length;
  if (isStuck && $("slips").hidden) selectTab($("left-tab"));
  $("slips").hidden = !isStuck;
  const found = isStuck ? likelySlips(here) : [];
  $("slips-note").textContent = !found.length ? "No change of one tile brings back an answer."
    : here.words.length ? "Or is one tile wrong?" : "Is one tile wrong?";
  fill($("slip-list"), found, slipButton, 5);
}

function slipButton({ row, place, pattern, words }) {
  const { word } = state.rows[row];
  const tiles = tileRow({ word, pattern });
  tiles.children[place].classList.add("mended");
  const change = `Row ${row + 1}: ${tilesOf(word)[place]} ${colourName(pattern[place])}`;
  const more = words.length > 2 ? ` and ${number(words.length - 2)} more` : "";
  const names = words.slice(0, 2).map(textOf).join(", ") + more + (LISTED.has(words[0]) ? "" : " (unlisted)");
  const mend = () => {
    if (!isUnchangedByTyping()) return;
    correct(row, { pattern });
    changed();
    focusBoard();
  };
  return boardButton("branch", mend, tiles,
    element("span", "what", element("b", "", change), " ", element("small", "", names)));
}

// Branches ---------------------------------------------------------------------------------------

function showBranches(here, word) {
  const outcomes = word === undefined ? [] : [...split(word, here.candidates)]
    .map(([code, bucket]) => ({ code, bucket, weight: weightOf(bucket) }))
    .sort((a, b) => b.weight - a.weight || a.code - b.code);
  $("branches-note").textContent = !outcomes.length ? "There is no word to play."
    : `${textOf(word)} has ${counted(outcomes.length, "outcome")}${outcomes.length > 1 ? ", likeliest first" : ""}.`;
  fill($("branches"), outcomes, (outcome) => branchButton(here, word, outcome, outcomes[0].weight), 10);
}

function branchButton(here, word, { code, bucket, weight }, heaviest) {
  const row = { word, pattern: patternOf(code) }, wins = code === WIN_CODE;
  const known = nodeAt([...here.rows, row])?.word ?? (bucket.length === 1 ? bucket[0] : undefined);
  const next = wins ? "Solved" : known === undefined ? "" : textOf(known);
  const left = wins ? [] : [`${number(bucket.length)} left`];
  const figures = [...(isWeighted(here) ? [share(weight, weightOf(here.answers))] : []), ...left];
  const follow = () => {
    if (isUnchangedByTyping()) finishRow(row.pattern);
    focusBoard();
  };
  const made = boardButton("branch", follow, tileRow(row),
    element("b", "what", next), element("span", "figures", figures.join(" · ")));
  const said = [wins || !next ? next : `Play ${next}`, ...figures].filter(Boolean).join(", ");
  made.setAttribute("aria-label", `${spoken(row)}. ${said}`);
  made.style.setProperty("--share", `${100 * weight / heaviest}%`);
  return made;
}

// Looking up -------------------------------------------------------------------------------------

function lookUp(text) {
  browse({ lookup: text });
  showLookup();
}

function showLookup() {
  const letters = lettersIn($("answer").value);
  const matches = letters.length ? positionAfter(GAME.start).answers.filter((word) => beginsWith(word, letters)) : [];
  const answer = letters.length === LENGTH ? matches[0] : undefined;
  const path = answer === undefined ? [] : [...GAME.start, ...pathFrom(ROOT, answer)];
  $("path").replaceChildren(...path.map(tileRow));
  fill($("matches"), path.length ? [] : likeliestFirst(matches), matchButton, 24);
  const takes = `${counted(path.length, "guess", "guesses")}${isLost(path.length) ? ": a lost game" : ""}`;
  say("verdict", !letters.length ? ""
    : path.length ? `${textOf(answer)} takes ${takes}.`
    : matches.length ? `${counted(matches.length, "answer begins", "answers begin")} like that.`
    : GAME.start.length ? "No answer like that fits the moves that the tree starts from."
    : "No answer on this list is spelt like that.");
}

function matchButton(word) {
  return button("word", () => {
    $("answer").value = textOf(word);
    lookUp(textOf(word));
    $("lookup-tab").focus();
  }, element("b", "", textOf(word)));
}

// Choosing a tab ---------------------------------------------------------------------------------

const TABS = [...document.querySelectorAll("[role=tab]")];

function selectTab(selected) {
  browse({ tab: selected.id });
  for (const tab of TABS) {
    tab.setAttribute("aria-selected", tab === selected);
    tab.tabIndex = tab === selected ? 0 : -1;
    $(tab.getAttribute("aria-controls")).hidden = tab !== selected;
  }
}

function onTabKey(event) {
  const place = TABS.indexOf(event.target);
  const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey) return;
  event.preventDefault();
  const tab = TABS.at(to % TABS.length);
  selectTab(tab);
  tab.focus();
}

for (const tab of TABS) {
  tab.addEventListener("click", () => selectTab(tab));
  tab.addEventListener("keydown", onTabKey);
}
$("also").addEventListener("toggle", showUnlisted);
$("answer").addEventListener("input", () => lookUp($("answer").value));
