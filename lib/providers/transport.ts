import { Agent, type Dispatcher } from 'undici';
import type { Outcome } from '@/lib/domain/outcome';
import { perProcess } from '@/lib/platform/per-process';

/** For each origin. Calls beyond this wait for a connection, within their own deadline. */
const MAX_CONNECTIONS = 1_024;
/** Room for a page of movements. A reply about one operation is a few hundred bytes. */
const MAX_REPLY_BYTES = 524_288;
/** Shorter than servers keep an idle connection: a request that meets one as it closes has an unknown outcome. */
const MAX_IDLE_MS = 30_000;

const UTF8 = new TextDecoder();

const agent = perProcess(
  'providerAgent',
  () => new Agent({ connections: MAX_CONNECTIONS, maxResponseSize: MAX_REPLY_BYTES, keepAliveMaxTimeout: MAX_IDLE_MS }),
);

export interface HttpRequest {
  origin: string;
  path: string;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  kind: 'reply';
  status: number;
  text: string;
}

export type NoReply = Extract<Outcome, { kind: 'unknown' | 'not_sent' }>;

/** Sends a request at most once, follows no redirect, and reads the whole reply before `signal` fires. */
export function exchange(request: HttpRequest, signal: AbortSignal): Promise<HttpReply | NoReply> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let status = 0;
    let sending: Dispatcher.DispatchController | undefined;
    function end(result: HttpReply | NoReply): void {
      signal.removeEventListener('abort', giveUp);
      resolve(result);
    }
    function giveUp(): void {
      end({ kind: 'unknown', reason: 'timeout' });
      sending?.abort(signal.reason);
    }
    if (signal.aborted) return giveUp();
    signal.addEventListener('abort', giveUp);
    // Below `request`, whose stream for each reply costs more than the reply does.
    agent().dispatch(
      // undici may repeat a request that it believes to be idempotent.
      { idempotent: false, ...request },
      {
        onRequestStart(controller): void {
          sending = controller;
          // It has waited for a connection past its deadline, and must not leave.
          if (signal.aborted) controller.abort(signal.reason);
        },
        onResponseStart(_controller, statusCode): void {
          status = statusCode;
        },
        onResponseData: (_controller, chunk) => void chunks.push(chunk),
        onResponseEnd: () => end({ kind: 'reply', status, text: UTF8.decode(Buffer.concat(chunks)) }),
        onResponseError: (_controller, error) => end(classify(error)),
      },
    );
  });
}

function classify(error: NodeJS.ErrnoException): NoReply {
  return { kind: neverConnected(error) ? 'not_sent' : 'unknown', reason: error.code ?? error.name };
}

function neverConnected(error: NodeJS.ErrnoException): boolean {
  // A name with several addresses fails with one error for each.
  if (error instanceof AggregateError) return error.errors.every(neverConnected);
  return error.syscall === 'getaddrinfo' || (error.syscall === 'connect' && error.code === 'ECONNREFUSED');
}
