import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Pages } from '@/app/console/(desk)/pages';
import { Nothing, Panel } from '@/app/console/(desk)/panel';
import { type Query, word } from '@/app/console/(desk)/query';
import { Copyable } from '@/app/console/(desk)/settings/forms/copyable';
import { ActionButton, FormDialog } from '@/app/console/(desk)/settings/forms/form';
import { MerchantFrame, type MerchantView, openMerchant } from '@/app/console/(desk)/settings/merchants/[id]/frame';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { titled } from '@/app/console/title';
import type { EndpointResource } from '@/lib/contract/webhook-endpoints';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { listDeliveries } from '@/lib/store/webhook-deliveries';
import { submitEditedEndpoint, submitRemovedEndpoint, submitRotatedSecret, submitTestEvent } from '../actions';
import { Deliveries } from '../deliveries';
import { EndpointFields } from '../endpoint-fields';

export const generateMetadata = titled(settingsTranslator, 'webhooks.endpoint');

function Endpoint({
  endpoint,
  view: { id, t, locale },
}: {
  endpoint: EndpointResource;
  view: MerchantView;
}): ReactNode {
  const about = { merchant: id, endpoint: endpoint.id };
  const [edit, rotate, remove] = [t('webhooks.edit'), t('webhooks.rotate'), t('webhooks.remove')];
  return (
    <Panel title={t('webhooks.endpoint')} note={endpoint.id}>
      <div className={styles.body}>
        {endpoint.description && (
          <p>
            <bdi>{endpoint.description}</bdi>
          </p>
        )}
        <Copyable value={endpoint.url} what={t('webhooks.url')} locale={locale} />
        <p className={styles.muted}>{endpoint.event_types?.join(' · ') ?? t('webhooks.typeCount', { count: 0 })}</p>
        <div className={styles.actions}>
          <ActionButton label={t('webhooks.test')} action={submitTestEvent} about={about} />
          <FormDialog label={edit} title={edit} submit={t('form.save')} action={submitEditedEndpoint} about={about}>
            <EndpointFields endpoint={endpoint} />
          </FormDialog>
          <FormDialog label={rotate} title={rotate} submit={rotate} action={submitRotatedSecret} about={about}>
            <p>{t('webhooks.rotateAbout')}</p>
          </FormDialog>
          <FormDialog
            label={remove}
            title={remove}
            submit={remove}
            action={submitRemovedEndpoint}
            about={about}
            isDangerous
          >
            <p>{t('webhooks.removeAbout')}</p>
          </FormDialog>
        </div>
      </div>
    </Panel>
  );
}

interface Props {
  params: Promise<{ id: string; endpoint: string }>;
  searchParams: Promise<Query>;
}

export default async function EndpointPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { id: merchantId, endpoint: id } = await params;
  const view = await openMerchant(merchantId, `/webhooks/${id}`);
  const { path, locale, t } = view;
  const endpoint = (word(id) && (await engine().endpoints.find({ id, merchantId }))) || notFound();
  const after = word((await searchParams).after);
  const { items, nextCursor } = await listDeliveries(database(), id, after);
  return (
    <MerchantFrame view={view}>
      <Endpoint endpoint={endpoint} view={view} />
      <Panel title={t('deliveries.title')} note={t('deliveries.order')}>
        {items.length === 0 ? <Nothing>{t('deliveries.none')}</Nothing> : <Deliveries deliveries={items} view={view} />}
        <Pages path={`${path}/webhooks/${id}`} query={{ after }} nextCursor={nextCursor} locale={locale} />
      </Panel>
    </MerchantFrame>
  );
}
