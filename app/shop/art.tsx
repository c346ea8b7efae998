import type { ReactNode } from 'react';
import type { Product } from './catalog';

export function BeanMark(): ReactNode {
  return (
    <svg viewBox="0 0 28 28" width="28" height="28" aria-hidden="true">
      <ellipse cx="14" cy="14" rx="9" ry="12.5" transform="rotate(35 14 14)" fill="currentColor" />
      <path d="M21 4c-1 9-13 9-14 20" fill="none" stroke="#faf5ec" strokeWidth="1.8" />
    </svg>
  );
}

/** Larger than the drawing, so that it fills a frame of any shape. */
const BACKDROP = { x: -200, y: -400, width: 600, height: 960 };

const DRAWINGS: Record<Product, ReactNode> = {
  khawlani: (
    <>
      <rect {...BACKDROP} fill="#ecd9c0" />
      <ellipse cx="100" cy="137" rx="54" ry="5" fill="#d9c1a1" />
      <path d="M69 38h62l8 92q0 7-7 7H68q-7 0-7-7z" fill="#6b3a22" />
      <path d="M67 26h66v14H67z" fill="#4f2916" />
      <rect x="76" y="66" width="48" height="54" rx="3" fill="#faf5ec" />
      <ellipse cx="100" cy="86" rx="8" ry="11" transform="rotate(35 100 86)" fill="#b4552d" />
      <path d="M106 77c-1 8-11 8-12 18" fill="none" stroke="#faf5ec" strokeWidth="1.6" />
      <path d="M86 106h28m-23 6h18" stroke="#6b3a22" strokeWidth="2" strokeLinecap="round" />
    </>
  ),
  dallah: (
    <>
      <rect {...BACKDROP} fill="#d9e3d6" />
      <ellipse cx="100" cy="137" rx="50" ry="5" fill="#bfcebb" />
      <path d="M117 60c34-12 34 30 10 54" fill="none" stroke="#96691c" strokeWidth="5" strokeLinecap="round" />
      <path d="M91 88C70 86 76 56 44 62c20-18 36-6 44 0z" fill="#b3822a" />
      <path d="M83 56h36c-12 28-8 34 4 50 10 13 10 24 6 31H73c-4-7-4-18 6-31 12-16 16-22 4-50z" fill="#cf9f3f" />
      <path d="M84 56c2-12 12-14 14-22l3-18 3 18c2 8 12 10 14 22z" fill="#b3822a" />
      <path d="M90 86h22m-37 28h52m-55 7h58" stroke="#96691c" strokeWidth="2" />
    </>
  ),
  finjan: (
    <>
      <rect {...BACKDROP} fill="#e9d6d0" />
      <ellipse cx="100" cy="127" rx="72" ry="5" fill="#d6bcb4" />
      {[0, 68].map((x) => (
        <g key={x} transform={`translate(${x})`}>
          <path d="M37 78h58c-3 22-8 38-18 44v5H55v-5c-10-6-15-22-18-44z" fill="#fffdf8" />
          <ellipse cx="66" cy="78" rx="29" ry="5" fill="#c8923c" stroke="#fffdf8" strokeWidth="2" />
          <path
            d="m44 96 5.5 7 5.5-7 5.5 7 5.5-7 5.5 7 5.5-7 5.5 7 5.5-7"
            fill="none"
            stroke="#a8402c"
            strokeWidth="2"
          />
          <path d="M66 64c-8-9 8-13 0-24" fill="none" stroke="#fffdf8" strokeWidth="2.5" strokeLinecap="round" />
        </g>
      ))}
    </>
  ),
};

export function ProductArt({ product }: { product: Product }): ReactNode {
  return (
    <svg viewBox="15 10 170 140" aria-hidden="true">
      {DRAWINGS[product]}
    </svg>
  );
}
