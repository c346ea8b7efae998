import {
  DEMO_OPERATOR_EMAIL,
  type DemoCredentials,
  readDemoCredentials,
  writeDemoCredentials,
} from '@/lib/platform/demo';
import { randomHex } from '@/lib/platform/ids';
import type { Settings } from '@/lib/platform/settings';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { type Database, openDatabase } from '@/lib/store/database';
import { createApiKey, createMerchant, hashApiKey } from '@/lib/store/merchants';
import { createOperator, setOperatorPassword } from '@/lib/support/operators';

const MERCHANT = {
  name: 'Bunn Roastery',
  nameAr: 'محمصة بُن',
  timeZone: 'Asia/Riyadh',
  supportEmail: 'support@bunn.example',
};
const OPERATOR = { email: DEMO_OPERATOR_EMAIL, name: 'Demo admin', role: 'admin' } as const;

/**
 * Sees that the demo merchant and operator exist, and that demo.json opens them. The file is written last,
 * so after a crash, a deleted file or a new database, this finds it wanting and issues new credentials.
 */
export async function seedDemo(settings: Settings): Promise<DemoCredentials> {
  const database = openDatabase(settings.directDatabaseUrl);
  const lock = await database.pool.connect();
  try {
    await lock.query("SELECT pg_advisory_lock(hashtext('marra demo'))");
    const kept = readDemoCredentials(settings.dataDir);
    if (kept && (await stillWork(database, kept))) return kept;
    const issued = await issueCredentials(database, settings.secret);
    writeDemoCredentials(settings.dataDir, issued);
    return issued;
  } finally {
    lock.release();
    await database.pool.end();
  }
}

async function stillWork({ prisma }: Database, { api_key, operator }: DemoCredentials): Promise<boolean> {
  const keys = await prisma.apiKey.count({ where: { hash: hashApiKey(api_key), revokedAt: null } });
  return keys > 0 && (await prisma.operator.count({ where: { email: operator.email } })) > 0;
}

async function issueCredentials(database: Database, secret: string): Promise<DemoCredentials> {
  const existing = await database.prisma.merchant.findFirst({
    where: { supportEmail: MERCHANT.supportEmail },
    orderBy: { createdAt: 'asc' },
  });
  const merchantId =
    existing?.id ?? (await createMerchant(database, secret, { ...MERCHANT, provider: newSandboxAccount() })).merchantId;
  const operator = { email: OPERATOR.email, password: randomHex() };
  if (!(await setOperatorPassword(operator, database))) await createOperator({ ...OPERATOR, ...operator }, database);
  return { api_key: await createApiKey(database, merchantId, 'sandbox'), operator };
}
