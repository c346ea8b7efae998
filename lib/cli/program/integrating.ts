import type { Command } from 'commander';
import { printResult } from '../output';

export function registerIntegrating(program: Command): void {
  program
    .command('openapi')
    .description("print the API's OpenAPI 3.1 document")
    .option('--server <url>', 'the address to name in it', '/')
    .action(async ({ server }: { server: string }) => {
      const { openApiDocument } = await import('@/lib/contract/openapi/document');
      await printResult({ json: true }, openApiDocument(server), '');
    });
}
