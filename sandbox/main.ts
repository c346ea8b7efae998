import { z } from 'zod';
import { startSandbox } from './server';

const environmentSchema = z.object({
  SANDBOX_PORT: z.coerce.number().int().min(0).max(65_535).default(3001),
  SANDBOX_HOST: z.string().min(1).default('127.0.0.1'),
  SANDBOX_PUBLIC_URL: z.url({ protocol: /^https?$/ }).optional(),
  SANDBOX_WEBHOOK_ORIGIN: z
    .url({ protocol: /^https?$/ })
    .transform((url) => new URL(url).origin)
    .optional(),
  SANDBOX_DATA_DIR: z.string().min(1).default('.marra/sandbox'),
});

try {
  const environment = environmentSchema.parse(process.env);
  const sandbox = await startSandbox({
    port: environment.SANDBOX_PORT,
    host: environment.SANDBOX_HOST,
    publicUrl: environment.SANDBOX_PUBLIC_URL,
    webhookOrigin: environment.SANDBOX_WEBHOOK_ORIGIN,
    dataDir: environment.SANDBOX_DATA_DIR,
  });
  process.once('SIGINT', sandbox.stop).once('SIGTERM', sandbox.stop);
  console.log(`The sandbox provider is listening on ${sandbox.url}`);
} catch (error) {
  const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
  console.error(`The sandbox provider could not start: ${reason}`);
  process.exitCode = 1;
}
