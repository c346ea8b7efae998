import type { CSSProperties, ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Locale } from '@/lib/domain/locale';
import { directionOf } from '@/lib/i18n/locale';

export interface Row {
  label: string;
  value: string;
  url?: string;
  isTotal?: boolean;
}

/** What a mail says, in one language. */
export interface Letter {
  locale: Locale;
  sender: string;
  headline: string;
  body: string;
  tables: Row[][];
  links: { label: string; url: string }[];
  footer: string[];
}

// Mail programs drop style sheets and know no logical properties or `bdi`, so styles are inline and texts carry isolates.
const MUTED = '#56625f';
const ACCENT = '#0b5d52';
const LINE = '1px solid #e2e1da';
const STYLES = {
  page: { margin: 0, padding: '12px', background: '#f6f5f1', color: '#17211f' },
  card: {
    maxWidth: 480,
    margin: '12px auto',
    padding: 24,
    background: '#fff',
    border: LINE,
    borderRadius: 12,
    font: '16px/1.65 system-ui, "Segoe UI", Tahoma, Arial, sans-serif',
    overflowWrap: 'anywhere',
  },
  sender: { margin: 0, color: ACCENT, fontWeight: 600 },
  headline: { margin: '4px 0 8px', fontSize: 24, lineHeight: 1.4 },
  table: { width: '100%', margin: '16px 0', borderCollapse: 'collapse', borderTop: LINE, fontSize: 15 },
  cell: { padding: '8px 0 0', verticalAlign: 'top' },
  button: {
    display: 'block',
    margin: '16px 0',
    padding: '10px 20px',
    borderRadius: 8,
    background: ACCENT,
    color: '#fff',
    fontWeight: 600,
    textAlign: 'center',
    textDecoration: 'none',
  },
  footer: { margin: 0, color: MUTED, fontSize: 14 },
} satisfies Record<string, CSSProperties>;

function rowView({ label, value, url, isTotal }: Row, key: number, locale: Locale): ReactElement {
  const [start, end] = directionOf(locale) === 'rtl' ? (['right', 'left'] as const) : (['left', 'right'] as const);
  const cell = { ...STYLES.cell, fontWeight: isTotal ? 700 : 400 };
  return (
    <tr key={key}>
      <th scope="row" style={{ ...cell, textAlign: start, color: isTotal ? undefined : MUTED }}>
        {url ? <a href={url}>{label}</a> : label}
      </th>
      <td style={{ ...cell, textAlign: end, whiteSpace: 'nowrap' }}>{value}</td>
    </tr>
  );
}

function letterView({ locale, sender, headline, body, tables, links, footer }: Letter): ReactElement {
  return (
    <div key={locale} lang={locale} dir={directionOf(locale)} style={STYLES.card}>
      <p style={STYLES.sender}>{sender}</p>
      <h1 style={STYLES.headline}>{headline}</h1>
      <p style={{ margin: 0 }}>{body}</p>
      {tables.map((rows) => (
        <table key={rows[0]?.label} style={STYLES.table}>
          <tbody>{rows.map((row, index) => rowView(row, index, locale))}</tbody>
        </table>
      ))}
      {links.map(({ label, url }) => (
        <a key={url} href={url} style={STYLES.button}>
          {label}
        </a>
      ))}
      {footer.map((line) => (
        <p key={line} style={STYLES.footer}>
          {line}
        </p>
      ))}
    </div>
  );
}

export function letterHtml(subject: string, letters: [Letter, ...Letter[]]): string {
  const { locale } = letters[0];
  return `<!doctype html>${renderToStaticMarkup(
    <html lang={locale} dir={directionOf(locale)}>
      {/* biome-ignore lint/style/noHeadElement: this is a mail, not one of Next's pages */}
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{subject}</title>
      </head>
      <body style={STYLES.page}>{letters.map(letterView)}</body>
    </html>,
  )}`;
}

export function letterText({ headline, body, tables, links, footer }: Letter): string {
  const rowText = ({ label, value, url }: Row): string => `${label}: ${value}${url ? `\n${url}` : ''}`;
  return [
    headline,
    body,
    ...tables.map((rows) => rows.map(rowText).join('\n')),
    ...links.map(({ label, url }) => `${label}:\n${url}`),
    footer.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
