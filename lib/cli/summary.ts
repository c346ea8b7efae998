import type { DemoCredentials } from '@/lib/platform/demo';
import { randomHex } from '@/lib/platform/ids';
import type { Settings } from '@/lib/platform/settings';

const DEMO_PAYMENT = { amount: 4500, currency: 'SAR', source: 'tok_ok' };

/** What the terminal says once everything is up. There is no demo in live mode. */
export function summary({ publicUrl, mode }: Settings, logPath: string, demo: DemoCredentials | null): string {
  const rows = [
    demo && ['Shop', `${publicUrl}/shop`],
    demo && ['Test card', '4242 4242 4242 4242, any future date, any code'],
    ['Console', `${publicUrl}/console`],
    demo && ['Email', demo.operator.email],
    demo && ['Password', demo.operator.password],
    ['Log', logPath],
  ];
  return [
    '',
    `Marra is ready, in ${mode} mode (${process.uptime().toFixed(1)} s).`,
    '',
    ...rows.flatMap((row) => (row ? `  ${row[0]?.padEnd(11)}${row[1]}` : [])),
    '',
    ...(demo ? ['Charge SAR 45.00. Run it twice, and it still charges once:', '', curl(publicUrl, demo), ''] : []),
    'Press Ctrl-C to stop.',
  ].join('\n');
}

function curl(publicUrl: string, demo: DemoCredentials): string {
  return [
    `  curl '${publicUrl}/api/v1/payments'`,
    `-H 'Authorization: Bearer ${demo.api_key}'`,
    `-H 'Idempotency-Key: demo-${randomHex()}'`,
    `-H 'Content-Type: application/json'`,
    `-d '${JSON.stringify(DEMO_PAYMENT)}'`,
  ].join(' \\\n    ');
}
