// Starting the page, and the reader's choice of colours.

const CONTRAST = `treebuilder contrast ${location.pathname}`;

function show() {
  $("contrast").setAttribute("aria-pressed", isContrast());
  showBoard();
  showTabs();
}

function resume() {
  restore();
  $("answer").value = browsing.lookup;
  selectTab($(browsing.tab));
  show();
  showLookup();
}

function toggleContrast() {
  document.documentElement.classList.toggle("contrast");
  try {
    localStorage.setItem(CONTRAST, isContrast());
  } catch { /* Without storage, the choice lasts until the page closes. */ }
  show();
}

try {
  const saved = localStorage.getItem(CONTRAST);
  if (saved) document.documentElement.classList.toggle("contrast", saved === "true");
} catch { /* As above. */ }

onClick("contrast", toggleContrast);
document.addEventListener("statechange", show);
window.addEventListener("popstate", resume);

document.documentElement.style.setProperty("--letters", LENGTH);
document.documentElement.style.setProperty("--word", Math.max(GAME.spelling.width * .9, LENGTH * .72));
document.documentElement.style.setProperty("--squeeze", Math.min(1, GAME.spelling.squeeze * 1.4));
// A browser's own capitals would make SS of ß, and I of the Turkish i.
if (TILES.some(({ shown, typed }) => shown !== typed.toUpperCase())) $("typed").style.textTransform = $("answer").style.textTransform = "none";
$("typed").dir = $("answer").dir = DIRECTION;
document.querySelector("main").hidden = false;
resume();
restoreCursor();
