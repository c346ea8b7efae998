import { moyasarProvider } from './moyasar/provider';
import type { Provider } from './port';
import { sandboxProvider } from './sandbox/provider';
import { stripeProvider } from './stripe/provider';

/** By the name that a provider account is stored under. */
export const PROVIDERS: Record<string, Provider> = {
  moyasar: moyasarProvider,
  sandbox: sandboxProvider,
  stripe: stripeProvider,
};
