// Walking through a maze by keys or pointer. The server hands over the cells near the player, each
// as [x, y, moves to the exit, ways out, bends on the way to each], so that a move never waits for it.

import { stopwatch, timeText } from "./clock.js";
import { keyOf } from "./keys.js";
import { keepWalk, loadWalk } from "./maze-walk.js";
import { pointIn } from "./pick.js";
import { toast } from "./site.js";
import { refresh } from "./turns.js";
import { number, say, sayCounted } from "./words.js";

const HEADINGS = {
  ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
  KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0],
  KeyQ: [-0.7, -0.7], KeyE: [0.7, -0.7], KeyZ: [-0.7, 0.7], KeyC: [0.7, 0.7],
};
const HINT_CELLS = 8;
const LOOK_AHEAD = 20; // moves within which an unknown cell is worth fetching
const CELLS_IN_VIEW = 36; // across a large maze, while playing

export default async function mount(element, signal) {
  const svg = element.querySelector(".drawing");
  const zoomable = element.querySelector(".large");
  const corridor = Number(element.dataset.corridor);
  const wholeWidth = Number(svg.getAttribute("width"));
  const shows = (name) => element.querySelector(`[data-shows=${name}]`);
  const form = document.getElementById("walk");
  const leastMoves = Number(element.dataset.leastMoves);
  const hintButton = document.getElementById("hint"); // a pupil's page has none, and no shortest route
  const reviewing = "reviewing" in element.dataset;

  const stored = await loadWalk(form, signal).catch(() => null);
  if (signal.aborted) return;
  if (!stored) return toast(say("Your game could not be loaded. Reload the page to try again."));

  const cells = new Map();
  const trail = [];
  const here = () => trail.at(-1);
  const movesLeft = (cell) => cells.get(cell).movesLeft;
  const waysOut = (cell) => cells.get(cell).ways.filter((way) => cells.has(way));
  const playing = new AbortController();
  let [clock, fetching, zoomedIn] = [null, false, false];
  const { attempt, visited, hints } = stored;
  const walk = { attempt, visited, hints, get seconds() { return clock?.() ?? stored.seconds; } };
  const changed = reviewing ? null : keepWalk(form, walk, signal, refresh);

  function learn(patch) {
    for (const [cell, [x, y, movesLeft, ways, bends]] of Object.entries(patch)) {
      cells.set(Number(cell), { centre: [x, y], movesLeft, ways, bends });
    }
  }

  async function fetchAround(cell) {
    fetching = true;
    try {
      const url = new URL(element.dataset.patchUrl, location);
      url.searchParams.set("near", cell);
      learn(await (await fetch(url, { signal })).json());
    } catch {
      if (!signal.aborted) toast(say("The next part of the maze could not be loaded."));
    }
    fetching = false;
  }

  function nearUnknown() {
    const reached = new Map([[here(), 0]]);
    for (const [cell, distance] of reached) {
      if (!cells.has(cell)) return true;
      if (distance === LOOK_AHEAD) continue;
      for (const way of cells.get(cell).ways) if (!reached.has(way)) reached.set(way, distance + 1);
    }
    return false;
  }

  function shape(tag, name, attributes) {
    const made = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const entry of Object.entries({ class: name, ...attributes })) made.setAttribute(...entry);
    return made;
  }

  const width = Math.min(Math.max(corridor * 0.35, 1.2), 9);
  const [explored, line, hinted] = ["explored", "trail", "hinted"].map((name) =>
    shape("polyline", name, { "stroke-width": width }));
  const walker = shape("circle", "walker", { r: width * 1.15, "stroke-width": width / 4 });

  const svgPoint = ([x, y]) => Object.assign(svg.createSVGPoint(), { x, y });
  const point = (cell) => svgPoint(cells.get(cell)?.centre ?? stored.centres[cell]);

  function extend(polyline, from, to) {
    for (const bend of cells.get(from)?.bends[to] ?? []) polyline.points.appendItem(svgPoint(bend));
    polyline.points.appendItem(point(to));
  }

  const pointsBefore = []; // how many the trail's line had before each of its cells

  function drawStep(cell) {
    extend(explored, here(), cell);
    if (cell === trail.at(-2)) {
      trail.pop();
      const kept = pointsBefore.pop();
      while (line.points.length > kept) line.points.removeItem(line.points.length - 1);
    } else {
      pointsBefore.push(line.points.length);
      extend(line, here(), cell);
      trail.push(cell);
    }
  }

  function showFigures() {
    shows("time").textContent = timeText(walk.seconds);
    shows("moves").textContent = number(visited.length - 1);
    if (hintButton) shows("hints").textContent = walk.hints;
  }

  function arrive() {
    const { x, y } = point(here());
    walker.setAttribute("cx", x);
    walker.setAttribute("cy", y);
    showFigures();
    if (!movesLeft(here()) && !reviewing) finish();
  }

  function startClock() {
    if (clock) return;
    clock = stopwatch(stored.seconds, playing.signal);
    const timer = setInterval(showFigures, 250);
    playing.signal.addEventListener("abort", () => clearInterval(timer));
  }

  function follow() {
    const { x, y } = point(here());
    const zoom = zoomedIn ? {} : { zoom: wholeWidth / (CELLS_IN_VIEW * corridor * 1.4) };
    zoomedIn = true;
    zoomable?.dispatchEvent(new CustomEvent("zoom:focus", { detail: { x, y, ...zoom } }));
  }

  function move(cell) {
    startClock();
    visited.push(cell);
    drawStep(cell);
    arrive();
    changed();
    if (!fetching && nearUnknown()) fetchAround(cell);
  }

  function finish() {
    playing.abort();
    const moves = visited.length - 1;
    const verdict = moves === leastMoves
      ? say("That is the shortest route.")
      : say("The shortest route takes {least}, so you went {further} further.", { least: leastMoves, further: moves - leastMoves });
    const solved = sayCounted("Solved in {time}, with {count} move.", "Solved in {time}, with {count} moves.", { time: timeText(walk.seconds), count: moves });
    shows("result").textContent = `${solved} ${hintButton ? verdict : say("Well done!")}`;
    shows("result").hidden = false;
    if (clock) shows("result").scrollIntoView({ block: "nearest" }); // solved now, and not on an earlier visit
    if (!hintButton) return;
    hintButton.disabled = true;
    document.getElementById("unsolved").hidden = true;
    document.getElementById("shortest").hidden = false;
  }

  function hint() {
    hinted.points.clear();
    let [from, cell] = [undefined, here()];
    for (let shown = 0; shown <= HINT_CELLS && cell !== undefined; shown += 1) {
      extend(hinted, from, cell);
      from = cell;
      cell = waysOut(cell).find((way) => movesLeft(way) < movesLeft(cell));
    }
    walk.hints += 1;
    showFigures();
    changed();
    follow();
  }

  const best = (score) => waysOut(here()).sort((a, b) => score(b) - score(a))[0];

  function head([dx, dy]) {
    const from = point(here());
    const alignment = (cell) => {
      const [x, y] = [point(cell).x - from.x, point(cell).y - from.y];
      return (x * dx + y * dy) / Math.hypot(x, y) - (cell === trail.at(-2) ? 0.01 : 0);
    };
    const way = best(alignment);
    if (way === undefined || alignment(way) < 0.4) return;
    move(way);
    follow();
  }

  const distance = (cell, to) => Math.hypot(point(cell).x - to.x, point(cell).y - to.y);

  // Walks as far as each move brings the player nearer to the pointer.
  function steer(event) {
    const to = pointIn(svg, event);
    while (movesLeft(here())) {
      const way = best((cell) => -distance(cell, to));
      if (way === undefined || distance(way, to) >= distance(here(), to)) break;
      move(way);
    }
  }

  learn(stored.patch);
  visited.forEach(drawStep);
  arrive();
  if (reviewing || playing.signal.aborted) return;
  signal.addEventListener("abort", () => playing.abort());
  if (visited.length > 1) {
    startClock();
    follow();
  }

  let steering = false;
  const on = (target, type, handle, capture) => target.addEventListener(type, handle, { signal: playing.signal, capture });
  on(svg, "pointerdown", (event) => {
    // In a large maze, a drag that starts away from the player pans the view.
    const reach = 30 / svg.getScreenCTM().a;
    steering = !zoomable || distance(here(), pointIn(svg, event)) < reach;
    if (!steering) return;
    event.stopPropagation();
    svg.setPointerCapture(event.pointerId);
    steer(event);
  });
  on(svg, "pointermove", (event) => steering && steer(event));
  on(svg, "lostpointercapture", () => {
    if (steering) follow();
    steering = false;
  });
  on(element, "click", (event) => zoomable && svg.contains(event.target) && steer(event));
  if (hintButton) on(hintButton, "click", hint);
  on(document, "keydown", (event) => {
    if (event.target.closest("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (keyOf(event) === "h" && hintButton) hint();
    if (!HEADINGS[event.code]) return;
    event.preventDefault();
    head(HEADINGS[event.code]);
  }, true);
}
