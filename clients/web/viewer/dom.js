// Building and updating the page. Every string becomes a text node, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** @param {Element} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of /** @type {Leaf[]} */ (children.flat(3))) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/** An HTML element. @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** An SVG element. @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {Element} parent @param {Element} model */
function matchChildren(parent, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((fresh, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old instanceof Element && fresh instanceof Element) {
      copyAttributes(old, fresh);
      matchChildren(old, fresh);
    } else old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * Gives an element these children, changing only what differs, so that focus, scrolling and a
 * click in progress all survive. Listeners therefore belong on the parent: see `onClick`.
 * @param {Element} parent @param {Child[]} children
 */
export function render(parent, ...children) {
  matchChildren(parent, h("div", {}, ...children));
}

/** Handles clicks on anything with `data-NAME`. @param {Element} parent @param {string} name
 * @param {(value: string, event: Event) => void} handle */
export function onClick(parent, name, handle) {
  parent.addEventListener("click", (event) => {
    const source = /** @type {Element} */ (event.target).closest(`[data-${name}]`);
    if (source) handle(source.getAttribute(`data-${name}`) ?? "", event);
  });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Sets a select's options, keeping its choice where it can. @param {string} id @param {string[][]} options */
export function setOptions(id, options) {
  const select = field(id);
  const chosen = select.value;
  render(select, options.map(([value, text = value]) => h("option", { value }, text)));
  if (select.value !== chosen) select.value = options.some(([value]) => value === chosen) ? chosen : options[0]?.[0];
}

/** A bar, with notches at thresholds. @param {number} share @param {string} [tone] @param {number[]} notches */
export function meter(share, tone, notches = []) {
  const percent = (/** @type {number} */ part) => `${Math.round(100 * Math.min(1, Math.max(0, part)))}%`;
  return h("span", { class: "meter", style: tone && `--tone:${tone}` },
    h("span", { class: "fill", style: `width:${percent(share)}` }),
    notches.map((notch) => h("span", { class: "notch", style: `left:${percent(notch)}` })));
}

/** Whether a key press is in a box or a list that takes letters. @param {KeyboardEvent} event */
export const isTyping = (event) => /** @type {Element} */ (event.target).closest("select, input:not([type=checkbox])") !== null;

/**
 * A control that was used with the mouse gives up the focus, or Space would press it again. One that
 * was reached by keyboard keeps it. @param {HTMLElement} home where the focus goes
 */
export function keepKeysForPage(home) {
  let byMouse = false;
  addEventListener("pointerdown", () => { byMouse = true; }, true);
  addEventListener("keydown", ({ key }) => { byMouse &&= key !== "Tab"; }, true);
  const release = (/** @type {string} */ controls) => () => {
    if (byMouse && document.activeElement?.matches(controls) && !document.activeElement.closest("dialog")) home.focus({ preventScroll: true });
  };
  addEventListener("click", release("button, summary, [type=checkbox]"));
  addEventListener("change", release("select, [type=checkbox]"));
  addEventListener("close", release("button"), true); // a dialog hands the focus back to its button
}

/** Whether a key press is meant for a control, not for the page. @param {KeyboardEvent} event */
export function isForControl(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (isTyping(event)) return true;
  return [" ", "Enter"].includes(event.key) && target.matches("button, summary, input");
}

/** Sizes a canvas's pixels to its box. Returns a context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function prepareCanvas(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}
