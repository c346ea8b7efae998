import { DAY_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import type { Engine } from '@/lib/payments/engine';
import { openAccountCase } from '@/lib/store/cases';
import type { JobTry } from '@/lib/store/jobs';
import { auditAccount } from './audit';
import { forEachAccount } from './each-account';
import type { AccountAudit } from './findings';
import { CLOCK_MARGIN_MS } from './pages';
import { sweepAccount } from './sweep';

/** 01:17 UTC, which is deep in the night in the Gulf. */
export const DAILY_BOOKS_SCHEDULE = '17 1 * * *';
/** A long gap is swept in parts of this length, and a try that fails keeps those that it finished. */
const SWEEP_PART_MS = DAY_MS;
const MAX_REFERENCES_IN_CASE = 10;

/** Sweeps and then audits every account, each from where its last run ended. */
export function checkBooks(engine: Engine, _data: object, { signal }: Pick<JobTry, 'signal'>): Promise<void> {
  return forEachAccount(engine.database, signal, async ({ id, createdAt, booksCheck }) => {
    await sweepSince(engine, id, booksCheck?.sweptUntil ?? createdAt, signal);
    await auditSince(engine, id, booksCheck?.auditedUntil ?? createdAt, signal);
  });
}

async function sweepSince(engine: Engine, providerAccountId: string, since: Date, signal: AbortSignal): Promise<void> {
  const now = engine.now();
  let from = after(since, -CLOCK_MARGIN_MS);
  while (from < now) {
    const to = new Date(Math.min(after(from, SWEEP_PART_MS).getTime(), now.getTime()));
    await sweepAccount(engine, providerAccountId, { from, to }, signal);
    await engine.database.prisma.booksCheck.upsert({
      where: { providerAccountId },
      create: { providerAccountId, sweptUntil: to },
      update: { sweptUntil: to },
    });
    from = to;
  }
}

async function auditSince(engine: Engine, providerAccountId: string, last: Date, signal: AbortSignal): Promise<void> {
  const auditedUntil = engine.now();
  // The overlap takes in what the last audit found too new to judge.
  const since = after(last, -CLOCK_MARGIN_MS);
  const audit = await auditAccount(engine, providerAccountId, { since, signal });
  const { movements, payments } = audit;
  const findings = audit.findings.count;
  if (findings > 0) await openAuditCase(engine, audit, since);
  await engine.database.prisma.booksCheck.update({ where: { providerAccountId }, data: { auditedUntil, findings } });
  engine.log.info({ providerAccountId, since, payments, movements, findings }, 'books audited');
}

function openAuditCase(engine: Engine, audit: AccountAudit, since: Date): Promise<void> {
  const { merchantId, providerAccountId: account, findings } = audit;
  const names = new Set(findings.listed.map(({ reference, providerId }) => reference ?? providerId));
  return openAccountCase(engine.database, {
    merchantId,
    kind: 'audit',
    subject: `${account} ${since.toISOString()}`,
    detail: {
      account,
      since: since.toISOString(),
      findings: findings.count,
      references: [...names].slice(0, MAX_REFERENCES_IN_CASE).join(', '),
    },
    owner: engine.caseOwner,
    openedAt: engine.now(),
  });
}
