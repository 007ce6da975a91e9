/** Reading and writing an experiment's fields by dotted name, such as `training.learning_rate`. */

/** @param {any} source @param {string} name @returns {any} */
export function field(source, name) {
  return name.split(".").reduce((value, key) => value?.[key], source);
}

/** A copy with the changes made; what is unchanged keeps its identity. @template T @param {T} source @param {Record<string, unknown>} changes @returns {T} */
export function withFields(source, changes) {
  return Object.entries(changes).reduce(
    (copy, [name, value]) => withPath(copy, name.split("."), value),
    source,
  );
}

/** @param {any} source @param {string[]} path @param {unknown} value @returns {any} */
function withPath(source, [key, ...rest], value) {
  return { ...source, [key]: rest.length ? withPath(source?.[key], rest, value) : value };
}

/** Whether every change lies in one of these sections. @param {Record<string, unknown>} changes @param {...string} sections */
export function within(changes, ...sections) {
  return Object.keys(changes).every((name) => sections.includes(name.split(".")[0]));
}
