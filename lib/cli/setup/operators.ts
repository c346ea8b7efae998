import { settings } from '@/lib/platform/settings';
import { SetupError } from '@/lib/platform/setup-error';
import { hashPassword, newOperator, operatorEmail } from '@/lib/support/operators';
import { listStaff } from '@/lib/support/staff';
import {
  addOperator,
  changeStaff,
  type StaffChange,
  TEMPORARY_PASSWORD_HOURS,
  temporaryPassword,
} from '@/lib/support/staff-changes';
import { type OutputOptions, printResult } from '../output';
import { readSecret } from '../secret-input';
import { withDatabase } from '../with-database';
import { checked } from './actions';

export async function add(given: object): Promise<void> {
  const operator = checked(newOperator, { ...given, password: await readSecret('the password') });
  const password = { hash: await hashPassword(operator.password), expiresAt: null };
  await withDatabase(async (database) => {
    if (!(await addOperator(database, null, operator, password))) {
      throw new SetupError('An operator has that email already.');
    }
    console.log(`${operator.email} can sign in at ${settings().publicUrl}/console`);
  });
}

export function list(options: OutputOptions): Promise<void> {
  return withDatabase(async (database) => {
    const staff = (await listStaff(database)).map(({ email, name, role, factor, deactivatedAt }) => ({
      email,
      name,
      role,
      hasSecondFactor: factor !== null,
      isActive: deactivatedAt === null,
    }));
    const lines = staff.map(({ email, name, role, hasSecondFactor, isActive }) => {
      const state = !isActive ? 'deactivated' : hasSecondFactor ? 'second factor' : 'no second factor';
      return `${email}  ${name}  ${role}  ${state}`;
    });
    await printResult(options, staff, lines.join('\n') || 'There is no operator yet. See `marra operator add`.');
  });
}

function reset(typed: string, change: StaffChange): Promise<void> {
  const email = checked(operatorEmail, typed);
  return withDatabase(async (database) => {
    if (await changeStaff(database, null, { email }, change)) {
      throw new SetupError('No operator has that email. See `marra operator list`.');
    }
  });
}

export async function resetFactor(email: string): Promise<void> {
  await reset(email, { type: 'factor_reset' });
  console.log('The second factor is removed, and the operator is signed out everywhere.');
}

export async function resetPassword(email: string): Promise<void> {
  const { shown, stored } = await temporaryPassword();
  await reset(email, { type: 'password_reset', password: stored });
  console.error(`This password lasts ${TEMPORARY_PASSWORD_HOURS} hours, and must be replaced at the first sign-in.`);
  console.log(shown);
}
