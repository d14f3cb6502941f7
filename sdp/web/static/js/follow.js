// Following an address. The server answers null until its stamp changes, so asking often is cheap.

import { get } from "./api.js";

const PAUSE_MS = 300;

export function follow(path, onData, onTrouble) {
  let since = "";
  let failures = 0;
  let stopped = false;
  let timer;
  let queue = Promise.resolve();

  async function look() {
    clearTimeout(timer);
    if (stopped) return;
    try {
      const data = await get(path, { since });
      if (stopped) return;
      failures = 0;
      onTrouble(null);
      if (data) {
        since = data.stamp;
        onData(data);
      }
    } catch (error) {
      since = "";
      // One look can fail because it fell between two steps of a commit.
      if (++failures > 1 && !stopped) onTrouble(error);
    } finally {
      timer = setTimeout(() => (queue = queue.then(look)), failures > 1 ? 5 * PAUSE_MS : PAUSE_MS);
    }
  }

  function refresh() {
    queue = queue.then(() => ((since = ""), look()));
    return queue;
  }

  // The stamp does not cover the user's own files, which they edit in another window.
  addEventListener("focus", refresh);
  refresh();
  return {
    refresh,
    stop() {
      stopped = true;
      removeEventListener("focus", refresh);
    },
  };
}
