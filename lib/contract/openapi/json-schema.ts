import { z } from 'zod';
import { FIELD_NOTES } from './fields';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

type Override = NonNullable<z.core.ToJSONSchemaParams['override']>;

export const SCHEMAS_AT = '#/components/schemas/';

export const ref = (name: string): JsonSchema => ({ $ref: SCHEMAS_AT + name });

/** Zod gives every integer the bounds of a double, which tell a reader nothing. */
const dropSafeBounds: Override = ({ jsonSchema }) => {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // Its patterns for these are long, and not every language can compile them.
  if (jsonSchema.format) delete jsonSchema.pattern;
};

/** A pipe tidies its input and then checks it. The check is what a caller needs to know. */
const forRequests: Override = (context) => {
  const { zodSchema, jsonSchema } = context;
  if (zodSchema instanceof z.ZodPipe && !(zodSchema.out instanceof z.ZodTransform)) {
    const checked = requestSchema(zodSchema.out);
    if (checked.type !== 'string') delete jsonSchema.pattern;
    Object.assign(jsonSchema, checked);
  }
  dropSafeBounds(context);
};

/** A later release may add fields to a reply, and a generated client must not refuse them. */
const forResources: Override = (context) => {
  if (context.jsonSchema.additionalProperties === false) delete context.jsonSchema.additionalProperties;
  dropSafeBounds(context);
};

function bare({ $schema: _dialect, $id: _id, ...schema }: JsonSchema): JsonSchema {
  return schema;
}

function requestSchema(schema: z.core.$ZodType): JsonSchema {
  return bare(z.toJSONSchema(schema, { io: 'input', override: forRequests }));
}

function annotated(name: string, schema: JsonSchema): JsonSchema {
  const fields = Object.entries(schema.properties ?? {}).map(([field, property]) => {
    const description = FIELD_NOTES[`${name}.${field}`] ?? FIELD_NOTES[field];
    return [field, { ...(property as JsonSchema), ...(description && { description }) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}

export function querySchema(query: z.ZodObject): JsonSchema {
  return annotated('', requestSchema(query));
}

/** Where one of them holds another, it refers to it by name. */
export function namedSchemas(schemas: Record<string, z.ZodType>, io: 'input' | 'output'): Record<string, JsonSchema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(schemas)) registry.add(schema, { id });
  const override = io === 'input' ? forRequests : forResources;
  const made = z.toJSONSchema(registry, { io, override, uri: (id) => SCHEMAS_AT + id }).schemas;
  return Object.fromEntries(Object.entries(made).map(([name, schema]) => [name, annotated(name, bare(schema))]));
}
