import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { brandPalette } from '@/lib/ui/brand-color';

/** The merchant's colour, in the first paint. The policy blocks style attributes, and lets this in by its nonce. */
export async function BrandStyle({ color, selector }: { color: string | null; selector: string }): Promise<ReactNode> {
  if (!color) return null;
  const nonce = (await headers()).get('content-security-policy')?.match(/'nonce-(\w+)'/)?.[1];
  const declarations = Object.entries(brandPalette(color)).map(([name, value]) => `${name}:${value}`);
  return (
    // A browser hides the nonce once it has read it, which React would take for a difference from the server.
    <style nonce={nonce} suppressHydrationWarning>{`${selector}{${declarations.join(';')}}`}</style>
  );
}
