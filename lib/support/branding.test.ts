import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_LOGO_BYTES, readColor } from '@/lib/contract/branding';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { readMerchantProfile } from '@/lib/store/merchants';
import { saveBranding } from './branding';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

const picture = (width = 1_000, height = 500) => sharp({ create: { width, height, channels: 3, background: 'red' } });
const profile = () => readMerchantProfile(t.engine.database, t.merchantId);
const upload = (color: string, ...parts: (Buffer | string)[]) =>
  saveBranding(t.engine.database, null, t.merchantId, {
    color,
    logo: new Blob(parts as BlobPart[], { type: 'image/png' }),
  });

test.each(['png', 'jpeg', 'webp'] as const)('a %s logo is kept as a small PNG of its pixels alone', async (format) => {
  const before = await profile();
  await upload('#112233', await picture().toFormat(format).toBuffer(), '<script>alert(1)</script>');
  const { png } = await t.engine.database.prisma.merchantLogo.findFirstOrThrow();
  expect(await sharp(png).metadata()).toMatchObject({ format: 'png', width: 288, height: 144 });
  expect(Buffer.from(png).includes('<script>')).toBe(false);
  expect((await profile()).logoUrl).not.toBe(before.logoUrl);
});

test.each([
  ['SVG', 'logo_unreadable', async () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'],
  ['GIF', 'logo_unreadable', () => picture(9, 9).gif().toBuffer()],
  ['half a PNG', 'logo_unreadable', async () => (await picture().png().toBuffer()).subarray(0, 400)],
  ['too many pixels', 'logo_unreadable', () => picture(4_097, 4_097).png().toBuffer()],
  ['too many bytes', 'logo_too_large', async () => Buffer.alloc(MAX_LOGO_BYTES + 1)],
])('%s is refused, and changes nothing', async (_name, code, file) => {
  const before = await profile();
  await expect(upload('#445566', await file())).rejects.toMatchObject({ code });
  expect(await profile()).toEqual(before);
});

test('a colour is read as people type it', () => {
  expect([' #1A66D6 ', 'fe0', '#١٢٣', 'red', '#12345', '#123;}'].map(readColor)).toEqual([
    '#1a66d6',
    '#ffee00',
    '#112233',
    null,
    null,
    null,
  ]);
});
