'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import { useFeedback } from '@/app/console/(desk)/settings/forms/feedback';
import type { BrandPalette } from '@/lib/ui/brand-color';
import button from '@/lib/ui/button.module.css';
import styles from './branding.module.css';

/** On a canvas, because the page's policy lets no image load from a blob. */
function ChosenFile({ file }: { file: File }): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    function draw(picture: ImageBitmap | null): void {
      if (!ref.current) return;
      Object.assign(ref.current, { width: picture?.width ?? 0, height: picture?.height ?? 0 });
      ref.current.getContext('bitmaprenderer')?.transferFromImageBitmap(picture);
    }
    // A file that is no picture shows as nothing, and saving it says why.
    createImageBitmap(file).then(draw, () => draw(null));
  }, [file]);
  return <canvas ref={ref} className={styles.logo} />;
}

interface Props {
  name: string;
  palette: BrandPalette;
  /** A file that is not saved yet, or the address of the one that is. */
  logo: File | string | null;
}

export function Preview({ name, palette, logo }: Props): ReactNode {
  const { t } = useFeedback();
  // The page's policy forbids a style attribute, and allows this.
  function paint(element: HTMLElement | null): void {
    for (const [property, value] of Object.entries(palette)) element?.style.setProperty(property, value);
  }
  return (
    <figure ref={paint} className={styles.preview}>
      <figcaption>{t('branding.preview')}</figcaption>
      <div className={styles.merchant}>
        {/* biome-ignore lint/performance/noImgElement: it was scaled when it was uploaded. */}
        {typeof logo === 'string' && <img className={styles.logo} src={logo} alt="" />}
        {logo instanceof File && <ChosenFile file={logo} />}
        <bdi>{name}</bdi>
      </div>
      <div className={styles.card}>
        <span className={button.primary}>{t('branding.pay')}</span>
        <span className={styles.link}>{t('branding.link')}</span>
      </div>
    </figure>
  );
}
