/** @param {string} text A sentence from the server. */
export function translateMessage(text) {
  return text;
}
