// Finding and making elements. Text from outside only ever becomes a text node.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Puts an element over a part of the board's picture.
 * @param {HTMLElement} target
 * @param {Frame} frame
 * @param {Board} board
 */
export function place(target, { x, y, width, height }, board) {
  /** @type {(part: number, whole: number) => string} */
  const percent = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign(target.style, {
    left: percent(x, board.width),
    top: percent(y, board.height),
    width: percent(width, board.width),
    height: percent(height, board.height),
  });
  return target;
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} svg The library's, which has no script. */
export const pictureOf = (svg) =>
  new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

/** @param {string} text */
export const capitalised = (text) => text.replace(/^(?!r\d+c\d)./u, (first) => first.toUpperCase());

/** @param {string} genre */
export const titleOf = (genre) => genre.split(/[- ]/).map(capitalised).join(" ");

/** @param {unknown} error */
export const messageOf = (error) =>
  capitalised(error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Says that something is done. The next move clears it.
 * @param {string} text
 */
export function notify(text) {
  write(element("notice"), text);
  element("messages").scrollTop = 0;
}

/** @param {unknown} error */
export function showTrouble(error) {
  if (isCancelled(error)) return;
  write(element("trouble"), messageOf(error));
  element("messages").scrollTop = 0;
}
