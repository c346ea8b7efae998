#!/usr/bin/env node
import { existsSync } from 'node:fs';

process.env.NEXT_TELEMETRY_DISABLED = '1';

// An installed package comes built, and has no such file.
const preparer = new URL('prepare.js', import.meta.url);
if (existsSync(preparer)) await (await import(preparer.href)).prepare();
await import(new URL('../dist/server/marra.js', import.meta.url).href);
