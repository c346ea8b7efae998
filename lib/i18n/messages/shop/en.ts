import { labEn } from './lab-en';

export const en = {
  lab: labEn,
  name: 'Bunn Roastery',
  notice: 'A demo shop. No real money moves.',
  console: 'Support console',
  headline: 'Roasted this week, sent today',
  currency: 'Currency',
  product: {
    khawlani: { name: 'Khawlani beans, 250 g', note: 'From the terraces of Jazan. Dried fruit and cocoa.' },
    dallah: { name: 'Brass dallah', note: 'A hammered pot that pours six cups.' },
    finjan: { name: 'Two finjan cups', note: 'Glazed by hand, for qahwa and dates.' },
  },
  cart: {
    title: 'Your order',
    add: 'One more: {product}',
    remove: 'One fewer: {product}',
    quantity: 'Quantity: {product}',
    empty: 'Add something to your order first.',
    total: 'Total',
    checkout: 'Check out',
    inStock: '{count} in stock',
    soldOut: 'Sold out for now',
    short: 'We don’t have that many in stock. Take fewer, or come back later.',
    unreachable: 'We could not open the payment page. Your order is kept here: press Check out again.',
  },
  guide: {
    title: 'Things to try',
    pays: 'Pay with <card></card>, any future expiry date and any security code.',
    lost: 'Pay with <card></card>. The provider charges it and its reply is lost, so the page verifies before it says paid.',
    lab: 'Break a payment on purpose in the <link>failure lab</link>, and count the charges at the provider.',
    lookup: 'Find the payment by its reference in the <link>support console</link>.',
  },
  order: {
    title: 'Your order',
    id: 'Order',
    reference: 'Payment reference',
    pay: 'Go to the payment page',
    view: 'See the payment',
    again: 'Back to the shop',
    lookup: 'Now find it by this reference in the <link>support console</link>.',
    stale: 'We can’t check right now, so this may be out of date.',
    paid: {
      headline: 'Thank you, your order is paid',
      sentence: 'In a real shop, your coffee would now be on its way.',
    },
    refunded: { headline: 'Your order was refunded', sentence: 'The full amount has been sent back to your card.' },
    held: {
      headline: 'Your payment is approved',
      sentence: 'The amount is held on your card until we send your order.',
    },
    unknown: {
      headline: 'We’re waiting to hear about your payment',
      sentence: 'You may have been charged, so please don’t order again. This page updates by itself.',
    },
    unpaid: {
      headline: 'This order is not paid yet',
      sentence: 'If you have just pressed Pay, the payment page will show the result. Otherwise you can pay there.',
    },
    closed: {
      headline: 'This order was not paid',
      sentence: 'Its payment is closed. The payment page has the details.',
    },
    missing: { headline: 'We can’t find this order', sentence: 'Check that the whole link was copied.' },
    unreachable: {
      headline: 'We can’t check your order right now',
      sentence: 'If you paid, your payment may have gone through, so please don’t order again. We’ll keep checking.',
    },
  },
} as const;
