// Moves discs by two clicks, by dragging or by the number keys. The server judges every move.
//
// The listeners are the document's, because a move may begin on one page and end on the next.

import { DOUBLE_CLICK, board, isForGame, play } from "./game.js";
import { keyOf } from "./keys.js";
import { pointIn } from "./pick.js";
import { isIdle } from "./turns.js";

const DRAG = 6; // px that a press must travel to become a drag
const HOVER = 4; // where a lifted disc waits, from the top of the picture

let held = null; // the peg that a disc was taken from
let press = null; // a press that took a disc, and may turn into a drag
let dropped = { peg: null, time: 0 };

const pegs = () => Number(document.getElementById("frame").dataset.pegs);
const topDisc = (peg) => [...board().querySelectorAll(`[data-peg="${peg}"]`)].at(-1);
const home = (disc) => disc.transform.baseVal[0].matrix;

function pegAt({ clientX }) {
  const { left, width } = board().getBoundingClientRect();
  const count = pegs();
  return Math.min(Math.max(Math.ceil(((clientX - left) / width) * count), 1), count);
}

function hold(peg) {
  held = peg;
  for (const button of document.querySelectorAll("[data-choose]")) {
    button.ariaPressed = Number(button.dataset.choose) === peg;
  }
  const lifted = peg && topDisc(peg);
  for (const disc of board()?.querySelectorAll("[data-peg]") ?? []) {
    disc.classList.remove("dragged");
    disc.style.translate = disc === lifted ? `0 ${HOVER - home(disc).f}px` : "";
  }
}

// An empty peg is refused at once, unless a move on its way may yet put a disc there.
function take(peg) {
  if (topDisc(peg) || !isIdle()) hold(peg);
  else move(peg, peg);
}

function move(source, target) {
  play(`${source}${target}`);
  dropped = { peg: target, time: performance.now() };
}

function choose(peg) {
  if (!held) return take(peg);
  if (held === peg) return hold(null);
  move(held, peg);
  held = null; // the disc stays in the air, to glide from there when the answer comes
}

document.addEventListener("pointerdown", (event) => {
  if (event.button || !board()?.contains(event.target)) return;
  // A double click's second half would pick the disc up again.
  if (!held && pegAt(event) === dropped.peg && performance.now() - dropped.time < DOUBLE_CLICK) return;
  press = { x: event.clientX, y: event.clientY, taking: !held, dragged: false };
  if (press.taking) take(pegAt(event));
});

document.addEventListener("pointermove", (event) => {
  if (!press || !held || !board()) return;
  if (!press.dragged && Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG) return;
  press.dragged = true;
  const disc = topDisc(held);
  if (!disc) return;
  const point = pointIn(board(), event);
  disc.classList.add("dragged");
  disc.style.translate = `${point.x - home(disc).e}px ${point.y - home(disc).f - disc.getBBox().height / 2}px`;
});

document.addEventListener("pointerup", (event) => {
  if (press && held && board()) {
    const peg = pegAt(event);
    // A click that wobbles is still a click: the disc stays in the hand.
    press.taking && peg === held ? hold(peg) : choose(peg);
  }
  press = null;
});

document.addEventListener("pointercancel", () => {
  if (press?.taking) hold(null); // the touch became a scroll
  press = null;
});

document.addEventListener("click", ({ target }) => {
  const peg = target.closest("[data-choose]")?.dataset.choose;
  if (peg) choose(Number(peg));
});

document.addEventListener("keydown", (event) => {
  if (!isForGame(event) || event.repeat) return;
  const peg = Number(keyOf(event));
  if (peg >= 1 && peg <= pegs()) choose(peg);
  if (event.key === "Escape") hold(null);
});

// Only a quick player's next disc stays in the hand while the page changes.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, target, requestConfig } }) => {
  if (target.id === "main" && !(elt.id === "play" && requestConfig.parameters.move)) held = null;
});
document.addEventListener("htmx:afterSwap", () => hold(board() ? held : null));
document.addEventListener("htmx:sendError", () => hold(null));

export default function mount() {}
