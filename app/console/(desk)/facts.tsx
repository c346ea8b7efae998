import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import type { en } from '@/lib/i18n/messages/console/en';
import { CopyButton } from './copy-button';
import styles from './facts.module.css';

type FieldName = keyof typeof en.field;

interface Props {
  /** Listed in this order. Empty ones are left out. */
  values?: Partial<Record<FieldName, ReactNode>>;
  /** Listed after the values, each with a button that copies it. */
  ids?: Partial<Record<FieldName, string | null>>;
  locale: Locale;
}

function filled<Value>(fields: Partial<Record<FieldName, Value | null>> = {}): [FieldName, Value][] {
  return Object.entries(fields).filter(([, value]) => value) as [FieldName, Value][];
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.fact}>
      <dt>
        <bdi>{label}</bdi>
      </dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Facts({ values, ids, locale }: Props): ReactNode {
  const t = consoleTranslator(locale);
  const facts = [
    ...filled(values).map(([name, value]) => (
      <Fact key={name} label={t(`field.${name}`)}>
        <bdi>{value}</bdi>
      </Fact>
    )),
    ...filled(ids).map(([name, id]) => (
      <Fact key={name} label={t(`field.${name}`)}>
        <code dir="auto">{id}</code>
        <CopyButton value={id} what={t(`field.${name}`)} locale={locale} />
      </Fact>
    )),
  ];
  return facts.length > 0 && <dl>{facts}</dl>;
}
