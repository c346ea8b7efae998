import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { Case } from '@/lib/domain/case';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { Badge } from '../status-badge';

export function CaseBadge({ of: { resolvedAt }, locale }: { of: Case; locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  return (
    <Badge tone={resolvedAt ? tones.neutral : tones.warning}>
      {t(`cases.state.${resolvedAt ? 'resolved' : 'open'}`)}
    </Badge>
  );
}
