import { expect, test } from 'vitest';
import { ABSENT, charging, DECLINED, paid, type Story, UNKNOWN } from '../decide.fixtures';
import { MINUTE_MS, OVERDUE_MS } from '../limits';

const restoredAfter = (ms: number): Story =>
  paid().do({ type: 'refund', amount: 400 }).hears('send', UNKNOWN).wait(ms).do({ type: 'recover', attempts: [] });

test('a lost refund that a person may have replaced since the backup is not resent, and goes to a person', () => {
  const story = restoredAfter(OVERDUE_MS).check().hears('lookup', ABSENT);
  expect(story.calls).toEqual([]);
  expect(story.openCases).toEqual(['overdue']);

  const replacement = story.movement({ providerId: 're_2' });
  expect(story.byHand('succeeded', ABSENT, [replacement]).payment.amountRefunded).toBe(400);
});

test('one that is too young for that is resent', () => {
  expect(restoredAfter(MINUTE_MS).check().hears('lookup', ABSENT).calls).toEqual(['send']);
});

const unknownFor = (ms: number): Story => charging().hears('send', UNKNOWN).wait(ms);

test.each<[string, Story, (story: Story) => Story, string[]]>([
  ['may have been failed by hand, and is paid', unknownFor(OVERDUE_MS), (s) => s.hearsYes('lookup'), ['restored']],
  ['may have been failed by hand, and may yet be paid', unknownFor(OVERDUE_MS), (s) => s, ['restored']],
  ['was declined', unknownFor(OVERDUE_MS), (s) => s.hears('lookup', DECLINED), []],
  ['is too young to have been failed by hand', unknownFor(MINUTE_MS), (s) => s.hearsYes('lookup'), []],
  ['the backup knew as paid', paid().wait(OVERDUE_MS), (s) => s, []],
])('the cases of an attempt that %s', (_, story, readBack, cases) => {
  const began = story.now;
  readBack(story.do({ type: 'recover', attempts: [] })).do({ type: 'end_recovery', began });
  expect(story.openCases.filter((kind) => kind === 'restored')).toEqual(cases);
});
