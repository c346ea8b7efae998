import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { RESOURCES } from '@/lib/contract/openapi/schemas';
import { servedDocument } from '@/lib/http/served-document';
import { Fields, Prose } from './fields';
import { type Entry, OperationView } from './operation';
import styles from './reference.module.css';

function Contents({ groups }: { groups: { name: string; entries: Entry[] }[] }): ReactNode {
  return (
    <nav aria-label="Contents" className={styles.contents}>
      <ul>
        {groups.map(({ name, entries }) => (
          <li key={name}>
            <a href={`#${name}`}>{name}</a>
            <ul>
              {entries.map(({ operation: { operationId, summary } }) => (
                <li key={operationId}>
                  <a href={`#${operationId}`}>{summary}</a>
                </li>
              ))}
            </ul>
          </li>
        ))}
        <li>
          <a href="#Objects">Objects</a>
        </li>
      </ul>
    </nav>
  );
}

export default async function ReferencePage(): Promise<ReactNode> {
  // The nonce and the address are not known when the page is built.
  await connection();
  const { info, servers, tags, paths, webhooks, components } = servedDocument();
  const all: Entry[] = [
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
    ),
    ...Object.values(webhooks).map(({ post }) => ({ method: 'post', path: 'your endpoint', operation: post })),
  ];
  const groups = tags.map((tag) => ({
    ...tag,
    entries: all.filter(({ operation }) => operation.tags.includes(tag.name)),
  }));
  return (
    <div className={styles.page}>
      <header>
        <h1>{info.title}</h1>
        {info.description.split('\n\n').map((text) => (
          <Prose key={text} text={text} />
        ))}
        <p>
          Send requests to <code>{servers[0]?.url}</code>. To generate a client, use{' '}
          <a href="/api/openapi.json">the OpenAPI document</a>.
        </p>
      </header>
      <Contents groups={groups} />
      <main>
        {groups.map(({ name, description, entries }) => (
          <section key={name} id={name}>
            <h2>{name}</h2>
            <Prose text={description} />
            {entries.map((entry) => (
              <OperationView key={entry.operation.operationId} {...entry} schemas={components.schemas} />
            ))}
          </section>
        ))}
        <section id="Objects">
          <h2>Objects</h2>
          {Object.keys(RESOURCES).map((name) => (
            <article key={name} id={name} className={styles.card}>
              <h3>{name}</h3>
              <Fields schema={components.schemas[name] ?? {}} />
            </article>
          ))}
        </section>
      </main>
    </div>
  );
}
