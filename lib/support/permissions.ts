import type { Role } from './operators';

const SUPPORT = ['payments.read', 'payments.assist', 'queues.work'] as const;
const FINANCE = [...SUPPORT, 'payments.export', 'payments.move', 'payments.link', 'outcomes.decide', 'books'] as const;
const ADMIN = [...FINANCE, 'settings', 'customers.erase'] as const;

export type Permission = (typeof ADMIN)[number];

const GRANTED: Record<Role, readonly Permission[]> = { support: SUPPORT, finance: FINANCE, admin: ADMIN };

export function can({ role }: { role: Role }, permission: Permission): boolean {
  return GRANTED[role].includes(permission);
}
