// What a screen remembers across a reload. A browser that blocks cookies blocks storage too,
// and then the page's entry in the tab's history holds it.

export function recall(storage, key) {
  try {
    return history.state?.[key] ?? window[storage].getItem(key);
  } catch {
    return null;
  }
}

export function remember(storage, key, text) {
  try {
    if (history.state?.[key] === undefined) return window[storage].setItem(key, text);
  } catch {}
  history.replaceState({ ...history.state, [key]: text }, "");
}
