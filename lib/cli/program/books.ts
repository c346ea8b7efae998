import { type Command, Option } from 'commander';
import { LOCALES } from '@/lib/domain/locale';
import { examples, jsonOption } from './options';

export function registerBooks(program: Command): void {
  program
    .command('lookup')
    .summary('say whether money moved')
    .description('Say whether money moved. Exits 0 for one payment, 1 for none and 3 for several.')
    .argument('<text...>', "a reference, email, phone number, order id, bank's reference or any other id")
    .addOption(new Option('--locale <language>', 'of the answer').choices(LOCALES).default('en'))
    .addOption(jsonOption())
    .addHelpText('after', examples('lookup 4821 7305 9164', 'lookup payer@example.com --locale ar'))
    .action(async (words: string[], options) => (await import('../lookup')).lookup(words.join(' '), options));

  program
    .command('audit')
    .summary('hold the books against the provider')
    .description('Hold the books against the provider, and change nothing. Exits 1 if they differ.')
    .option('--since <when>', 'a date, a time with its zone, or an age such as 36h or 7d (default: everything)')
    .option('--merchant <id>', 'only this merchant')
    .addOption(jsonOption())
    .action(async (options) => (await import('../audit')).audit(options));

  program
    .command('reconcile')
    .summary('match settlements, and book fees and payouts')
    .description('Match settlements to the ledger, and book fees and payouts. Exits 1 if it opened cases.')
    .option('--account <id>', 'only this provider account')
    .option('--from <when>', 'pull from this date in UTC, or time with its zone (default: where pulls have reached)')
    .option('--to <when>', 'pull up to, and without, this (default: now)')
    .option('--file <path>', 'import this CSV or xlsx export instead')
    .option('--decimal <mark>', 'point or comma, where the file leaves it open')
    .option('--date-order <order>', 'dmy or mdy, where the file leaves it open')
    .option('--units <units>', 'major (riyals) or minor (halalas), where the provider does not say')
    .option('--time-zone <zone>', 'such as Asia/Riyadh, for times that are not in UTC')
    .option('--max-cases <count>', 'refuse an import that would open more (default: 500)')
    .option('--dry-run', 'say what would happen, and change nothing')
    .addOption(jsonOption())
    .addHelpText('after', examples('reconcile --from 2027-01-01', 'reconcile --file january.csv --dry-run'))
    .action(async (options) => (await import('../reconcile')).reconcile(options));

  program
    .command('statement')
    .summary("print a merchant's statement or journal")
    .description("Print a merchant's statement. Exits 1 if its lines do not add up.")
    .option('--merchant <id>', 'needed if there is more than one')
    .option('--month <yyyy-mm>', "in the merchant's time zone (default: this month)")
    .option('--from <yyyy-mm-dd>', 'the first day, in place of a month')
    .option('--to <yyyy-mm-dd>', 'the last day')
    .addOption(jsonOption())
    .addOption(new Option('--journal', 'print its transfers as CSV instead').conflicts('json'))
    .action(async (options) => (await import('../statement')).statement(options));

  program
    .command('erase')
    .summary("erase a customer's personal data")
    .description("Erase a customer's personal data from their payments. Exits 1 if some is left.")
    .option('--email <address>', 'every payment with this email')
    .option('--phone <number>', 'every payment with this phone, which begins with + or 00')
    .option('--payment <id>', 'one payment, by its id or reference')
    .option('--merchant <id>', 'only this merchant')
    .option('--yes', 'erase them, which cannot be undone (default: only list them)')
    .addOption(jsonOption())
    .action(async (options) => (await import('../erase')).eraseCustomer(options));
}
