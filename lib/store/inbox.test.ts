import { expect, onTestFinished, test } from 'vitest';
import { createTestDatabase } from '@/e2e/support/database';
import { openDatabase } from './database';
import { addToInbox, listInbox, MAX_INBOX_MESSAGES, readInboxMessage } from './inbox';

function message(number: number) {
  const content = { to: 'a@customer.example', subject: 'Subject', text: 'Text', html: '<p>Text</p>' };
  return { id: `evt_${number}`, ...content, paymentId: null, createdAt: new Date(number) };
}

test('a full inbox drops its oldest message, and is read newest first', async () => {
  const { url, drop } = await createTestDatabase();
  const database = openDatabase(url);
  onTestFinished(() => database.pool.end().then(drop));
  const data = Array.from({ length: MAX_INBOX_MESSAGES }, (_, number) => message(number));
  await database.prisma.inboxMessage.createMany({ data });

  await addToInbox(database, message(MAX_INBOX_MESSAGES));

  expect(await readInboxMessage(database, 'evt_0')).toBeNull();
  const first = await listInbox(database, { limit: MAX_INBOX_MESSAGES - 2 });
  const rest = await listInbox(database, { limit: 10, after: first.nextCursor as string });
  expect(first.items[0]).toEqual(message(MAX_INBOX_MESSAGES));
  expect(rest).toEqual({ items: [message(2), message(1)], nextCursor: null });
});
