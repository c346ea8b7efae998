import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { reservePort } from '@/e2e/support/ports';
import type { Mode } from '@/lib/domain/outcome';
import { createMailer } from '@/lib/notify/mailer';
import type { Engine } from '@/lib/payments/engine';
import { mailSettings, mailVariables } from '@/lib/platform/mail-settings';

export type ReceivedMail = ParsedMail & { recipients: string[] };
export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

/** A real SMTP server on loopback, without TLS. Once stopped, another may take its port. */
export async function startMailServer({ port, ...options }: SMTPServerOptions & { port?: number } = {}) {
  const received: ReceivedMail[] = [];
  /** The reply that a recipient is refused with. */
  const refusals = new Map<string, [number, string]>();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onRcptTo({ address }, _session, done) {
      const [responseCode, text] = refusals.get(address) ?? [];
      done(responseCode ? Object.assign(new Error(`${text} <${address}>`), { responseCode }) : undefined);
    },
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipients });
        done();
      }, done);
    },
    ...options,
  });
  const listener = server.listen(port ?? (await reservePort()), '127.0.0.1');
  await once(listener, 'listening');
  const address = listener.address() as AddressInfo;
  return {
    port: address.port,
    url: `smtp://127.0.0.1:${address.port}`,
    received,
    refusals,
    to: (recipient: string) => received.filter(({ recipients }) => recipients.includes(recipient)),
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

export function sendMailThrough(engine: Engine, SMTP_URL: string, mode: Mode = 'sandbox'): void {
  const mail = mailSettings(mailVariables.parse({ SMTP_URL, MAIL_FROM: 'pay@marra.example' }));
  engine.mailer.close();
  engine.mailer = createMailer(engine.database, { mode, mail }, engine.now);
}
