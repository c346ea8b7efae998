import { deriveKey } from '@/lib/platform/encryption';
import type { Settings } from '@/lib/platform/settings';
import { SetupError } from '@/lib/platform/setup-error';
import type { Database } from './database';
import { HOME } from './pause';

/** The first start marks a database with its mode and its secret. Every later one must bring the same. */
export async function claimInstallation(
  { pool }: Database,
  { mode, secret }: Pick<Settings, 'mode' | 'secret'>,
): Promise<void> {
  const secretCheck = deriveKey(secret, 'installation check').toString('hex');
  await pool.query('INSERT INTO installation (id, mode, secret_check) VALUES (1, $1, $2) ON CONFLICT DO NOTHING', [
    mode,
    secretCheck,
  ]);
  await pool.query(`UPDATE installation SET home = ${HOME} WHERE home IS NULL`);
  const [claim] = (await pool.query('SELECT mode, secret_check FROM installation')).rows;
  if (claim.mode !== mode) {
    throw new SetupError(
      `This is a ${claim.mode} database, and MARRA_MODE is ${mode}. Give each mode its own DATABASE_URL or MARRA_DATA_DIR.`,
    );
  }
  if (claim.secret_check !== secretCheck) {
    throw new SetupError(
      'This database was set up with another secret. Set MARRA_SECRET to that one, or use the data folder that holds it.',
    );
  }
}
