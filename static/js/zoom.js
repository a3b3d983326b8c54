// Gives a large picture a view that pans and zooms. See view.js for what it announces.
// Another module may send "zoom:focus" with { x, y } and perhaps a `zoom` from 1.

import { clamp } from "./geometry.js";
import { keyOf } from "./keys.js";
import { bindButtons, bindPointers, keysOf } from "./view-controls.js";
import { BoundedView } from "./view.js";

// The place outlives its element, so that a new frame of the same picture stays where it was.
// data-picture names what is pictured.
let kept = {};

// Saving gives the same picture a new name.
let isJustSaved = false;
document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig } }) => {
  if (target?.id === "main") isJustSaved = Boolean(requestConfig.elt.closest("#save-menu"));
});

export default function mount(element, signal) {
  const on = (target, type, handle, options) => target.addEventListener(type, handle, { signal, ...options });
  const svg = element.querySelector(".drawing");
  const view = new BoundedView(element, svg, signal);
  const name = [element.dataset.picture, ...view.size].join();
  if (kept.name === name || isJustSaved) Object.assign(view, kept.place);
  isJustSaved = false;
  view.pane.style.aspectRatio = clamp(view.size[0] / view.size[1], 1, 2);

  bindPointers(view, on, { accepts: ({ target }) => svg.contains(target) });
  bindButtons(view, on, element);
  const keys = keysOf(view);
  on(element, "keydown", (event) => {
    const run = keys[keyOf(event)];
    if (!run || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    run();
  });
  on(element, "zoom:focus", ({ detail: { x, y, zoom = view.magnification } }) => {
    view.middle = [x, y];
    view.zoom(zoom / view.magnification);
  });
  on(element, "view:change", ({ detail: { scale } }) => {
    kept = { name, place: { middle: view.middle, magnification: view.magnification } };
    element.classList.toggle("magnified", scale > 1.5);
  });
  view.show();
}
