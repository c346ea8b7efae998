import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import type { StaffMember } from '@/lib/support/staff';
import { Badge } from '../../status-badge';

const TONES = { active: tones.success, temporary: tones.pending, expired: tones.warning, deactivated: tones.neutral };

function standingOf({ deactivatedAt, passwordExpiresAt }: StaffMember): keyof typeof TONES {
  if (deactivatedAt) return 'deactivated';
  if (!passwordExpiresAt) return 'active';
  return passwordExpiresAt > new Date() ? 'temporary' : 'expired';
}

export function Standing({ of, locale }: { of: StaffMember; locale: Locale }): ReactNode {
  const standing = standingOf(of);
  return <Badge tone={TONES[standing]}>{accessTranslator(locale)(`standing.${standing}`)}</Badge>;
}
