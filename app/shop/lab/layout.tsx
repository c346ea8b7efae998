import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import styles from './lab.module.css';

export async function generateMetadata(): Promise<Metadata> {
  return { title: shopTranslator(await chosenLocale())('lab.title') };
}

export default function LabLayout({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.lab}>{children}</div>;
}
