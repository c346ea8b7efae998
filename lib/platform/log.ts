import { once } from 'node:events';
import { type Logger, pino } from 'pino';
import SonicBoom from 'sonic-boom';
import { perProcess } from './per-process';
import { redact } from './redact';
import { settings } from './settings';

/** If nothing reads the log, lines beyond this much are dropped, and payments go on. */
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024;
/** Lines are written together, once there are this many bytes or this much time has passed. */
const WRITE_BYTES = 16 * 1024;
const WRITE_GAP_MS = 50;
const FLUSH_TIMEOUT_MS = 1_000;
const MAX_MESSAGE_CHARS = 1_000;
/** The class of PostgreSQL's errors that quote the value at fault. */
const DATA_EXCEPTION = /^22[0-9A-Z]{3}$/;

const destination = perProcess('logDestination', (): { fd: number } => ({ fd: process.stdout.fd }));

// Not pino's own destination: at exit that retries a broken pipe for ever, and the process never ends.
const output = perProcess('logOutput', () =>
  new SonicBoom({
    fd: destination().fd,
    // As text, all that is waiting would be copied and measured again for each new line.
    contentMode: 'buffer',
    maxLength: MAX_UNWRITTEN_BYTES,
    minLength: WRITE_BYTES,
    maxWrite: 4 * WRITE_BYTES,
    periodicFlush: WRITE_GAP_MS,
  }).on('error', () => {}),
);

/** JSON lines on standard output, written in the background. Log chosen fields, never whole requests, rows or errors. */
export const log = perProcess('log', (): Logger => {
  const lines = output();
  return pino({ level: settings().logLevel }, { write: (line) => lines.write(Buffer.from(line) as never) });
});

/** For a command whose standard output is its result. Call it before anything is logged. */
export function logToStandardError(): void {
  destination().fd = process.stderr.fd;
}

/** Gives the last lines a moment to be written. */
export async function flushLog(): Promise<void> {
  const signal = AbortSignal.timeout(FLUSH_TIMEOUT_MS);
  const flush = (): Promise<unknown> => {
    output().flush();
    return once(output(), 'drain', { signal });
  };
  // A write that is under way makes the first do nothing, and ends with up to `WRITE_BYTES` still waiting.
  await flush()
    .then(flush)
    .catch(() => undefined);
}

interface DriverFailure {
  kind?: string;
  originalCode?: string;
}

interface RaisedError extends Error {
  code?: string;
  /** Of an `AggregateError`. */
  errors?: unknown[];
  meta?: { modelName?: string; driverAdapterError?: { cause?: DriverFailure } };
}

/** Some messages quote a query's arguments or a parser's input, which no pattern can be trusted to clean. */
function safeMessage({ name, message, code, meta, cause, errors }: RaisedError): string {
  // Node reports a host that refused at each of its addresses with no message of its own.
  if (!message && errors?.[0]) return describeError(errors[0]).message;
  if (name.startsWith('PrismaClient') || name === 'DriverAdapterError') {
    const driver = meta?.driverAdapterError?.cause ?? (cause as DriverFailure | undefined);
    return ['A query failed', meta?.modelName, driver?.kind, driver?.originalCode].filter(Boolean).join(': ');
  }
  if (DATA_EXCEPTION.test(code ?? '')) return 'The database refused a value';
  if (name === 'SyntaxError') return 'Text could not be parsed';
  return redact(message).slice(0, MAX_MESSAGE_CHARS);
}

/** An error as it may be logged or stored. A driver's error object also holds the values that it was sent. */
export function describeError(error: unknown): { name: string; message: string; code?: string } {
  const raised: RaisedError = error instanceof Error ? error : new Error(String(error));
  return { name: raised.name, message: safeMessage(raised), code: raised.code };
}
