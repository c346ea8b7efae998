import { z } from 'zod';

const MIN_WEBHOOK_KEY_BYTES = 24;
const SANDBOX_SENDER = 'marra@sandbox.invalid';

export interface SmtpServer {
  host: string;
  /** Undefined for the usual one: 465 with `secure`, else 587. */
  port: number | undefined;
  /** TLS from the first byte, and not by STARTTLS. */
  secure: boolean;
  auth: { user: string; pass: string } | undefined;
}

export interface MailSettings {
  from: string;
  smtp: SmtpServer | null;
  alertWebhook: { url: string; secret: string } | null;
}

/** A query is refused: nodemailer's own parser would let one turn TLS off. */
function smtpServerAt(text: string): SmtpServer | null {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^smtps?:$/.test(protocol) || !hostname || pathname.length > 1 || search || hash) return null;
    return {
      host: hostname.replace(/^\[|\]$/g, ''),
      port: port ? Number(port) : undefined,
      secure: protocol === 'smtps:',
      auth: username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined,
    };
  } catch {
    return null;
  }
}

function isWebhookSecret(text: string): boolean {
  const key = text.replace(/^whsec_/, '');
  return z.base64().safeParse(key).success && Buffer.byteLength(key, 'base64') >= MIN_WEBHOOK_KEY_BYTES;
}

export const mailVariables = z.object({
  SMTP_URL: z
    .string()
    .transform(smtpServerAt)
    .refine(Boolean, 'must look like smtps://user:password@host:465, with special characters percent-encoded')
    .optional()
    .describe('The mail server, as in `smtps://user:password@host`. Live mode needs it.'),
  MAIL_FROM: z
    .email('must be an email address with no name')
    .optional()
    .describe('The address that mail comes from. Needed with `SMTP_URL`.'),
  ALERT_WEBHOOK_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .optional()
    .describe('Where alerts are posted, besides going to their owners by email.'),
  ALERT_WEBHOOK_SECRET: z
    .string()
    .refine(isWebhookSecret, 'must be random bytes in base64, such as the output of `openssl rand -base64 32`')
    .optional()
    .describe('Signs those alerts, and is needed for them. From `openssl rand -base64 32`.'),
});

type MailVariables = z.infer<typeof mailVariables>;

export function mailConflicts(given: MailVariables, isLive: boolean): string[] {
  const { SMTP_URL, MAIL_FROM, ALERT_WEBHOOK_URL, ALERT_WEBHOOK_SECRET } = given;
  return [
    isLive && !SMTP_URL && 'SMTP_URL must be set in live mode, so that customers and owners can be told.',
    (isLive || SMTP_URL) && !MAIL_FROM && 'MAIL_FROM must be set to an address that the mail server may send from.',
    ALERT_WEBHOOK_URL && !ALERT_WEBHOOK_SECRET && 'ALERT_WEBHOOK_SECRET must be set along with ALERT_WEBHOOK_URL.',
    isLive && /^http:/i.test(ALERT_WEBHOOK_URL ?? '') && 'ALERT_WEBHOOK_URL must be an https address in live mode.',
  ].filter((conflict) => typeof conflict === 'string');
}

export function mailSettings(given: MailVariables): MailSettings {
  const { ALERT_WEBHOOK_URL: url, ALERT_WEBHOOK_SECRET: secret } = given;
  return {
    from: given.MAIL_FROM ?? SANDBOX_SENDER,
    smtp: given.SMTP_URL ?? null,
    alertWebhook: url && secret ? { url, secret } : null,
  };
}
