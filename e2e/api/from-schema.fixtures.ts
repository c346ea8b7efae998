import fc from 'fast-check';
import { z } from 'zod';

type Node = z.core.JSONSchema.JSONSchema;

/** Values by a field's name, for the rules that JSON Schema cannot state. */
export type Samples = Record<string, fc.Arbitrary<unknown>>;

const LONGEST_TEXT = 60;
const LONGEST_LIST = 3;

function fromNode(node: Node, samples: Samples): fc.Arbitrary<unknown> {
  if (node.anyOf) return fc.oneof(...node.anyOf.map((choice) => fromNode(choice, samples)));
  if (node.enum) return fc.constantFrom(...node.enum);
  switch (node.type) {
    case 'object': {
      const fields = Object.entries(node.properties ?? {});
      const model = fields.map(([name, field]) => [name, samples[name] ?? fromNode(field, samples)]);
      return fc.record(Object.fromEntries(model), { requiredKeys: node.required ?? [], noNullPrototype: true });
    }
    case 'array':
      return fc.array(fromNode(node.items, samples), { minLength: node.minItems, maxLength: LONGEST_LIST });
    case 'integer':
      return fc.integer({ min: node.minimum, max: node.maximum });
    case 'boolean':
      return fc.boolean();
    case 'null':
      return fc.constant(null);
    case 'string':
      if (node.pattern) return fc.stringMatching(new RegExp(node.pattern));
      return fc.string({ unit: 'grapheme', minLength: node.minLength, maxLength: LONGEST_TEXT, size: 'xsmall' });
    default:
      return fc.jsonValue({ maxDepth: 1 });
  }
}

/** Values of the shape that a schema takes. */
export function fromSchema(schema: z.ZodType, samples: Samples): fc.Arbitrary<unknown> {
  return fromNode(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), samples);
}
