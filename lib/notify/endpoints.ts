import { randomBytes } from 'node:crypto';
import {
  type CreateEndpointRequest,
  type EndpointResource,
  type EndpointWithSecretResource,
  MAX_ENDPOINTS,
  type UpdateEndpointRequest,
} from '@/lib/contract/webhook-endpoints';
import { DAY_MS } from '@/lib/domain/limits';
import type { Mode } from '@/lib/domain/outcome';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import { newId } from '@/lib/platform/ids';
import type { Database } from '@/lib/store/database';
import type { WebhookEndpoint } from '@/lib/store/generated/client';
import { inTurn } from '@/lib/store/lock';
import { sharedRead } from '@/lib/store/shared-query';
import { objectionTo } from './public-address';

const SECRET_BYTES = 32;
const ROTATION_OVERLAP_MS = DAY_MS;
/** More than one, so that repeating a rotation whose reply was lost does not end the secret that is in use. */
const MAX_RETIRED_SECRETS = 5;

type RetiredSecret = { sealed: string; untilMs: number };

/** Another merchant's endpoint is as absent as one that never was. */
export interface OwnEndpoint {
  id: string;
  merchantId: string;
}

export interface Destination {
  url: string;
  /** Every one that is valid now. Each signs the delivery. */
  secrets: string[];
  isPublicOnly: boolean;
}

interface Parts {
  database: Database;
  settings: { secret: string; mode: Mode };
  now(): Date;
}

export function newSigningSecret(): string {
  return `whsec_${randomBytes(SECRET_BYTES).toString('base64')}`;
}

function sealUrl(key: string, id: string, url: string): string {
  return encrypt(key, `${id} url`, url);
}

/** Merchants' webhook endpoints. Nothing else sees a secret or an address in the clear. */
export class Endpoints {
  constructor(private readonly parts: Parts) {}

  /** The same endpoints, as a transaction sees and changes them. */
  on(database: Database): Endpoints {
    return new Endpoints({ ...this.parts, database });
  }

  /** Why webhooks may not be sent to `url`, or null if they may. */
  async objectionTo(url: string): Promise<string | null> {
    return this.isPublicOnly ? objectionTo(new URL(url)) : null;
  }

  /** Null if the merchant has as many as it may. */
  create(merchantId: string, request: CreateEndpointRequest): Promise<EndpointWithSecretResource | null> {
    const { url, description, event_types: eventTypes } = request;
    const id = newId('whe');
    const { secret, sealed } = this.newSecret(id);
    const sealedUrl = sealUrl(this.parts.settings.secret, id, url);
    const data = { id, merchantId, sealedUrl, description, eventTypes: eventTypes ?? [], secret: sealed };
    return inTurn(this.parts.database, `endpoints of ${merchantId}`, async ({ webhookEndpoint }) => {
      if ((await webhookEndpoint.count({ where: { merchantId } })) >= MAX_ENDPOINTS) return null;
      return {
        ...this.present(await webhookEndpoint.create({ data: { ...data, createdAt: this.parts.now() } })),
        secret,
      };
    });
  }

  async list(merchantId: string): Promise<EndpointResource[]> {
    return (await this.table.findMany({ where: { merchantId }, orderBy: { id: 'asc' } })).map((row) =>
      this.present(row),
    );
  }

  async find(where: OwnEndpoint): Promise<EndpointResource | null> {
    const row = await this.table.findUnique({ where });
    return row && this.present(row);
  }

  async update(where: OwnEndpoint, request: UpdateEndpointRequest): Promise<EndpointResource | null> {
    const { url, description, event_types: types } = request;
    const sealedUrl = url && sealUrl(this.parts.settings.secret, where.id, url);
    await this.table.updateMany({ where, data: { sealedUrl, description, eventTypes: types === null ? [] : types } });
    return this.find(where);
  }

  async delete(where: OwnEndpoint): Promise<EndpointResource | null> {
    const endpoint = await this.find(where);
    await this.table.deleteMany({ where });
    return endpoint;
  }

  rotate(where: OwnEndpoint): Promise<EndpointWithSecretResource | null> {
    const { secret, sealed } = this.newSecret(where.id);
    return inTurn(this.parts.database, `endpoints of ${where.merchantId}`, async ({ webhookEndpoint }) => {
      const row = await webhookEndpoint.findUnique({ where });
      if (!row) return null;
      const retired = { sealed: row.secret, untilMs: this.parts.now().getTime() + ROTATION_OVERLAP_MS };
      const retiredSecrets = [retired, ...this.stillValid(row)].slice(0, MAX_RETIRED_SECRETS);
      await webhookEndpoint.updateMany({ where, data: { secret: sealed, retiredSecrets } });
      return { ...this.present(row), secret };
    });
  }

  /** As it stands now, so that a retry follows a new address or secret. Null once the endpoint is deleted. */
  readonly destination = sharedRead((id) => this.readDestination(id));

  private async readDestination(id: string): Promise<Destination | null> {
    const row = await this.table.findUnique({ where: { id } });
    if (!row) return null;
    const sealed = [row.secret, ...this.stillValid(row).map((retired) => retired.sealed)];
    const secrets = sealed.map((text) => decrypt(this.parts.settings.secret, id, text));
    return { url: this.urlOf(row), secrets, isPublicOnly: this.isPublicOnly };
  }

  private get table(): Database['prisma']['webhookEndpoint'] {
    return this.parts.database.prisma.webhookEndpoint;
  }

  private get isPublicOnly(): boolean {
    return this.parts.settings.mode === 'live';
  }

  private urlOf({ id, sealedUrl }: WebhookEndpoint): string {
    return decrypt(this.parts.settings.secret, `${id} url`, sealedUrl);
  }

  private present(row: WebhookEndpoint): EndpointResource {
    const { id, description, eventTypes, createdAt } = row;
    const types = eventTypes.length > 0 ? (eventTypes as EndpointResource['event_types']) : null;
    return { id, url: this.urlOf(row), description, event_types: types, created_at: createdAt.toISOString() };
  }

  private stillValid({ retiredSecrets }: WebhookEndpoint): RetiredSecret[] {
    return (retiredSecrets as RetiredSecret[]).filter(({ untilMs }) => untilMs > this.parts.now().getTime());
  }

  private newSecret(id: string): { secret: string; sealed: string } {
    const secret = newSigningSecret();
    return { secret, sealed: encrypt(this.parts.settings.secret, id, secret) };
  }
}
