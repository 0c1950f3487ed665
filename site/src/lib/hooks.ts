import { useEffect, useState } from "preact/hooks";
import { withQuery } from "./links.ts";

export type Params = Record<string, string | undefined>;
export type SetParams = (changes: Params) => void;

export const readParams = (): Params =>
  Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value !== ""));

/** State that is kept in the address, so that any view can be linked to. */
export function useParams(): [Params, SetParams] {
  const [params, setParams] = useState(readParams);
  const change: SetParams = (changes) => {
    history.replaceState(null, "", withQuery(location.pathname, { ...readParams(), ...changes }) + location.hash);
    setParams(readParams());
  };
  return [params, change];
}

export interface Loading<Value> {
  /** The latest that arrived. It stays while a reload is under way, or after one failed. */
  value?: Value;
  error?: Error;
  reload(): void;
}

/** Loads again when `key` changes. */
export function useLoad<Value>(load: () => Promise<Value>, key = ""): Loading<Value> {
  const [state, setState] = useState<{ key?: string; value?: Value; error?: Error }>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ key, value }),
      (error: Error) => isCurrent && setState((last) => ({ ...(last.key === key && last), key, error })),
    );
    return () => {
      isCurrent = false;
    };
  }, [key, reloads]);
  return { ...(state.key === key && state), reload: () => setReloads((count) => count + 1) };
}

/** Calls `action` now and then, while the page is in view. Null stops it. */
export function useRepeat(action: () => void, seconds: number | null): void {
  useEffect(() => {
    if (seconds === null) return;
    const timer = setInterval(() => document.hidden || action(), seconds * 1000);
    return () => clearInterval(timer);
  }, [seconds]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Harness Board`;
  }, [title]);
}
