import { PROBLEMS, type ProblemCode } from '@/lib/contract/problems';
import { type JsonSchema, querySchema, ref } from './json-schema';
import type { Route } from './route';
import { REQUESTS } from './schemas';

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

type Content = Record<string, { schema: JsonSchema }>;

interface Reply {
  description: string;
  headers?: Record<string, { description: string; required?: true; schema: JsonSchema }>;
  content?: Content;
  'x-problem-codes'?: ProblemCode[];
}

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security: Record<string, string[]>[];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Reply>;
}

export const TEXT: JsonSchema = { type: 'string' };

const KEY: Parameter = {
  name: 'Idempotency-Key',
  in: 'header',
  required: true,
  description: 'One for each intent. Store it, and use it for every resend.',
  schema: { type: 'string', minLength: 8, maxLength: 255 },
};

const REQUEST_ID: Reply['headers'] = { 'Request-Id': { description: 'Finds the request in the logs.', schema: TEXT } };
const RETRY_AFTER: Reply['headers'] = { 'Retry-After': { description: 'In seconds.', required: true, schema: TEXT } };
const RECORDED: Reply['headers'] = {
  Location: { description: 'Where to read the payment, if the request was recorded.', schema: TEXT },
  'Idempotent-Replayed': { description: '`true` if the key had been used for this request.', schema: TEXT },
};

const MEANINGS: Record<number, string> = {
  200: 'Done.',
  201: 'Recorded.',
  202: 'Recorded, and the outcome is not known yet. Do not start again.',
  402: 'Recorded, and declined. Do not retry.',
  409: 'Refused, because of how things stand.',
};

const ALWAYS: ProblemCode[] = ['rate_limited', 'internal_error', 'overloaded', 'paused', 'temporarily_unavailable'];
const OF_A_KEY: ProblemCode[] = ['idempotency_key_required', 'idempotency_key_invalid', 'idempotency_key_conflict'];
const OF_A_BODY: ProblemCode[] = [
  'malformed_body',
  'invalid_request',
  'request_incomplete',
  'body_too_large',
  'unsupported_media_type',
];

const isMerchants = ({ at }: Route): boolean => at.includes(' /api/v1/');

function problemsOf(route: Route): ProblemCode[] {
  const implied: [unknown, ProblemCode[]][] = [
    [isMerchants(route), ['unauthorized']],
    [route.at.includes('{'), ['not_found']],
    [route.isKeyed, OF_A_KEY],
    [route.query, ['invalid_request']],
    [!/^(GET|DELETE)/.test(route.at), OF_A_BODY],
  ];
  return [...(route.problems ?? []), ...implied.flatMap(([applies, codes]) => (applies ? codes : [])), ...ALWAYS];
}

function responsesOf(route: Route): Operation['responses'] {
  const { gives, statuses = [200], isKeyed, tag } = route;
  const responses: Operation['responses'] = {};
  const content = gives.includes('/') ? { [gives]: { schema: {} } } : { 'application/json': { schema: ref(gives) } };
  const headers = { ...REQUEST_ID, ...(isKeyed && RECORDED) };
  for (const status of statuses) responses[status] = { description: MEANINGS[status] ?? '', headers, content };
  for (const code of problemsOf(route)) {
    const { status, retry } = PROBLEMS[code];
    const isTemporary = retry === 'same_key';
    responses[status] ??= {
      description: MEANINGS[status] ?? (isTemporary ? 'Temporary, and says nothing about money.' : 'A wrong request.'),
      headers: { ...REQUEST_ID, ...(isTemporary ? RETRY_AFTER : headers) },
      content: { 'application/problem+json': { schema: ref(tag === 'Browser' ? 'CheckoutProblem' : 'Problem') } },
      'x-problem-codes': [],
    };
    responses[status]['x-problem-codes']?.push(code);
  }
  return responses;
}

function parametersOf({ at, query, isKeyed }: Route): Parameter[] {
  const inPath = [...at.matchAll(/\{(\w+)\}/g)].map(
    ([, name = '']): Parameter => ({ name, in: 'path', required: true, schema: TEXT }),
  );
  const inQuery = Object.entries(query ? (querySchema(query).properties ?? {}) : {}).map(([name, field]): Parameter => {
    const { description, ...schema } = field as JsonSchema;
    return { name, in: 'query', required: false, description, schema };
  });
  return [...inPath, ...inQuery, ...(isKeyed ? [KEY] : [])];
}

export function operationOf(route: Route): Operation {
  const { id, tag, summary, description, body } = route;
  const scheme = isMerchants(route) ? 'apiKey' : id === 'getMetrics' && 'metricsToken';
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: scheme ? [{ [scheme]: [] }] : [],
    parameters: parametersOf(route),
    requestBody: body && {
      // No body at all is read as an empty object.
      required: !REQUESTS[body].safeParse({}).success,
      content: { 'application/json': { schema: ref(body) } },
    },
    responses: responsesOf(route),
  };
}
