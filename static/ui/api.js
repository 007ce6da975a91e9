/** Calls to our own server, wherever it is mounted. */

/** @param {string} path without a leading slash, such as `api/train` */
export function address(path) {
  return new URL(`../../${path}`, import.meta.url);
}

/**
 * GET, or POST when there is a body: a Blob goes as it is, anything else as JSON. Rejects with the server's reason.
 * @param {string} path @param {unknown} [body] @param {RequestInit} [options]
 */
export async function request(path, body, options = {}) {
  /** @type {RequestInit} */
  const payload =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...options.headers } };
  const init = body === undefined ? options : { method: "POST", ...options, ...payload };
  const response = await fetch(address(path), init).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached just now.");
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Error(reply.detail ?? `The server answered with status ${response.status}.`);
}

/** As `request`, for a JSON reply. @param {string} path @param {unknown} [body] @param {RequestInit} [options] @returns {Promise<any>} */
export async function api(path, body, options) {
  return (await request(path, body, options)).json();
}
