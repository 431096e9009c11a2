// What was last chosen. Losing it costs nothing, so storage that fails is passed over.

const PREFIX = "diceforensics.last.";

// The session's value comes first, so that two tabs can each stay with their own die.
const STORES = ["sessionStorage", "localStorage"];

export function recall(name) {
  try {
    return STORES.map((store) => window[store].getItem(PREFIX + name)).find(Boolean);
  } catch {
    return undefined;
  }
}

export function remember(name, value) {
  try {
    for (const store of STORES) window[store].setItem(PREFIX + name, value);
  } catch {
    // The next visit starts from the defaults.
  }
}
