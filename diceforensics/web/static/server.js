// Asking the server.

export class Problem extends Error {
  constructor({ cause, fix = [], choices = [], unreachable = false }) {
    super(cause);
    Object.assign(this, { fix, choices, unreachable });
  }
}

const UNREACHABLE = {
  cause: "The server cannot be reached.",
  fix: ["Start it again with `diceforensics serve`, then try again."],
  unreachable: true,
};

/** The answer as JSON, or with `as: "blob"` as a file. Whatever goes wrong is a Problem. */
export async function ask(route, { as = "json", method = "POST", ...request } = {}) {
  let refusal;
  try {
    const response = await fetch(route, { method, ...request });
    if (response.ok) return await response[as]();
    refusal = await response.json().then(
      (answer) => answer.problem,
      () => ({ cause: `The server refused the request: ${response.statusText}.` }),
    );
  } catch {
    refusal = UNREACHABLE;
  }
  throw new Problem(refusal ?? UNREACHABLE);
}

/**
 * Runs `work` when called, but never twice at once: calls meanwhile lead to one more run.
 * `work` gets a function that says whether such a call has made its answer stale.
 */
export function latestOnly(work) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work(() => wanted);
      }
    } finally {
      running = false;
    }
  };
}
