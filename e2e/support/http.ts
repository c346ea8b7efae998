export interface ApiOptions {
  /** Sent as JSON. A string is sent as it is, for bodies that are meant to be malformed. */
  body?: unknown;
  /** The Idempotency-Key. */
  key?: string;
  /** Names in lower case. `undefined` leaves out a header that would otherwise be sent. */
  headers?: Record<string, string | undefined>;
}

/** The reply's body is parsed if it is JSON, and is text otherwise. */
export async function callApi(method: string, url: string, { body, key, headers }: ApiOptions = {}) {
  const all = {
    'content-type': body === undefined ? undefined : 'application/json',
    'idempotency-key': key,
    ...headers,
  };
  const response = await fetch(url, {
    method,
    headers: Object.entries(all).filter((header): header is [string, string] => header[1] !== undefined),
    body: typeof body === 'string' ? body : JSON.stringify(body),
    redirect: 'manual',
  });
  const isJson = response.headers.get('content-type')?.includes('json');
  return {
    status: response.status,
    headers: response.headers,
    body: await (isJson ? response.json() : response.text()),
  };
}
