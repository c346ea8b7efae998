import { Fragment, type ReactNode } from 'react';
import { type JsonSchema, SCHEMAS_AT } from '@/lib/contract/openapi/json-schema';
import styles from './reference.module.css';

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string | undefined }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move.
  return text && <p>{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>;
}

/** A schema and those that it is made of, down to the next object's fields. */
function partsOf(schema: JsonSchema): JsonSchema[] {
  const inner = schema.anyOf ?? schema.oneOf ?? (schema.items ? [schema.items as JsonSchema] : []);
  return [schema, ...inner.flatMap(partsOf)];
}

export function TypeName({ schema }: { schema: JsonSchema }): ReactNode {
  const name = schema.$ref?.slice(SCHEMAS_AT.length);
  if (name) return <a href={`#${name}`}>{name}</a>;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) {
    return choices.map((choice, index) => (
      <Fragment key={JSON.stringify(choice)}>
        {index > 0 && ' or '}
        <TypeName schema={choice} />
      </Fragment>
    ));
  }
  if (!schema.items) return schema.format ?? [schema.type].flat().join(' or ');
  return (
    <>
      list of <TypeName schema={schema.items as JsonSchema} />
    </>
  );
}

function limitsOf({ minimum, maximum, minLength, maxLength, maxItems }: JsonSchema): string | undefined {
  const count = (value: number): string => value.toLocaleString('en');
  if (minimum !== undefined) return `From ${count(minimum)}${maximum === undefined ? '' : ` to ${count(maximum)}`}.`;
  if (maxLength !== undefined) return `${minLength ?? 'Up'} to ${count(maxLength)} characters.`;
  return maxItems === undefined ? undefined : `Up to ${count(maxItems)}.`;
}

export function Values({ values }: { values: unknown[] }): ReactNode {
  return (
    values.length > 0 && (
      <p className={styles.values}>
        {values.map((value) => (
          <code key={String(value)}>{String(value)}</code>
        ))}
      </p>
    )
  );
}

interface FieldProps {
  name: string;
  schema: JsonSchema;
  note?: string | false | undefined;
}

export function Field({ name, schema, note }: FieldProps): ReactNode {
  const parts = partsOf(schema);
  return (
    <div>
      <dt>
        <code>{name}</code>
        <span>
          <TypeName schema={schema} />
        </span>
        {note && <em>{note}</em>}
      </dt>
      <dd>
        <Prose text={[schema.description, parts.map(limitsOf).find(Boolean)].filter(Boolean).join(' ')} />
        <Values values={parts.flatMap((part) => part.enum ?? (part.const === undefined ? [] : [part.const]))} />
        {parts.map((part) => part.properties && <Fields key={JSON.stringify(part)} schema={part} />)}
      </dd>
    </div>
  );
}

export function Fields({ schema: { properties = {}, required = [] } }: { schema: JsonSchema }): ReactNode {
  return (
    <dl className={styles.fields}>
      {Object.entries(properties).map(([name, field]) => (
        <Field key={name} name={name} schema={field as JsonSchema} note={!required.includes(name) && 'optional'} />
      ))}
    </dl>
  );
}
