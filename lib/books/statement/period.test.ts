import { expect, test } from 'vitest';
import { readPeriod } from './period';
import { periodOf } from './statement.fixtures';

test.each([
  ['Asia/Riyadh', { month: '2028-02' }, '2028-01-31T21:00Z', '2028-02-29T21:00Z'],
  ['Asia/Riyadh', { month: ' ٢٠٢٧-٠١' }, '2026-12-31T21:00Z', '2027-01-31T21:00Z'],
  ['Europe/London', { month: '2026-03' }, '2026-03-01T00:00Z', '2026-03-31T23:00Z'],
  // A day with no midnight, and a month with two.
  ['Africa/Cairo', { from: '2024-04-26', to: '2024-04-26' }, '2024-04-25T22:00Z', '2024-04-26T21:00Z'],
  ['America/Havana', { month: '2020-11' }, '2020-11-01T04:00Z', '2020-12-01T05:00Z'],
])('in %s, %o runs from %s until %s', (zone, request, startsAt, endsAt) => {
  expect(periodOf(request, zone)).toMatchObject({ startsAt: new Date(startsAt), endsAt: new Date(endsAt) });
});

test("the default is the month that it is in the merchant's zone", () => {
  const now = new Date('2027-01-31T21:30Z');
  expect(readPeriod({}, 'Asia/Riyadh', now)).toMatchObject({ from: '2027-02-01', to: '2027-02-28' });
  expect(readPeriod({}, 'Europe/London', now)).toMatchObject({ from: '2027-01-01', to: '2027-01-31' });
});

test.each([
  [{ month: '2027-13' }, 'bad_month'],
  [{ month: '' }, 'bad_month'],
  [{ month: '0027-01' }, 'bad_month'],
  [{ month: '2027-01', to: '2027-01-31' }, 'month_and_dates'],
  [{ from: '01/02/2027', to: '2027-03-01' }, 'bad_from'],
  [{ to: '2027-03-01' }, 'bad_from'],
  [{ from: '2027-02-01', to: '2027-02-29' }, 'bad_to'],
  [{ from: '2027-02-02', to: '2027-02-01' }, 'backwards'],
  [{ from: '2017-01-01', to: '2027-01-01' }, 'too_long'],
])('%o is refused as %s', (request, problem) => {
  expect(readPeriod(request, 'Asia/Riyadh', new Date())).toBe(problem);
});
