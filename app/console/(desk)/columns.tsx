import type { ReactNode } from 'react';

export function Columns({ labels }: { labels: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {labels.map((label) => (
          <th key={label} scope="col">
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
}
