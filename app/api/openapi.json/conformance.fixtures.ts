import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { type ApiOptions, callApi } from '@/e2e/support/http';
import type { OpenApiDocument } from '@/lib/contract/openapi/document';
import type { Operation } from '@/lib/contract/openapi/operation';

/** The document lets replies gain fields. Here one that it does not name is a fault. */
const closed = (_key: string, value: { properties?: object }) =>
  value?.properties ? { additionalProperties: false, ...value } : value;

/** Holds real traffic to a document, and remembers what it has seen. */
export function conformanceTo(document: OpenApiDocument, url: string) {
  const ajv = addFormats(new Ajv({ strict: false, allErrors: true }));
  ajv.addSchema({ components: JSON.parse(JSON.stringify(document.components), closed) }, 'marra');
  const seen = new Set<string>();

  function expectToFit({ $ref }: { $ref?: string }, value: unknown) {
    if ($ref) expect(ajv.validate(`marra${$ref}`, value) || ajv.errorsText(), $ref).toBe(true);
  }

  function expectRequest({ requestBody, parameters }: Operation, headers: object, body: unknown) {
    if (requestBody && (body || requestBody.required))
      expectToFit(requestBody.content['application/json'].schema, body);
    const needed = parameters.filter((parameter) => parameter.in === 'header').map(({ name }) => name.toLowerCase());
    expect(Object.keys(headers)).toEqual(expect.arrayContaining(needed));
  }

  /** Expects a status, or a problem's code. */
  async function call(expected: number | string, line: string, options: ApiOptions = {}) {
    const [method, path] = line.split(' ');
    const fits = (template: string) => new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`).test(path);
    const operation = document.paths[Object.keys(document.paths).find(fits) ?? ''][method.toLowerCase()];
    const { status, headers, body } = await callApi(method, url + path, options);
    expect(typeof expected === 'number' ? status : body.code, line).toBe(expected);

    const promised = operation.responses[status];
    expect(promised, `${line} gave ${status}`).toBeDefined();
    const { content = {} } = promised;
    expectToFit(content[headers.get('content-type') ?? ''].schema, body);
    const named = Object.entries(promised.headers ?? {});
    for (const [name, { required }] of named) if (required) expect(headers.has(name), name).toBe(true);
    const ours = ['Request-Id', 'Location', 'Idempotent-Replayed', 'Retry-After'].filter((name) => headers.has(name));
    expect(named.map(([name]) => name)).toEqual(expect.arrayContaining(ours));
    if (status >= 400) expect(promised['x-problem-codes'], line).toContain(body.code);
    else expectRequest(operation, options.key ? { 'idempotency-key': options.key } : {}, options.body);
    if (status < 400) seen.add(operation.operationId);
    return body;
  }

  return { call, expectRequest, seen };
}
