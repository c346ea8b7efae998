import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { accessTranslator } from '@/lib/i18n/messages/access';
import button from '@/lib/ui/button.module.css';
import { destination, requireSession } from '../../access';
import { ActionForm } from '../../action-form';
import { CodeField } from '../../credentials';
import { StepCard, type StepProps } from '../step';
import { submitCode } from '../step-actions';

export const generateMetadata = titled(accessTranslator, 'code.title');

export default async function CodePage({ searchParams }: StepProps): Promise<ReactNode> {
  const next = destination((await searchParams).next);
  const { operator } = await requireSession(next, ['code']);
  const locale = await chosenLocale();
  const t = accessTranslator(locale);
  return (
    <StepCard title={t('code.title')} email={operator.email} locale={locale}>
      <ActionForm action={submitCode} locale={locale}>
        <input type="hidden" name="next" value={next} />
        <CodeField label={t('code.label')} hint={t('code.hint')} autoFocus />
        <button className={button.primary} type="submit">
          {t('continue')}
        </button>
      </ActionForm>
    </StepCard>
  );
}
