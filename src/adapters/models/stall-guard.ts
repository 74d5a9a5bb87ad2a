async function within<T>(work: Promise<T>, ms: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const stall = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`nothing arrived for ${ms / 1000} s`)), ms);
  });
  try {
    return await Promise.race([work, stall]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Fails a request that is silent for `ms`. It watches bytes and not events, because the SDKs swallow the
 * comments and pings by which a busy provider shows that it is still there.
 */
export function failingOnStall(fetch: typeof globalThis.fetch, ms: number): typeof globalThis.fetch {
  return async (input, init) => {
    const connection = new AbortController();
    const close = (): void => connection.abort();
    init?.signal?.addEventListener("abort", close);
    if (init?.signal?.aborted) close();
    const watched = <T>(work: Promise<T>): Promise<T> =>
      within(work, ms).catch((error: unknown) => {
        close();
        throw error;
      });

    const response = await watched(fetch(input, { ...init, signal: connection.signal }));
    async function* chunks(): AsyncGenerator<Uint8Array> {
      const reader = response.body?.getReader();
      while (reader) {
        const { done, value } = await watched(reader.read());
        if (done) return;
        yield value;
      }
    }
    // Both SDKs read no more of a response than this, and take any async iterable as its body.
    const { ok, status, url, headers } = response;
    return { ok, status, url, headers, body: chunks(), text: () => watched(response.text()) } as unknown as Response;
  };
}
