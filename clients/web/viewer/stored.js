// What the browser keeps for the page. With storage blocked, the page works and forgets.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {Store} store @param {string} key */
export function recall(store, key) {
  try {
    return window[store].getItem(`menace.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {Store} store @param {string} key @param {string} value */
export function remember(store, key, value) {
  try {
    window[store].setItem(`menace.${key}`, value);
  } catch {
    // Blocked, or full.
  }
}
