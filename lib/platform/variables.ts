import { isIPv6 } from 'node:net';
import { z } from 'zod';
import { mailVariables } from './mail-settings';

export const MAX_PORT = 65_535;
const MAX_TRUSTED_PROXIES = 10;
const MAX_RETENTION_DAYS = 3_650;
const MAX_DECLINES = 1_000_000;
const MAX_RISK_WINDOW_SECONDS = 3_600;
const MAX_LIMIT = 10_000_000;
const MAX_RECEIVE_SECONDS = 3_600;
const MIN_SECRET_CHARACTERS = 32;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export const SECRET_FIX = `at least ${MIN_SECRET_CHARACTERS} random characters, such as the output of \`openssl rand -hex 32\``;

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);
}

const port = wholeNumber(1, MAX_PORT);
const declines = wholeNumber(1, MAX_DECLINES);
const limit = wholeNumber(1, MAX_LIMIT);
const origin = z
  .string()
  .refine(
    (text) => /^https?:\/\/[^/?#@\\]+\/?$/i.test(text) && URL.canParse(text),
    'must be an http or https address with no path, such as https://pay.example.com',
  )
  .transform((text) => new URL(text).origin);

const databaseUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must look like postgresql://user:password@host:5432/database');

const server = {
  MARRA_MODE: z
    .enum(['sandbox', 'live'], 'must be sandbox or live')
    .default('sandbox')
    .describe('`sandbox` moves no real money and has a demo. `live` takes only live providers.'),
  HOST: z
    .string()
    .refine(
      (text) => isIPv6(text) || (z.regexes.hostname.test(text) && URL.canParse(`http://${text}`)),
      'must be an IP address or a host name',
    )
    .default('127.0.0.1')
    .describe('The address to listen on. `0.0.0.0` is every interface.'),
  PORT: port.default(3000).describe('The port to listen on.'),
  PUBLIC_URL: origin
    .optional()
    .describe(
      'Where browsers reach Marra, with no path. By default, `HOST` and `PORT`. Live mode needs an `https` one.',
    ),
  TRUSTED_PROXIES: wholeNumber(0, MAX_TRUSTED_PROXIES)
    .default(0)
    .describe('How many proxies of yours stand before Marra, each adding to `X-Forwarded-For`.'),
};

const data = {
  DATABASE_URL: databaseUrl
    .optional()
    .describe('PostgreSQL 15 or later. By default, Marra runs a private one in the data folder.'),
  DATABASE_DIRECT_URL: databaseUrl.optional().describe('The same database, when `DATABASE_URL` is a pooler.'),
  MARRA_DATA_DIR: z.string().default('.marra').describe('The data folder.'),
  MARRA_SECRET: z
    .string()
    .min(MIN_SECRET_CHARACTERS, `must be ${SECRET_FIX}`)
    .optional()
    .describe(
      'Encrypts credentials and derives keys, and can never be changed. Live mode needs one, from `openssl rand -hex 32`. Sandbox mode makes its own.',
    ),
  WEBHOOK_RETENTION_DAYS: wholeNumber(1, MAX_RETENTION_DAYS)
    .default(30)
    .describe("How long the text of a provider's webhook is kept, and the failed tries at a merchant's."),
};

const mail = {
  CASE_OWNER: z
    .email('must be the email address of an operator')
    .toLowerCase()
    .optional()
    .describe(
      'The email address of the operator who owns each new case and dead letter. Live mode needs it. In sandbox mode, the demo admin by default.',
    ),
  ...mailVariables.shape,
};

const monitoring = {
  LOG_LEVEL: z
    .enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`)
    .default('info')
    .describe(`The least severe level that is logged: ${LOG_LEVELS.join(', ')}.`),
  METRICS_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be printable ASCII with no spaces')
    .optional()
    .describe('The bearer token that opens the metrics. Without one they are closed.'),
  WORKER_METRICS_PORT: port.optional().describe('Where a worker serves its own metrics. By default, nowhere.'),
};

const risk = {
  RISK_WINDOW_SECONDS: wholeNumber(1, MAX_RISK_WINDOW_SECONDS).default(600).describe('How long declines are counted.'),
  RISK_PAYMENT_DECLINES: declines.default(10).describe('Declines that one payment may have in that time.'),
  RISK_ADDRESS_DECLINES: declines.default(50).describe("The same for one customer's address, beyond the usual share."),
  RISK_MERCHANT_DECLINES: declines.default(1_000).describe('The same for one merchant, beyond the usual share.'),
  RISK_DECLINE_PERCENT: wholeNumber(0, 99).default(50).describe('The share of declines that is taken as usual.'),
};

const limits = {
  LIMIT_IN_FLIGHT: limit.default(4_096).describe('Requests that one web process works on at once.'),
  LIMIT_CONNECTIONS: limit.default(32_768).describe('Connections that one web process keeps open.'),
  LIMIT_MERCHANT_RATE: limit.default(30_000).describe("One merchant's reads a second, and as many writes."),
  LIMIT_ADDRESS_RATE: limit.default(30_000).describe("Requests a second from one address, but for a merchant's."),
  LIMIT_MISS_RATE: limit.default(100).describe('Wrong keys, tokens and signatures a second from one address.'),
  LIMIT_RECEIVE_SECONDS: wholeNumber(1, MAX_RECEIVE_SECONDS).default(30).describe('Time to send a whole request.'),
};

const sandbox = {
  SANDBOX_PORT: port.optional().describe('Where the sandbox provider listens. By default, `PORT` + 1.'),
  SANDBOX_URL: origin.optional().describe("Where Marra's server reaches it. By default, `HOST` and `SANDBOX_PORT`."),
  SANDBOX_PUBLIC_URL: origin.optional().describe('Where browsers reach it. By default, `HOST` and `SANDBOX_PORT`.'),
};

/** `npm run docs` writes `.env.example` and the manual's reference from these. A page is one in docs/. */
export const VARIABLE_GROUPS = [
  { title: 'The server', page: 'production.md', shape: server },
  { title: 'Data', page: 'production.md', shape: data },
  { title: 'Mail and alerts', page: 'notices.md', shape: mail },
  { title: 'Logs and metrics', page: 'operations.md', shape: monitoring },
  { title: 'Card testing', page: 'risk.md', shape: risk },
  { title: 'Load', page: 'limits.md', shape: limits },
  { title: 'The sandbox provider', page: 'sandbox.md', shape: sandbox },
];

export const variables = z.object({ ...server, ...data, ...mail, ...monitoring, ...risk, ...limits, ...sandbox });

export type Variables = z.infer<typeof variables>;
