import { expect, test } from 'vitest';
import { MAX_BODY_BYTES, refundRequest } from '@/lib/contract/requests';
import { readBody, readBytes } from './input';

test.each([{ 'content-length': '14' }, { 'transfer-encoding': 'chunked' }])(
  'a body that %o promises and that is missing is not taken for a refund of everything',
  async (headers) => {
    const request = new Request('http://marra.test', { method: 'POST', headers });

    await expect(readBody(request, refundRequest)).rejects.toMatchObject({ code: 'request_incomplete' });
  },
);

test.each([
  [{}, null],
  [{ 'content-length': '0' }, null],
  [{ 'transfer-encoding': 'chunked' }, ''],
])('a body that is empty on purpose, with %o, is an empty object', async (headers, body) => {
  const request = new Request('http://marra.test', { method: 'POST', headers, body });

  expect(await readBody(request, refundRequest)).toEqual({});
});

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
