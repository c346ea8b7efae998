import { PROVIDERS } from '@/lib/providers/registry';
import type { Variant } from './stand-in';

const found = import.meta.glob<Variant[]>('../stand-ins/*/stand-in.ts', { eager: true, import: 'variants' });

/** Every registered provider, with the variants of its stand-in. */
export const STAND_INS = Object.keys(PROVIDERS).map((provider) => ({
  provider,
  variants: found[`../stand-ins/${provider}/stand-in.ts`] ?? [],
}));
