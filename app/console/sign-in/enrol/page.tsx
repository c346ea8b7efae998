import type { ReactNode } from 'react';
import { encode } from 'uqr';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { type Offer, offeredFactor, offerFactor } from '@/lib/support/second-factor';
import button from '@/lib/ui/button.module.css';
import { CopyButton } from '../../(desk)/copy-button';
import { destination, requireSession } from '../../access';
import { ActionForm } from '../../action-form';
import { CodeField } from '../../credentials';
import styles from '../sign-in.module.css';
import { StepCard, type StepProps } from '../step';
import { submitEnrolment } from '../step-actions';

/** The blank margin that scanners need, in modules. */
const QUIET_ZONE = 4;

export const generateMetadata = titled(accessTranslator, 'enrol.title');

function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = encode(text, { border: QUIET_ZONE });
  const path = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg className={styles.qr} viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  );
}

function Instructions({ offer, locale }: { offer: Offer; locale: Locale }): ReactNode {
  const t = accessTranslator(locale);
  return (
    <>
      <p>{t('enrol.scan')}</p>
      <QrCode text={offer.uri} label={t('enrol.qr')} />
      <div className={styles.key}>
        <p>{t('enrol.type')}</p>
        <code dir="ltr">{offer.key.replace(/.{4}(?!$)/g, '$& ')}</code>
        <CopyButton value={offer.key} what={t('enrol.key')} locale={locale} />
      </div>
      <CodeField label={t('enrol.code')} />
      <button className={button.primary} type="submit">
        {t('enrol.submit')}
      </button>
    </>
  );
}

export default async function EnrolPage({ searchParams }: StepProps): Promise<ReactNode> {
  const next = destination((await searchParams).next);
  const session = await requireSession(next, ['enrol', null]);
  // Whoever comes by choice has been offered a key on the account page, for their password.
  if (session.owes) await offerFactor(session);
  const [offer, locale] = await Promise.all([offeredFactor(session), chosenLocale()]);
  const t = accessTranslator(locale);
  const proceed = (
    <a className={button.primary} href={next}>
      {t('continue')}
    </a>
  );
  // With no scripts, this is rendered again after the enrolment, and the form must be there to show the backup codes.
  return (
    <StepCard title={t('enrol.title')} email={session.operator.email} locale={locale}>
      <ActionForm action={submitEnrolment} locale={locale} afterwards={proceed}>
        <input type="hidden" name="next" value={next} />
        {session.owes && <p>{t('enrol.required')}</p>}
        {offer ? <Instructions offer={offer} locale={locale} /> : <p>{t('problem.no_offer')}</p>}
        {!session.owes && <a href="/console/account">{t('enrol.back')}</a>}
      </ActionForm>
    </StepCard>
  );
}
