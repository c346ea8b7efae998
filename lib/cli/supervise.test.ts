import { expect, onTestFinished, test, vi } from 'vitest';
import { Supervisor } from './supervise';

function supervise(script: string) {
  const reporter = { say: vi.fn(), output: vi.fn(), gaveUp: vi.fn() };
  const program = { name: 'subject', command: process.execPath, args: ['-e', script], cwd: '/', env: process.env };
  const supervisor = new Supervisor(() => program, reporter);
  onTestFinished(() => supervisor.stop());
  return { supervisor, reporter };
}

test('a program that cannot start is an error that quotes it', async () => {
  const { supervisor } = supervise('console.error("no such table"); process.exitCode = 3');

  await expect(supervisor.start()).rejects.toThrow('subject did not start (code 3):\nno such table');
});

test('a program that keeps crashing is restarted ten times, and then given up on', async () => {
  const { supervisor, reporter } = supervise(
    'console.log(process.pid); process.send("ready"); setInterval(() => {}, 1e6)',
  );
  await supervisor.start();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const until = async (condition: () => unknown) => {
    while (!condition()) await new Promise(setImmediate);
  };

  for (let run = 0; run <= 10; run++) {
    await until(() => reporter.output.mock.calls[run]);
    process.kill(Number(reporter.output.mock.calls[run][1]), 'SIGKILL');
    await until(() => vi.getTimerCount() > 0 || reporter.gaveUp.mock.calls.length > 0);
    vi.runOnlyPendingTimers();
  }

  expect(reporter.say).toHaveBeenCalledTimes(10);
  expect(reporter.gaveUp).toHaveBeenCalledExactlyOnceWith('subject ended (SIGKILL) after 10 restarts in a row.');
});
