// Ties panels to the state's signals.
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

const POLL_MS = 100;

interface AnySignal {
  listen(listener: () => void): () => void;
}

/** Draws the component again whenever one of the signals fires. */
export function useSignals(...signals: AnySignal[]): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const stops = signals.map((signal) => signal.listen(() => redraw()));
    return () => {
      for (const stop of stops) stop();
    };
  }, signals);
}

/** For a signal that fires often: draws again only if what `read` gives has changed. */
export function useWatch<Value>(signal: AnySignal | undefined, read: () => Value): Value {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const latest = useRef({ read, value: read() });
  latest.current = { read, value: read() };
  useLayoutEffect(() => {
    return signal?.listen(() => {
      if (latest.current.read() !== latest.current.value) redraw();
    });
  }, [signal]);
  return latest.current.value;
}

/** Calls the latest `poll` at once and then often, but never while the browser's tab is hidden. */
export function usePolling(poll: () => unknown): void {
  const latest = useRef(poll);
  latest.current = poll;
  useLayoutEffect(() => {
    const beat = () => document.hidden || latest.current();
    const timer = setInterval(beat, POLL_MS);
    beat();
    return () => clearInterval(timer);
  }, []);
}

/** Runs calls to the server, and keeps whether one is under way and why the last one failed. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const run = async (task: () => Promise<unknown>) => {
    setBusy(true);
    setError("");
    await task().catch((failure: Error) => setError(failure.message));
    setBusy(false);
  };
  return { busy, error, run };
}
