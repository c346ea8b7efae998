import { openApiDocument } from '@/lib/contract/openapi/document';
import { perProcess } from '@/lib/platform/per-process';
import { settings } from '@/lib/platform/settings';

/** Made once, because anybody may ask for it. */
export const servedDocument = perProcess('openApiDocument', () => openApiDocument(settings().publicUrl));
