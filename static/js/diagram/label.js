// Edits a label where it stands. The field opens at once, even if its box is still on its way,
// and comes back with its text if that cannot be saved.

import { centre, clamp, distance, segmentsOf, size } from "../geometry.js";
import { say } from "../words.js";
import { GROUP_TITLE } from "./targets.js";

const LEAST_SIZE = [140, 44]; // px
const NOT_SAVED = say("This label is not saved. In its field, Enter tries again and Esc drops it.");
// Pressed first, these keys keep the old label, which typing would otherwise replace.
const CARETS = { Home: "start", ArrowLeft: "start", End: "end", ArrowRight: "end" };

let leftOver = []; // of { item, text }: not saved when their page was replaced

// For the item with this key, or else for what will be selected when its turn comes.
export function editLabel(editor, key) {
  if (editor.editable) new LabelField(editor, lookingUp(editor, key), key).open();
}

export function addLabelledBox(editor, at) {
  if (editor.editable) new LabelField(editor, adding(editor, at)).open();
}

export function carryLabelsOver(editor) {
  for (const { item, text } of leftOver.splice(0)) {
    if (item && editor.scene.items.get(item.key)?.label !== item.label) continue;
    const seek = item ? lookingUp(editor, item.key) : adding(editor);
    new LabelField(editor, seek, item?.key).offerAgain(text);
  }
  editor.signal.addEventListener("abort", () => {
    const inspected = [...editor.unsaved].map(([key, { text }]) => ({ key, text }));
    const typed = [...editor.labels].filter((label) => label.isChanged);
    leftOver = [...typed, ...inspected].map(({ key, text }) => ({
      item: editor.scene.items.get(key),
      text,
    }));
  });
}

// The two ways to a field's item. Each calls `found` with it in its turn, or else `lost`.
const lookingUp = (editor, key) => (found, lost) =>
  editor.inOrder(() => found(key ? editor.scene.items.get(key) : editor.single), lost);

const adding = (editor, at) => (found, lost) =>
  editor.inOrder(() => {
    editor.link?.cancel();
    const then = (box) => {
      editor.view.reveal(box.rect);
      found(box);
    };
    editor.edit({ action: "add", at: at ?? editor.view.middle }, { selects: true, then, lost });
  }, lost);

class LabelField {
  isChanged = false;
  #field = document.createElement("textarea");
  #item = null;
  #isSought = false;
  #caret = null;
  #staysAtHand = false; // it was left by Enter, so a failure gives it the focus again

  constructor(editor, seek, key) {
    Object.assign(this, { editor, seek, key });
    Object.assign(this.#field, { className: "diagram-label", ariaLabel: say("Label") });
    const on = (type, handle) =>
      this.#field.addEventListener(type, handle, { signal: editor.signal });
    on("input", () => (this.isChanged = true));
    on("keydown", (event) => this.#press(event));
    on("blur", () => this.#commit());
  }

  get text() {
    return this.#field.value;
  }

  open() {
    this.#show();
    this.#field.focus({ preventScroll: true });
    this.#find();
  }

  offerAgain(text = this.text) {
    this.isChanged = true;
    Object.assign(this.#field, { value: text, ariaInvalid: true });
    this.#show();
  }

  place() {
    const { canvas, labels, scene, view } = this.editor;
    const item = scene.items.get(this.key);
    const spot = view.onScreen(item ? spotOf(item) : [...view.middle, ...view.middle]);
    const room = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = LEAST_SIZE.map((least, axis) =>
      clamp(item?.kind === "box" ? size(spot)[axis] : 0, least, room[axis]),
    );
    const aside = [0, item ? 0 : [...labels].indexOf(this) * height];
    const [left, top] = [width, height].map((length, axis) =>
      clamp(centre(spot)[axis] - length / 2 + aside[axis], 0, room[axis] - length),
    );
    const lengths = { left, top, width, minHeight: height, maxHeight: room[1] - top };
    for (const [name, value] of Object.entries(lengths)) this.#field.style[name] = `${value}px`;
  }

  #show() {
    this.editor.labels.add(this);
    this.editor.canvas.append(this.#field);
    this.place();
    this.#warn();
  }

  #warn() {
    const isNeeded = this.editor.canvas.querySelector("[aria-invalid]");
    const hint = this.editor.find("hint");
    if (isNeeded || hint.textContent === NOT_SAVED) hint.textContent = isNeeded ? NOT_SAVED : "";
  }

  #find() {
    this.#isSought = true;
    const found = (item) => (item ? this.#take(item) : lost());
    const lost = () => {
      this.#isSought = false;
      if (!this.isChanged && this.#field.isConnected) this.#leave();
    };
    this.seek(found, lost);
  }

  #take(item) {
    const field = this.#field;
    this.#item = item;
    this.key = item.key;
    if (!this.isChanged) {
      field.value = item.label;
      field.setSelectionRange(
        this.#caret === "end" ? field.value.length : 0,
        this.#caret === "start" ? 0 : field.value.length,
      );
    } else if (this.#caret) {
      const at = this.#caret === "end" ? 0 : field.value.length;
      const typedUpTo = field.selectionEnd + (at ? 0 : item.label.length);
      field.setRangeText(item.label, at, at);
      field.setSelectionRange(typedUpTo, typedUpTo);
    }
    this.place();
  }

  #press(event) {
    const { key, shiftKey, isComposing } = event;
    event.stopPropagation();
    if (!this.#item && !this.isChanged) {
      this.#caret = CARETS[key] ?? this.#caret;
      this.isChanged = key === "Backspace" || key === "Delete";
    }
    if (isComposing || !(key === "Escape" || (key === "Enter" && !shiftKey))) return;
    event.preventDefault();
    if (key === "Escape") this.isChanged = false;
    this.#staysAtHand = true;
    this.#leave();
  }

  #leave() {
    this.editor.canvas.focus({ preventScroll: true });
  }

  #commit() {
    this.editor.labels.delete(this);
    this.#field.remove();
    this.#warn();
    if (!this.isChanged) return;
    if (!this.#isSought) this.#find();
    this.editor.inOrder(
      () => this.#send(),
      () => this.#fail(),
    );
  }

  #send() {
    if (!this.#item) return this.#fail();
    const fields = { action: this.#item.rect ? "box" : "line", selected: this.key };
    this.editor.edit({ ...fields, label: this.text }, { lost: () => this.#fail() });
  }

  #fail() {
    this.offerAgain();
    if (this.#staysAtHand && document.activeElement === this.editor.canvas) {
      this.#field.focus({ preventScroll: true });
    }
    this.#staysAtHand = false;
  }
}

function spotOf(item) {
  if (item.kind === "box") return item.rect;
  if (item.kind === "group")
    return [item.rect[0], item.rect[1] - GROUP_TITLE, item.rect[0] + 140, item.rect[1]];
  if (item.tag) return item.tag;
  return segmentsOf(item.points)
    .sort((a, b) => distance(...b) - distance(...a))[0]
    .flat();
}
