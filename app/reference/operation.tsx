import type { ReactNode } from 'react';
import { type JsonSchema, SCHEMAS_AT } from '@/lib/contract/openapi/json-schema';
import type { Operation } from '@/lib/contract/openapi/operation';
import { Field, Fields, Prose, TypeName, Values } from './fields';
import styles from './reference.module.css';

export interface Entry {
  method: string;
  path: string;
  operation: Operation;
}

function Replies({ replies }: { replies: [string, Operation['responses'][string]][] }): ReactNode {
  return (
    <dl className={styles.fields}>
      {replies.map(([status, { description, content = {}, 'x-problem-codes': codes = [] }]) => (
        <div key={status}>
          <dt>
            <code>{status}</code>
            {Object.entries(content).map(([type, { schema }]) => (
              <span key={type}>{schema.$ref ? <TypeName schema={schema} /> : type}</span>
            ))}
          </dt>
          <dd>
            <Prose text={description} />
            <Values values={codes} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function OperationView(props: Entry & { schemas: Record<string, JsonSchema> }): ReactNode {
  const { operationId, summary, description, parameters, requestBody, responses } = props.operation;
  const body = props.schemas[requestBody?.content['application/json']?.schema.$ref?.slice(SCHEMAS_AT.length) ?? ''];
  const given = parameters.filter((parameter) => parameter.in !== 'path');
  const replies = Object.entries(responses);
  const problems = replies.filter(([, reply]) => reply['x-problem-codes']);
  return (
    <article id={operationId} className={styles.card}>
      <h3>{summary}</h3>
      <p className={styles.route}>
        <b data-method={props.method}>{props.method.toUpperCase()}</b> <span>{props.path}</span>
      </p>
      <Prose text={description} />
      {given.length > 0 && (
        <>
          <h4>Parameters</h4>
          <dl className={styles.fields}>
            {given.map(({ name, schema, required, ...rest }) => (
              <Field
                key={name}
                name={name}
                schema={{ ...schema, description: rest.description }}
                note={required ? rest.in : `optional ${rest.in}`}
              />
            ))}
          </dl>
        </>
      )}
      {body && (
        <>
          <h4>Body</h4>
          <Fields schema={body} />
        </>
      )}
      <h4>Replies</h4>
      <Replies replies={replies.filter((reply) => !problems.includes(reply))} />
      {problems.length > 0 && (
        <details>
          <summary>Problems</summary>
          <Replies replies={problems} />
        </details>
      )}
    </article>
  );
}
