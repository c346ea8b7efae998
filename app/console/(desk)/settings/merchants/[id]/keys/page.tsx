import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { Nothing, Panel } from '@/app/console/(desk)/panel';
import { Input, Select } from '@/app/console/(desk)/settings/forms/fields';
import { FormDialog } from '@/app/console/(desk)/settings/forms/form';
import { Code, Intro, Row } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { Badge } from '@/app/console/(desk)/status-badge';
import { titled } from '@/app/console/title';
import { isolate } from '@/lib/i18n/format';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { settings } from '@/lib/platform/settings';
import { type ListedKey, listApiKeys } from '@/lib/store/api-keys';
import { database } from '@/lib/store/database';
import { MerchantFrame, type MerchantParams, type MerchantView, openMerchant } from '../frame';
import { submitNewKey, submitRevokedKey, submitRotatedKey } from './actions';
import { GRACE_PERIODS } from './grace';

export const generateMetadata = titled(settingsTranslator, 'nav.keys');

function Key({
  listed,
  isInUse,
  view: { t, when },
}: {
  listed: ListedKey;
  isInUse: boolean;
  view: MerchantView;
}): ReactNode {
  const { id, hint, createdAt, revokedAt, lastUsedAt } = listed;
  const name = listed.name ?? t('keys.unnamed');
  const which = { name: isolate(name), hint: isolate(hint) };
  const title = (
    <>
      <bdi className={styles.name}>{name}</bdi>
      <Code>{`marra_${settings().mode}_…${hint}`}</Code>
      {isInUse && revokedAt && <Badge tone={tones.warning}>{t('keys.ending')}</Badge>}
    </>
  );
  const facts = [
    revokedAt
      ? t(isInUse ? 'keys.endsAt' : 'keys.endedAt', { time: when(revokedAt) })
      : t('keys.createdAt', { time: when(createdAt) }),
    lastUsedAt ? t('keys.usedAt', { time: when(lastUsedAt) }) : t('keys.unused'),
  ];
  if (!isInUse) return <Row title={title} facts={facts} />;
  const periods = GRACE_PERIODS.map((period) => [period, t(`keys.grace.${period}`)] as const);
  const [rotate, revoke] = [t('keys.rotate'), t('keys.revoke')];
  return (
    <Row title={title} facts={facts}>
      {!revokedAt && (
        <FormDialog
          label={rotate}
          title={t('keys.rotateTitle', which)}
          submit={rotate}
          action={submitRotatedKey}
          about={{ key: id }}
        >
          <Select
            name="grace"
            label={t('keys.graceLabel')}
            hint={t('keys.graceHint')}
            options={periods}
            defaultValue="day"
          />
        </FormDialog>
      )}
      <FormDialog
        label={revoke}
        title={t('keys.revokeTitle', which)}
        submit={revoke}
        action={submitRevokedKey}
        about={{ key: id }}
        isDangerous
      >
        <p>{t('keys.revokeAbout')}</p>
      </FormDialog>
    </Row>
  );
}

export default async function KeysPage({ params }: MerchantParams): Promise<ReactNode> {
  const view = await openMerchant((await params).id, '/keys');
  const { id, t } = view;
  const { inUse, ended } = await listApiKeys(database(), id);
  const create = t('keys.create');
  const rows = (keys: ListedKey[]): ReactNode => (
    <ul className={styles.rows}>
      {keys.map((listed) => (
        <Key key={listed.id} listed={listed} isInUse={keys === inUse} view={view} />
      ))}
    </ul>
  );
  return (
    <MerchantFrame view={view}>
      <Intro about={t('keys.about')}>
        <FormDialog
          look="primary"
          label={create}
          title={create}
          submit={create}
          action={submitNewKey}
          about={{ merchant: id }}
        >
          <Input name="name" label={t('keys.name')} hint={t('keys.nameHint')} dir="auto" />
        </FormDialog>
      </Intro>
      <Panel title={t('keys.inUse')}>{inUse.length > 0 ? rows(inUse) : <Nothing>{t('keys.none')}</Nothing>}</Panel>
      {ended.length > 0 && <Panel title={t('keys.ended')}>{rows(ended)}</Panel>}
    </MerchantFrame>
  );
}
