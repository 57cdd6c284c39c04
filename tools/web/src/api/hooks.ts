// Reading from the server and changing things on it, with the state that a page shows meanwhile.
import { useEffect, useRef, useState } from "preact/hooks";

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export interface Query<Data> {
  /** The last that arrived, which is out of date while `loading`. */
  data: Data | undefined;
  error: string | undefined;
  loading: boolean;
  reload: () => void;
}

/** Loads again when `inputs` change. A reply that a newer call has overtaken is dropped. */
export function useQuery<Data>(load: () => Promise<Data>, inputs: unknown[] = []): Query<Data> {
  const [round, setRound] = useState(0);
  const wanted = JSON.stringify([round, inputs]);
  const [result, setResult] = useState<{ of?: string; data?: Data; error?: string }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (data) => current && setResult({ of: wanted, data }),
      (error: unknown) =>
        current && setResult(({ data }) => ({ of: wanted, data, error: messageOf(error) })),
    );
    return () => {
      current = false;
    };
  }, [wanted]);
  const loading = result.of !== wanted;
  return {
    data: result.data,
    error: loading ? undefined : result.error,
    loading,
    reload: () => setRound((last) => last + 1),
  };
}

/** Loads again while changes are pending: each call works off some of what an import has left. */
export function useCatchingUp(query: Query<{ pending: number }>): void {
  const isBehind = !query.loading && !query.error && !!query.data?.pending;
  useEffect(() => {
    if (isBehind) query.reload();
  }, [isBehind]);
}

export interface Action {
  /** Does nothing while earlier work is under way. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error: string | undefined;
}

/** Actions that are given one lock run one at a time. */
export function useAction(shared?: { held: boolean }): Action {
  // State alone would let in a second key that arrives before the next render.
  const own = useRef({ held: false });
  const lock = shared ?? own.current;
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const finish = (error?: string) => {
    lock.held = false;
    setState({ busy: false, error });
  };
  const run = (work: () => Promise<unknown>) => {
    if (lock.held) return;
    lock.held = true;
    setState({ busy: true });
    work().then(
      () => finish(),
      (error: unknown) => finish(messageOf(error)),
    );
  };
  return { run, busy: state.busy, error: state.error };
}
