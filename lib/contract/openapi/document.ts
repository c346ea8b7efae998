import { type JsonSchema, namedSchemas, ref } from './json-schema';
import { MERCHANT_ROUTES } from './merchant-routes';
import { type Operation, operationOf, type Parameter, TEXT } from './operation';
import { OTHER_ROUTES } from './other-routes';
import { TAGS } from './route';
import { REQUESTS, RESOURCES } from './schemas';

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  webhooks: Record<string, { post: Operation }>;
  components: { schemas: Record<string, JsonSchema>; securitySchemes: Record<string, object> };
}

const DESCRIPTION = [
  'JSON over HTTP. A merchant sends `Authorization: Bearer <API key>`, and amounts are integers in minor units.',
  'A 202 means that the outcome is not known yet. A 429, a 5xx or no reply says nothing about money: resend with ' +
    'the same `Idempotency-Key`, and the reply is the resource as it stands now. An error describes one send, never ' +
    'those before it.',
].join('\n\n');

const SIGNATURE = Object.entries({
  'webhook-id': 'The event’s `id`, which is the same in every retry.',
  'webhook-timestamp': 'When this try was signed, in Unix seconds.',
  'webhook-signature': 'One signature for each valid secret, with spaces between, as Standard Webhooks defines them.',
}).map(([name, description]): Parameter => ({ name, in: 'header', required: true, description, schema: TEXT }));

function webhook(id: string, body: keyof typeof RESOURCES, summary: string, description: string): { post: Operation } {
  return {
    post: {
      operationId: id,
      tags: ['Webhooks'],
      summary,
      description,
      security: [],
      parameters: SIGNATURE,
      requestBody: { required: true, content: { 'application/json': { schema: ref(body) } } },
      responses: { '2XX': { description: 'Received. Any other status, or none in 15 seconds, is a failure.' } },
    },
  };
}

export function openApiDocument(serverUrl: string): OpenApiDocument {
  const paths: OpenApiDocument['paths'] = {};
  for (const route of [...MERCHANT_ROUTES, ...OTHER_ROUTES]) {
    const [method = '', path = ''] = route.at.split(' ');
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Marra API', version: '1', description: DESCRIPTION },
    servers: [{ url: serverUrl }],
    tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
    paths,
    webhooks: {
      event: webhook(
        'onEvent',
        'Event',
        'An event',
        'It comes at least once and in any order, and is retried for about three days.',
      ),
      test: webhook(
        'onTestEvent',
        'TestEvent',
        'The test event',
        'The console sends it to try an endpoint. It is about no payment.',
      ),
    },
    components: {
      schemas: { ...namedSchemas(RESOURCES, 'output'), ...namedSchemas(REQUESTS, 'input') },
      securitySchemes: {
        apiKey: { type: 'http', scheme: 'bearer', description: 'A merchant’s API key. It sees only its own merchant.' },
        metricsToken: { type: 'http', scheme: 'bearer', description: 'The setting `METRICS_TOKEN`.' },
      },
    },
  };
}
