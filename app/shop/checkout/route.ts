import { chosenLocale } from '@/app/_shared/language';
import { isEmpty } from '../catalog';
import { postRoute, seeOther } from '../http';
import { placeOrder, readCart } from '../orders';

export const POST = postRoute(async (body) => {
  const fields = Object.fromEntries(new URLSearchParams(body));
  const cart = readCart(fields);
  if (!cart || isEmpty(cart)) return seeOther('/shop');
  const payment = await placeOrder(cart, await chosenLocale());
  if (typeof payment !== 'string') return seeOther(payment.checkout_url);
  // The cart goes back with its visit, so that the next press repeats this request and its key.
  return seeOther(`/shop?${new URLSearchParams({ ...fields, problem: payment })}`);
});
