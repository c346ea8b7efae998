import { type ReactNode, type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import type { Environment } from '@/lib/checkout/environment';
import { type Screen, screenFor } from '@/lib/checkout/screen';
import type { SessionStart } from '@/lib/checkout/session';
import type { Locale } from '@/lib/domain/locale';
import { compiledTranslator } from '@/lib/i18n/compiled';
import { customerText } from '@/lib/i18n/customer-text';
import { Bank } from './bank';
import { PageContext, type PageDetails, type Wording } from './context';
import { Footer, Header } from './frame';
import { Headline } from './headline';
import styles from './layout.module.css';
import { PayForm } from './pay-form';
import { ReferenceBox } from './reference-box';
import { Result } from './result';
import { Summary } from './summary';
import { useSession } from './use-session';
import { Waiting } from './waiting';

interface CheckoutProps {
  start: SessionStart;
  environment: Environment;
  details: PageDetails;
  wording: Wording;
  /** Left out where the checkout is part of another page, which has its own title, scroll and language. */
  wholePage?: { switchLanguage(locale: Locale): void };
}

/** The form giving way to a status, or the reverse, is an arrival. A poll that changes the status is not. */
function useFocusOnArrival(screen: Screen, mayScroll: boolean): RefObject<HTMLHeadingElement | null> {
  const heading = useRef<HTMLHeadingElement>(null);
  const showsForm = screen.kind === 'form';
  const showedForm = useRef(showsForm);
  useEffect(() => {
    if (showedForm.current === showsForm) return;
    showedForm.current = showsForm;
    if (mayScroll && !showsForm) scrollTo(0, 0);
    heading.current?.focus();
  }, [showsForm, mayScroll]);
  return heading;
}

export function Checkout({ start, environment, details, wording, wholePage }: CheckoutProps): ReactNode {
  const { locale, merchantName, messages } = wording;
  const { cardForm } = details;
  const t = useMemo(() => compiledTranslator(locale, messages), [locale, messages]);
  const live = useSession(environment, start);
  const { checkout, intent, connection } = live.state;
  const screen = screenFor(checkout, intent, connection);
  const heading = useFocusOnArrival(screen, wholePage !== undefined);
  const [hasErrors, setHasErrors] = useState(false);

  const showsForm = screen.kind === 'form';
  const text = customerText(screen.kind === 'waiting' ? { ...checkout, status: screen.status } : checkout, t);
  const withheld = showsForm && !screen.ready && checkout.failure !== null;
  const title = t('page.title', {
    status: showsForm ? t('status.open.headline') : text.headline,
    merchant: merchantName,
  });
  const Main = wholePage ? 'main' : 'div';

  return (
    <PageContext value={{ ...details, ...wording, ...live, t }}>
      {wholePage && <title>{showsForm && hasErrors ? t('page.errorTitle', { title }) : title}</title>}
      <div className={styles.room}>
        <div className={styles.page}>
          <Header switchLanguage={wholePage?.switchLanguage} />
          <Main className={styles.main} data-screen={screen.kind}>
            <Summary withReference={showsForm} />
            <div className={styles.panel}>
              <Headline
                text={text}
                aboveForm={showsForm}
                withheld={withheld}
                busy={screen.kind === 'waiting'}
                ref={heading}
              />
              <noscript className={styles.warning}>{t('page.noScript')}</noscript>
              {!showsForm && <ReferenceBox reference={checkout.reference} t={t} />}
              {screen.kind === 'waiting' && <Waiting status={screen.status} since={screen.since} />}
              {screen.kind === 'bank' && <Bank attempt={screen.attempt} />}
              {screen.kind === 'result' && <Result />}
              {/* Hidden and not removed while an attempt runs, so that a decline finds the card as it was typed. */}
              {cardForm && screen.kind !== 'result' && (
                <PayForm {...cardForm} shown={showsForm} ready={showsForm && screen.ready} onErrors={setHasErrors} />
              )}
            </div>
          </Main>
          <Footer screen={screen} />
        </div>
      </div>
    </PageContext>
  );
}
