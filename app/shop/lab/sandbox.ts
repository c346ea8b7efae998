// The lab's calls to the sandbox provider itself. Each names one reference, so no other payment is touched.
import { z } from 'zod';
import { CURRENCIES } from '@/lib/domain/money';
import { describeError, log } from '@/lib/platform/log';
import { settings } from '@/lib/platform/settings';

const SANDBOX_TIMEOUT_MS = 5_000;

const movement = z.object({ id: z.string(), kind: z.string(), amount: z.int(), currency: z.enum(CURRENCIES) });
const movements = z.object({ data: z.array(movement) });
const faults = z.object({ data: z.array(z.object({ hits: z.int() })) });

export type Movement = z.infer<typeof movement>;

/** Null if the sandbox gave no good answer. */
async function call(method: string, path: string, reference: string, rule?: object): Promise<string | null> {
  try {
    const response = await fetch(`${settings().sandboxUrl}${path}?${new URLSearchParams({ reference })}`, {
      method,
      body: rule && JSON.stringify({ ...rule, reference }),
      signal: AbortSignal.timeout(SANDBOX_TIMEOUT_MS),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`The sandbox answered ${response.status}`);
    return text;
  } catch (error) {
    log().warn({ error: describeError(error) }, 'the failure lab got no usable answer from the sandbox');
    return null;
  }
}

/** One after another, because the oldest rule that matches a call is the one that strikes it. */
export async function setFaults(reference: string, rules: object[], lifetimeMs: number): Promise<boolean> {
  for (const rule of rules) {
    if ((await call('POST', '/faults', reference, { ...rule, lifetime_ms: lifetimeMs })) === null) return false;
  }
  return true;
}

export async function endFaults(reference: string): Promise<boolean> {
  return (await call('DELETE', '/faults', reference)) !== null;
}

/** How often each rule that is still set has struck. */
export async function readHits(reference: string): Promise<number[] | null> {
  const text = await call('GET', '/faults', reference);
  return text === null ? null : faults.parse(JSON.parse(text)).data.map(({ hits }) => hits);
}

export async function readCharges(reference: string): Promise<Movement[] | null> {
  const text = await call('GET', '/movements', reference);
  return text === null ? null : movements.parse(JSON.parse(text)).data.filter(({ kind }) => kind === 'charge');
}
