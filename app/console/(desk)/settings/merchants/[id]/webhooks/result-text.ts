import { isolateLtr } from '@/lib/i18n/format';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import type { Delivery } from '@/lib/store/webhook-deliveries';

export function resultText({ statusCode, error }: Delivery, t: SettingsTranslator): string {
  if (statusCode) return isolateLtr(`HTTP ${statusCode}`);
  if (error === 'timeout' || error === 'address_not_allowed') return t(`deliveries.${error}`);
  return t('deliveries.unreachable', { code: isolateLtr(String(error)) });
}
