import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { z } from 'zod';
import { type NodeEnv, readJson } from './input';
import { Refusal } from './refusal';
import { cardFromNumber } from './sources';
import type { Store } from './store';

const MAX_NAME_LENGTH = 200;
const TOKEN_BYTES = 16;
const PREFLIGHT_CACHE_SECONDS = 600;

const cardSchema = z.object({
  number: z
    .string()
    .regex(/^[0-9]{12,19}$/)
    .refine(passesLuhn),
  exp_month: z.int().min(1).max(12),
  exp_year: z.int().min(1000).max(9999),
  cvc: z.string().regex(/^[0-9]{3,4}$/),
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
});

function passesLuhn(number: string): boolean {
  const weighted = [...number].reverse().map((digit, place) => Number(digit) * (place % 2 === 0 ? 1 : 2));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** Returns the card's number, which is all that decides how it behaves. */
function checkCard(input: unknown): string {
  const result = cardSchema.safeParse(input);
  if (!result.success) {
    const field = String(result.error.issues[0]?.path[0] ?? 'number').replace(/^exp_.+/, 'expiry');
    throw new Refusal(400, `invalid_${field}`, field);
  }
  const { number, exp_month, exp_year } = result.data;
  // `Date` counts months from zero, so this is the first moment after the card's last month.
  if (Date.UTC(exp_year, exp_month) <= Date.now()) throw new Refusal(400, 'expired_card', 'expiry');
  return number;
}

/** Turns a card into a single-use token. Browsers call this from any origin, with no credentials. */
export function tokenRoutes(store: Store): Hono<NodeEnv> {
  return new Hono<NodeEnv>()
    .use(cors({ allowMethods: ['POST'], maxAge: PREFLIGHT_CACHE_SECONDS }))
    .post('/', async (c) => {
      const card = cardFromNumber(checkCard(await readJson(c.env.incoming)));
      const id = `tok_${randomBytes(TOKEN_BYTES).toString('hex')}`;
      store.commit({ token: { id, card } });
      return c.json({ id, brand: card.brand, last4: card.last4 }, 201);
    });
}
