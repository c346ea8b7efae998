import type { BrowserContext } from '@playwright/test';
import type { PaymentResource } from '@/lib/contract/resources';

/** An attempt leaving the browser, or a frame that a page painted. */
type Sighting = { sent: number } | { text: string; payEnabled: boolean } | { blocked: string };
type Entry = Sighting & { at: number; path: string };

const FAILURE_WORDS = /not charged|did not go through|declined|failed|لم يُخصم|لم تتم|رفض/i;

export interface Recorder {
  /** Watches every page of a context, through reloads and new tabs. */
  watch(context: BrowserContext): Promise<void>;
  /** Takes what `observe` saw in a browser that Playwright does not drive. */
  add(seen: Entry[]): void;
  /** Each frame that offered Pay or spoke of failure while an attempt that had left the browser might still charge. */
  lies(payment: PaymentResource): string[];
  /** What the Content-Security-Policy blocked. */
  blocked(): string[];
}

/** Runs in the page, before any of its own scripts. It knows nothing of the page's state but what is painted. */
export function observe() {
  if (!/^\/(pay|return)\//.test(location.pathname)) return;
  const report = (sighting: Sighting) => Reflect.get(window, 'recordSighting')(location.pathname, sighting);
  let last = '';
  const look = () =>
    requestAnimationFrame(() => {
      const payEnabled = [...document.querySelectorAll('button[type=submit]')].some(
        (button) => button.checkVisibility() && !button.matches(':disabled, [aria-disabled=true]'),
      );
      // biome-ignore lint/performance/useDomNodeTextContent: only text that can be seen counts.
      const frame = { text: `${document.title}\n${document.body?.innerText}`, payEnabled };
      if (JSON.stringify(frame) !== last) report(frame);
      last = JSON.stringify(frame);
    });
  const lookAfresh = () => {
    last = '';
    look();
  };
  new MutationObserver(look).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  addEventListener('pageshow', lookAfresh);
  addEventListener('securitypolicyviolation', (event) =>
    report({ blocked: `${event.violatedDirective} ${event.blockedURI}` }),
  );
  const send = window.fetch;
  window.fetch = (input, init) => {
    if (String(input).endsWith('/attempts')) {
      report({ sent: JSON.parse(String(init?.body)).attempt });
      lookAfresh();
    }
    return send(input, init);
  };
}

export function createRecorder(): Recorder {
  const entries: Entry[] = [];
  return {
    async watch(context) {
      await context.exposeFunction('recordSighting', (path: string, sighting: Sighting) => {
        entries.push({ ...sighting, path, at: Date.now() });
      });
      await context.addInitScript(observe);
    },
    add: (seen) => void entries.push(...seen),
    // The judge is the server's own record of when each attempt failed, on this same machine's clock.
    lies({ attempts, checkout_url, status, updated_at }) {
      const closedAt =
        status === 'canceled' || status === 'expired' ? Date.parse(updated_at) : Number.POSITIVE_INFINITY;
      const paths = [new URL(checkout_url).pathname, ...attempts.map(({ id }) => `/return/${id}`)];
      const hadFailed = (number: number, at: number) =>
        attempts.some((it) => it.number === number && it.status === 'failed' && Date.parse(it.resolved_at ?? '') <= at);
      const sent = new Set<number>();
      const lies: string[] = [];
      for (const entry of entries.filter(({ path }) => paths.includes(path))) {
        if ('sent' in entry) sent.add(entry.sent);
        if (!('text' in entry) || entry.at >= closedAt) continue;
        if ([...sent].every((number) => hadFailed(number, entry.at))) continue;
        if (entry.payEnabled) lies.push(`Pay was enabled: ${entry.text}`);
        if (FAILURE_WORDS.test(entry.text)) lies.push(`A failure was shown: ${entry.text}`);
      }
      return lies;
    },
    blocked: () => entries.flatMap((entry) => ('blocked' in entry ? [entry.blocked] : [])),
  };
}
