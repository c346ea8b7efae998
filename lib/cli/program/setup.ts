import type { Command } from 'commander';
import { examples, jsonOption } from './options';

const actions = (): Promise<typeof import('../setup/actions')> => import('../setup/actions');
const operators = (): Promise<typeof import('../setup/operators')> => import('../setup/operators');
const webhooks = (): Promise<typeof import('../provider-webhooks')> => import('../provider-webhooks');

export function registerSetup(program: Command): void {
  const merchant = program.command('merchant').description('add and list merchants');
  merchant
    .command('add <name>')
    .description('add a merchant, and print its id')
    .requiredOption('--time-zone <zone>', 'such as Asia/Riyadh')
    .option('--name-ar <name>', 'its name in Arabic')
    .option('--support-email <address>', 'shown to its customers')
    .option('--support-phone <number>', 'shown to its customers')
    .addOption(jsonOption())
    .action(async (name: string, options) => (await actions()).addMerchant({ name, ...options }));
  merchant
    .command('list')
    .description('show each merchant with its provider accounts and API keys')
    .addOption(jsonOption())
    .action(async (options) => (await actions()).listMerchants(options));

  program
    .command('provider')
    .description('connect merchants to providers')
    .command('connect <merchant> <provider>')
    .description('check the credentials on standard input, as JSON, and use them for new payments')
    .option('--shared', "the merchant's other systems use the account too")
    .option('--no-shared', 'they no longer do')
    .addOption(jsonOption())
    .addHelpText('after', examples('provider connect mer_… stripe < keys.json'))
    .action(async (id: string, provider: string, options) => (await actions()).connect(id, provider, options));

  registerWebhooks(program.command('provider-webhooks').description('set up the webhooks that providers send'));

  const key = program.command('key').description("make and revoke merchants' API keys");
  key
    .command('create <merchant>')
    .description('print a new key, which cannot be shown again')
    .addOption(jsonOption())
    .action(async (id: string, options) => (await actions()).createKey(id, options));
  key
    .command('revoke <key-id>')
    .description('stop accepting a key, by the id that `merchant list` shows')
    .action(async (id: string) => (await actions()).revokeKey(id));

  registerOperators(program.command('operator').description('add operators, and let them back in'));
}

function registerWebhooks(command: Command): void {
  command
    .command('list')
    .description('show each provider account and the address for its webhooks')
    .addOption(jsonOption())
    .action(async (options) => (await webhooks()).listAddresses(options));
  command
    .command('add-secret <account>')
    .description('accept the secret on standard input, beside the one in use')
    .action(async (account: string) => (await webhooks()).addSecret(account));
  command
    .command('retire-secret <account>')
    .description('stop accepting the older secret')
    .action(async (account: string) => (await webhooks()).retireSecret(account));
}

function registerOperators(operator: Command): void {
  operator
    .command('add <email>')
    .description('add an operator, with the password on standard input')
    .requiredOption('--name <name>', 'as colleagues know them')
    .requiredOption('--role <role>', 'support, finance or admin')
    .addHelpText('after', examples('operator add owner@shop.example --name Owner --role admin'))
    .action(async (email: string, options) => (await operators()).add({ email, ...options }));
  operator
    .command('list')
    .description('show each operator, their role and whether they have a second factor')
    .addOption(jsonOption())
    .action(async (options) => (await operators()).list(options));
  operator
    .command('reset-factor <email>')
    .description('remove a lost second factor, and end their sessions')
    .action(async (email: string) => (await operators()).resetFactor(email));
  operator
    .command('reset-password <email>')
    .description('print a temporary password, and end their sessions')
    .action(async (email: string) => (await operators()).resetPassword(email));
}
