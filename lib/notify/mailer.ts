import { createTransport, type NodemailerError, type Transporter } from 'nodemailer';
import type { Mode } from '@/lib/domain/outcome';
import type { MailSettings, SmtpServer } from '@/lib/platform/mail-settings';
import type { Database } from '@/lib/store/database';
import { addToInbox } from '@/lib/store/inbox';

const MAX_SMTP_CONNECTIONS = 5;
const CONNECT_TIMEOUT_MS = 10_000;
/** For one mail from start to end, its wait for a connection included. */
const SEND_TIMEOUT_MS = 30_000;

/** "Sign in first", "relaying denied" and "sender refused" also answer RCPT TO, but are ours to fix. */
const OUR_FAULT = /^530|\b5\.7\.\d|\b5\.1\.[78]\b/;

export interface Mail {
  /** Becomes the Message-ID, by which a mailbox knows a retry for the same message. */
  id: string;
  senderName: string;
  to: string;
  replyTo: string | null;
  subject: string;
  text: string;
  html: string;
  paymentId: string | null;
}

export type Delivery = { kind: 'sent' } | { kind: 'refused'; code: string };

export interface Mailer {
  /** Throws if it is worth trying again. */
  send(mail: Mail): Promise<Delivery>;
  close(): void;
}

function openPool(server: SmtpServer, mode: Mode): Transporter {
  return createTransport({
    ...server,
    pool: true,
    maxConnections: MAX_SMTP_CONNECTIONS,
    requireTLS: mode === 'live' && server.auth !== undefined,
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });
}

/** Connects and signs in as a send would, and sends nothing. */
export async function verifyMailServer(server: SmtpServer, mode: Mode): Promise<void> {
  const pool = openPool(server, mode);
  await pool.verify().finally(() => pool.close());
}

function refusalOrThrow({ code, command, response = '', responseCode = 0, message }: NodemailerError): Delivery {
  if (code === 'EENVELOPE' && command === 'API') return { kind: 'refused', code: 'invalid_address' };
  if (command === 'RCPT TO' && responseCode >= 500 && !OUR_FAULT.test(response)) {
    return { kind: 'refused', code: `smtp_${responseCode}` };
  }
  // A server's reply often repeats the address, and this error ends in logs and dead letters.
  throw new Error(`Mail was not sent (${code}): ${message.replace(/\S+@\S+/g, '[address]')}`);
}

export function createMailer(
  database: Database,
  { mode, mail: { from, smtp } }: { mode: Mode; mail: MailSettings },
  now: () => Date,
): Mailer {
  const pool = smtp && openPool(smtp, mode);
  return {
    async send({ id, senderName, to, replyTo, paymentId, ...content }): Promise<Delivery> {
      if (mode === 'sandbox') await addToInbox(database, { id, to, ...content, paymentId, createdAt: now() });
      try {
        // Addresses go as objects, since a string would be read as a list of them.
        await pool?.sendMail({
          ...content,
          messageId: `<${id}@${from.split('@')[1]}>`,
          from: { name: senderName, address: from },
          to: { name: '', address: to },
          replyTo: replyTo ? { name: senderName, address: replyTo } : undefined,
          headers: { 'Auto-Submitted': 'auto-generated' },
          signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
        });
        return { kind: 'sent' };
      } catch (error) {
        return refusalOrThrow(error as NodemailerError);
      }
    },
    close: () => pool?.close(),
  };
}
