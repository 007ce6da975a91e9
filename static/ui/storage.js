/** Small JSON values in the browser's storage, which may be full or forbidden. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} key @param {Area} area @returns {any} null if there is none */
export function readStored(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`neuroplane:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {Area} area @returns {boolean} whether it was kept */
export function writeStored(key, value, area = "localStorage") {
  try {
    window[area].setItem(`neuroplane:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
