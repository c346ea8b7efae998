import { expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '@/lib/contract/requests';
import { readBytes } from './input';

test('a body past the limit is refused before its end, and its rest is still taken off the connection', async () => {
  let [sendRest, chunksSent] = [() => {}, 0];
  const refused = new Promise<void>((resolve) => {
    sendRest = resolve;
  });
  async function* chunks() {
    for (; chunksSent < 20; chunksSent++) {
      if (chunksSent === 2) await refused;
      yield new Uint8Array(MAX_BODY_BYTES);
    }
  }
  const request = new Request('http://marra.test', {
    method: 'POST',
    body: ReadableStream.from(chunks()),
    duplex: 'half',
  });

  await expect(readBytes(request)).rejects.toMatchObject({ code: 'body_too_large' });
  sendRest();
  await expect.poll(() => chunksSent).toBe(20);
});
