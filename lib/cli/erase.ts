import { type ErasureRequest, erasureRequest, MAX_ERASED } from '@/lib/contract/erasure';
import { SetupError } from '@/lib/platform/setup-error';
import { erase, findErasable } from '@/lib/support/erasure';
import { byOperator } from '@/lib/support/operator-request';
import { EXIT } from './exit';
import { type OutputOptions, printResult } from './output';
import { withDatabase } from './with-database';

interface Options extends ErasureRequest, OutputOptions {
  merchant?: string;
  yes?: boolean;
}

const listed = (heading: string, ids: string[]): string[] =>
  ids.length > 0 ? [heading, ...ids.map((id) => `  ${id}`)] : [];

export async function eraseCustomer({ merchant: merchantId, yes, json, ...given }: Options): Promise<void> {
  const { data: request, error } = erasureRequest.safeParse(given);
  if (!request) {
    throw new SetupError(
      error.issues.map(({ path, message }) => `${path.map((name) => `--${String(name)}: `)}${message}.`).join('\n'),
    );
  }
  await withDatabase(async (database) => {
    if (merchantId !== undefined && (await database.prisma.merchant.count({ where: { id: merchantId } })) === 0) {
      throw new SetupError('--merchant is not the id of a merchant.');
    }
    const { final, inProgress, hasMore } = await findErasable(database, request, merchantId);
    const cause = byOperator();
    if (yes) await erase(database, final, { cause, merchantId, operator: null });

    const lines = [
      ...listed(yes ? 'Erased:' : 'Nothing has changed. With --yes, these are erased for good:', final),
      ...listed('Still in progress, and so left as they are. Cancel them, or erase them once they end:', inProgress),
      ...(hasMore ? [`More than ${MAX_ERASED} payments match. Run it again for the rest.`] : []),
    ];
    const result = { erased: Boolean(yes), payments: final, inProgress, hasMore };
    await printResult({ json }, result, lines.join('\n') || 'No payment matches.');
    if (yes && (inProgress.length > 0 || hasMore)) process.exitCode = EXIT.findings;
  });
}
