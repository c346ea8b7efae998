import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Engine } from '@/lib/payments/engine';
import { notationSchema } from './cells';
import { type ImportOptions, type ImportResult, importSettlement } from './import';
import { ImportRefusal } from './refusal';

export const MAX_UPLOAD_MB = 50;
const MAX_NAME_CHARS = 255;

const querySchema = notationSchema.extend({
  account: z.string().regex(/^\w+$/),
  name: z
    .string()
    .max(MAX_NAME_CHARS)
    .regex(/^\P{Cc}+$/u),
});

async function* limited(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_UPLOAD_MB * 1024 * 1024) throw new ImportRefusal('large_upload', { megabytes: MAX_UPLOAD_MB });
    yield chunk;
  }
}

/** The body is the file, and the query says the rest. It goes to disk first, since it may have to be read twice. */
export async function importUpload(
  engine: Engine,
  { url, body }: Request,
  options: ImportOptions,
): Promise<ImportResult> {
  const filled = [...new URL(url).searchParams].filter(([, value]) => value !== '');
  const { data: query } = querySchema.safeParse(Object.fromEntries(filled));
  const isKnown = query && (await engine.database.prisma.providerAccount.count({ where: { id: query.account } }));
  if (!query || !isKnown || !body) throw new ImportRefusal('bad_request');
  const { account, name, ...notation } = query;
  const folder = await mkdtemp(join(tmpdir(), 'marra-settlement-'));
  try {
    const path = join(folder, 'upload');
    await writeFile(path, limited(body as unknown as AsyncIterable<Uint8Array>));
    return await importSettlement(engine, account, { path, name, notation }, options);
  } finally {
    await rm(folder, { recursive: true });
  }
}
