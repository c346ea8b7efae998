import compile from '@eloqnt/icu-minify/compile';
import type { CompiledMessages } from './compiled';
import type { Messages } from './translation';

/** Parses messages on the server, under their dotted keys, for `compiledTranslator` in the browser. */
export function compileMessages(messages: Messages, prefix = ''): CompiledMessages {
  // The compiler makes objects with no prototype, which React will not send. A clone has an ordinary one.
  return Object.fromEntries(
    Object.entries(messages).flatMap(([key, message]) =>
      typeof message === 'string'
        ? [[prefix + key, structuredClone(compile(message))]]
        : Object.entries(compileMessages(message, `${prefix}${key}.`)),
    ),
  );
}
