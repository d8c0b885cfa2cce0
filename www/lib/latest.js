/**
 * Makes a loader that drops its previous load whenever it starts one, so that a slow reply never
 * overwrites a newer one. After `lifetime` aborts it calls back no more.
 * @template Result
 * @param {AbortSignal} lifetime
 * @param {(signal: AbortSignal) => Promise<Result>} load
 * @param {(result: Result) => void} onResult
 * @param {(error: unknown) => void} onError
 */
export function latest(lifetime, load, onResult, onError) {
  let current = new AbortController();
  const cancel = () => current.abort();
  lifetime.addEventListener('abort', cancel);

  function start() {
    cancel();
    if (lifetime.aborted) {
      return;
    }
    current = new AbortController();
    const { signal } = current;
    load(signal).then(
      (result) => signal.aborted || onResult(result),
      (error) => signal.aborted || onError(error));
  }

  return { start, cancel };
}
