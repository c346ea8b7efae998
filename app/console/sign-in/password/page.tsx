import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { accessTranslator } from '@/lib/i18n/messages/access';
import button from '@/lib/ui/button.module.css';
import { destination, requireSession } from '../../access';
import { ActionForm } from '../../action-form';
import { NewPasswordFields } from '../../credentials';
import { StepCard, type StepProps } from '../step';
import { submitFirstPassword } from '../step-actions';

export const generateMetadata = titled(accessTranslator, 'password.choose');

export default async function FirstPasswordPage({ searchParams }: StepProps): Promise<ReactNode> {
  const next = destination((await searchParams).next);
  const { operator } = await requireSession(next, ['password']);
  const locale = await chosenLocale();
  const t = accessTranslator(locale);
  return (
    <StepCard title={t('password.choose')} email={operator.email} locale={locale}>
      <ActionForm action={submitFirstPassword} locale={locale}>
        <p>{t('password.temporary')}</p>
        <input type="hidden" name="next" value={next} />
        <NewPasswordFields email={operator.email} locale={locale} />
        <button className={button.primary} type="submit">
          {t('continue')}
        </button>
      </ActionForm>
    </StepCard>
  );
}
