import { z } from 'zod';
import type { Mode } from '@/lib/domain/outcome';
import type { Provider } from './port';

interface CredentialField {
  name: string;
  kind: 'key' | 'switch' | 'address';
}

function fieldsOf({ credentials }: Provider): CredentialField[] {
  return Object.entries(z.toJSONSchema(credentials).properties ?? {}).map(([name, property]) => {
    const { type, format } = property as z.core.JSONSchema.BaseSchema;
    if (type === 'boolean') return { name, kind: 'switch' };
    return { name, kind: format === 'uri' ? 'address' : 'key' };
  });
}

/** What a form asks for, read off the provider's schema. Live mode would refuse an address, so it asks for none. */
export function credentialFields(provider: Provider, mode: Mode): CredentialField[] {
  return fieldsOf(provider).filter(({ kind }) => mode !== 'live' || kind !== 'address');
}

/** Not yet checked. A field that was left empty is left out. */
export function credentialsFrom(provider: Provider, typed: (name: string) => string): Record<string, unknown> {
  const filled = fieldsOf(provider).filter(({ name }) => typed(name));
  return Object.fromEntries(filled.map(({ name, kind }) => [name, kind === 'switch' || typed(name)]));
}
