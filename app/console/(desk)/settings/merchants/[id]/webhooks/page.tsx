import Link from 'next/link';
import type { ReactNode } from 'react';
import { Nothing, Panel } from '@/app/console/(desk)/panel';
import { FormDialog } from '@/app/console/(desk)/settings/forms/form';
import { Intro, Row } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { titled } from '@/app/console/title';
import type { EndpointResource } from '@/lib/contract/webhook-endpoints';
import { isolate } from '@/lib/i18n/format';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { listDeliveries } from '@/lib/store/webhook-deliveries';
import { MerchantFrame, type MerchantParams, type MerchantView, openMerchant } from '../frame';
import { submitNewEndpoint } from './actions';
import { DeliveryBadge } from './deliveries';
import { EndpointFields } from './endpoint-fields';

export const generateMetadata = titled(settingsTranslator, 'nav.webhooks');

async function Endpoint({
  endpoint,
  view: { path, t, when },
}: {
  endpoint: EndpointResource;
  view: MerchantView;
}): Promise<ReactNode> {
  const { id, url, description, event_types: types } = endpoint;
  const [latest] = (await listDeliveries(database(), id)).items;
  const title = (
    <Link className={styles.name} href={`${path}/webhooks/${id}`} prefetch={false}>
      <bdi dir="ltr">{new URL(url).host}</bdi>
    </Link>
  );
  const facts = [
    description ? isolate(description) : '',
    t('webhooks.typeCount', { count: types?.length ?? 0 }),
    latest ? t('webhooks.lastTry', { time: when(latest.at) }) : t('webhooks.neverTried'),
  ];
  return (
    <Row title={title} facts={facts}>
      {latest && <DeliveryBadge delivery={latest} t={t} />}
    </Row>
  );
}

export default async function WebhooksPage({ params }: MerchantParams): Promise<ReactNode> {
  const view = await openMerchant((await params).id, '/webhooks');
  const { id, t } = view;
  const endpoints = await engine().endpoints.list(id);
  const add = t('webhooks.add');
  return (
    <MerchantFrame view={view}>
      <Intro about={t('webhooks.about')}>
        <FormDialog
          look="primary"
          label={add}
          title={add}
          submit={add}
          action={submitNewEndpoint}
          about={{ merchant: id }}
        >
          <EndpointFields />
        </FormDialog>
      </Intro>
      <Panel title={t('webhooks.endpoints')}>
        {endpoints.length === 0 && <Nothing>{t('webhooks.none')}</Nothing>}
        <ul className={styles.rows}>
          {endpoints.map((endpoint) => (
            <Endpoint key={endpoint.id} endpoint={endpoint} view={view} />
          ))}
        </ul>
      </Panel>
    </MerchantFrame>
  );
}
