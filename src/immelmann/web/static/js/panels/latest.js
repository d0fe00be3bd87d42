/**
 * Return a function that runs tasks one at a time, and drops any that a later one overtakes while it waits.
 * So a player who sweeps the stick leaves no queue of slow questions behind him.
 */
export function latestOnly() {
  let idle = Promise.resolve();
  let given = 0;
  return (/** @type {() => Promise<unknown>} */ task) => {
    const number = ++given;
    idle = idle.then(async () => {
      if (number === given) await task();
    });
    return idle;
  };
}
