// What every page needs: mounting modules, and telling the user how a request is going.

import * as drop from "./drop.js"; // now, or a file that is chosen at once would not be sent
import "./pick.js"; // now, or a click that comes before its module would be lost
import "./swaps.js";
import "./turns.js";
import "./waiting.js";
import { say } from "./words.js";

document.documentElement.classList.add("scripted");

// An element with data-module="name" is handed to the default export of name.js, with a signal
// that fires when htmx takes the element away.
const mounted = new WeakSet();
const loaded = new Map([["drop", drop]]);
htmx.onLoad((root) => {
  for (const element of [root, ...root.querySelectorAll("[data-module]")]) {
    if (!element.dataset?.module || mounted.has(element)) continue;
    mounted.add(element);
    const life = new AbortController();
    element.addEventListener("htmx:beforeCleanupElement", (event) => {
      if (event.target === element) life.abort();
    });
    for (const name of element.dataset.module.split(" ")) {
      const start = (module) => {
        loaded.set(name, module);
        if (!life.signal.aborted) module.default(element, life.signal);
      };
      // Without a wait where possible, so that a new frame is never painted unmounted.
      if (loaded.has(name)) start(loaded.get(name));
      else import(`./${name}.js`).then(start);
    }
  }
});

let toastTimer;
export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 7000);
}

let pageRequests = 0;
document.addEventListener("htmx:beforeSend", ({ detail: { target, xhr } }) => {
  if (target.id !== "main") return;
  const bar = document.getElementById("busy");
  pageRequests++;
  bar.hidden = false;
  xhr.addEventListener("loadend", () => (bar.hidden = --pageRequests === 0));
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = event.detail;
  const problem = xhr.getResponseHeader("X-Problem");
  if (problem) {
    toast(decodeURIComponent(problem));
  } else if (xhr.status === 400) {
    // A form that was refused comes back with its errors in place.
    Object.assign(event.detail, { shouldSwap: true, isError: false });
  } else if (xhr.status > 400) {
    toast(say("The server could not do that (error {status}). Please try again.", { status: xhr.status }));
  }
});

document.addEventListener("htmx:sendError", () => {
  toast(say("The server cannot be reached, so the page was not updated."));
});

// A page may bring a file with it: see with_download.
document.addEventListener("download", ({ detail }) => location.assign(detail.value));

// In a data-auto form, a choice applies at once. Typed text waits for Enter or the button,
// but a list that is pasted does not.
document.addEventListener("change", ({ target }) => {
  const isChoice = target.matches("select, [type=checkbox], [type=radio], [type=range], [type=color]");
  if (isChoice && "auto" in (target.form?.dataset ?? {}) && !("live" in target.dataset)) {
    target.form.requestSubmit();
  }
});

document.addEventListener("input", ({ target, inputType }) => {
  if (inputType === "insertFromPaste" && target.matches("[data-auto] textarea")) target.form.requestSubmit();
  const output = target.id && document.querySelector(`output[for="${target.id}"]`);
  if (output) output.value = target.value;
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, [data-closes]")) menu.open = false;
  }
  if (target.closest("[data-closes]")) target.closest(".messages > *")?.remove();
});

// Enter presses a form's first button, unless the field stands in a data-enter that names another.
document.addEventListener("keydown", (event) => {
  const part = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-enter]");
  if (!part) return;
  event.preventDefault();
  document.getElementById(part.dataset.enter).click();
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
