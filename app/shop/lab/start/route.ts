import { chosenLocale } from '@/app/_shared/language';
import { postRoute, seeOther } from '@/app/shop/http';
import { asFault } from '../faults';
import { startRun } from '../runs';

export const POST = postRoute(async (body) => {
  const fault = asFault(new URLSearchParams(body).get('fault'));
  if (!fault) return seeOther('/shop/lab');
  const run = await startRun(fault, await chosenLocale());
  return seeOther(typeof run === 'string' ? `/shop/lab?problem=${run}` : `/shop/lab/${run.token}`);
});
