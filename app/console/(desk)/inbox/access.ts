import { notFound } from 'next/navigation';
import { requirePermission } from '@/app/console/access';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import { type InboxMessage, readInboxMessage } from '@/lib/store/inbox';
import { word } from '../query';

export const INBOX = '/console/inbox';

/** Mail holds the customer's own link, so a live installation shows none. */
export async function requireInbox(path = INBOX): Promise<void> {
  await requirePermission('payments.read', path);
  if (settings().mode !== 'sandbox') notFound();
}

export async function requireMessage(id: string): Promise<InboxMessage> {
  await requireInbox(`${INBOX}/${id}`);
  return (word(id) && (await readInboxMessage(database(), id))) || notFound();
}
