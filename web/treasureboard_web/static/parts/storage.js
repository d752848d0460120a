// What a page keeps in this browser. Where storage is forbidden or spoilt, play goes on without it.

/** Null if there is nothing to recall. */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch (error) {
    console.warn(error);
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}
