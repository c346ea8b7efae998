import { expect, test, vi } from 'vitest';
import { startTestEngine } from './engine.fixtures';

test('a stall of our own during a ping does not open the breaker', async ({ onTestFinished }) => {
  const marra = await startTestEngine();
  onTestFinished(marra.stop);
  const { adapter, gate } = await marra.engine.accounts.get(marra.providerAccountId);
  const changes = vi.spyOn(marra.engine.log, 'warn');
  const ping = vi.spyOn(adapter, 'ping').mockImplementationOnce(() => {
    // The process stands still past the deadline, with the answer unread.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2_500);
    return new Promise(() => {});
  });

  await gate.pass(false, async () => ({ kind: 'not_sent', reason: 'ECONNREFUSED' }));
  await expect.poll(() => ping.mock.settledResults[1]).toMatchObject({ value: true });
  expect(changes).not.toHaveBeenCalled();
  expect(gate.breaker.state).toBe('closed');
});
