// Starting the page, and the reader's choice of colours.

const CONTRAST = `treebuilder contrast ${location.pathname}`;

function show() {
  $("contrast").setAttribute("aria-pressed", isContrast());
  showBoard();
  showTabs();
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
window.addEventListener("popstate", () => {
  restore();
  show();
});

document.documentElement.style.setProperty("--letters", LENGTH);
$("typed").dir = $("answer").dir = DIRECTION;
document.querySelector("main").hidden = false;
selectTab(TABS[0]);
restore();
show();
if (state.typing) $("typed").focus();
