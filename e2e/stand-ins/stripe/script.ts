import type { BrowserContext, Route } from '@playwright/test';
import type { Account } from './account';
import { CARDS } from './objects';

export const SCRIPT_URL = 'https://js.stripe.com/endive/stripe.js';

const FIELDS_PAGE = `<!doctype html><meta charset="utf-8"><body style="margin:0;font:14px system-ui">
  <label>Card number (a stand-in for Stripe's fields)
    <input oninput="parent.postMessage({ number: value }, '*')" style="box-sizing:border-box;width:100%;height:48px">
  </label>
  <script>onmessage = () => document.querySelector('input').focus()</script>`;

const BANK_PAGE = `<!doctype html><body style="background:white">
  <button onclick="parent.postMessage({ decision: 'pass' }, '*')">Complete</button>
  <button onclick="parent.postMessage({ decision: 'fail' }, '*')">Fail</button>`;

type Options = Record<string, unknown>;

/** Runs in the page as Stripe's script. It uses the same origins, so that the page's policy is put to the test. */
function install(): void {
  const seen: Options = {};
  let number = '';
  let isSubmitted = false;
  addEventListener('message', ({ data }) => {
    number = data.number ?? number;
  });
  const post = async (path: string, body: object): Promise<Options> =>
    (await fetch(`https://api.stripe.com${path}`, { method: 'POST', body: JSON.stringify(body) })).json();
  const frameAt = (src: string, title: string, cssText: string): HTMLIFrameElement => {
    const frame = Object.assign(document.createElement('iframe'), { src, title });
    frame.style.cssText = `display:block;border:0;${cssText}`;
    return frame;
  };

  function createElement(_type: string, options: Options): object {
    seen.element = options;
    const frame = frameAt('https://js.stripe.com/fields', 'Card', 'width:100%;height:9rem');
    const element = {
      mount: (selector: string) => document.querySelector(selector)?.append(frame),
      destroy: () => frame.remove(),
      focus: () => frame.contentWindow?.postMessage('focus', '*'),
      on(event: string, listener: () => void) {
        if (event === 'ready') frame.addEventListener('load', listener);
        return element;
      },
    };
    return element;
  }

  const stripe = {
    elements(options: Options) {
      if ('paymentMethodTypes' in options) throw new Error('paymentMethodTypes is no longer supported');
      seen.elements = options;
      async function submit(): Promise<object> {
        isSubmitted = number.length === 16;
        return isSubmitted ? {} : { error: { type: 'validation_error', message: 'Your card number is incomplete.' } };
      }
      return { create: createElement, submit };
    },
    async createConfirmationToken() {
      if (!isSubmitted) throw new Error('elements.submit() must be called first');
      isSubmitted = false;
      return post('/v1/confirmation_tokens', { number }).then(
        (confirmationToken) => ({ confirmationToken }),
        () => ({ error: { type: 'api_connection_error', message: 'Not for customers' } }),
      );
    },
    async handleNextAction({ clientSecret }: Options) {
      const frame = frameAt('https://hooks.stripe.com/3d_secure', 'Bank', 'position:fixed;inset:20%');
      document.body.append(frame);
      const decision = await new Promise((resolve) => {
        addEventListener('message', ({ data }) => data.decision && resolve(data.decision));
      });
      await post('/v1/3ds2/authenticate', { clientSecret, decision });
      frame.remove();
      return {};
    },
  };
  const start = (key: string, options: Options): object => {
    Object.assign(seen, { key, ...options });
    return stripe;
  };
  Object.assign(window, { Stripe: Object.assign(start, { version: 'endive' }), stripeWasGiven: seen });
}

function answer(stripe: Account, route: Route): Promise<void> {
  const request = route.request();
  const html = (body: string) => route.fulfill({ contentType: 'text/html', body });
  const json = (body: object) => route.fulfill({ json: body, headers: { 'access-control-allow-origin': '*' } });
  switch (request.url()) {
    case SCRIPT_URL:
      return route.fulfill({ contentType: 'text/javascript', body: `(${install})()` });
    case 'https://js.stripe.com/fields':
      return html(FIELDS_PAGE);
    case 'https://hooks.stripe.com/3d_secure':
      return html(BANK_PAGE);
    case 'https://api.stripe.com/v1/confirmation_tokens': {
      const { number } = request.postDataJSON();
      const [paymentMethod = ''] = Object.entries(CARDS).find(([, { last4 }]) => number.endsWith(last4)) ?? [];
      return json({ id: stripe.tokenize(paymentMethod) });
    }
    case 'https://api.stripe.com/v1/3ds2/authenticate': {
      const { clientSecret, decision } = request.postDataJSON();
      stripe.decideChallenge(clientSecret, decision);
      return json({});
    }
    default:
      return route.abort();
  }
}

/** Answers for Stripe's origins in a browser, and fails every other request that would leave the machine. */
export async function serveStripeScript(context: BrowserContext, stripe: Account): Promise<void> {
  await context.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => answer(stripe, route),
  );
}
