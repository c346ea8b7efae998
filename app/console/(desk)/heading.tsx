import type { ReactNode } from 'react';
import detail from './detail.module.css';

export function Heading({ title, about }: { title: string; about: string }): ReactNode {
  return (
    <header>
      <h1>{title}</h1>
      <p className={detail.muted}>{about}</p>
    </header>
  );
}
