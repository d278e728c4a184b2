const REVEAL_MARGIN = 8;

// Scrolls the current card of a source into the part of the window that the toolbar leaves free.
// Its line, and the code around it, get whatever room remains.
function revealCurrent(view) {
  const card = view.querySelector("article[aria-current]");
  if (!card) return;
  const toolbar = view.querySelector(".sticky");
  const top = parseFloat(getComputedStyle(toolbar).top) + toolbar.offsetHeight;
  const room = innerHeight - top - REVEAL_MARGIN;
  const box = card.getBoundingClientRect();
  const line = (card.closest(".line-mutants")?.previousElementSibling ?? card).getBoundingClientRect();
  const spare = room - (box.bottom - line.top);
  scrollBy(0, (spare >= 0 ? line.top - spare / 3 : Math.min(box.top, box.bottom - room)) - top);
}
