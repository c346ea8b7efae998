type Rgb = number[];

/** WCAG 2.2 AA, for text of any size. */
const MIN_CONTRAST = 4.5;
/** The darkest of the grounds in base.css that the accent is written on. */
const DARKEST_GROUND = '#e8e8e4';
const DARKENING_STEP = 0.97;
const HOVER_SHADE = 0.78;
/** Even of black, this much on white is lighter than the darkest ground. */
const TINT = 0.08;

function channels(color: string): Rgb {
  return [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
}

function mix(color: string, change: (channel: number) => number): string {
  const digits = channels(color).map((channel) => Math.floor(change(channel)).toString(16).padStart(2, '0'));
  return `#${digits.join('')}`;
}

function luminance(color: string): number {
  const [red = 0, green = 0, blue = 0] = channels(color)
    .map((channel) => channel / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio between two `#rrggbb` colours, from 1 to 21. */
export function contrast(one: string, other: string): number {
  const levels = [one, other].map((color) => luminance(color) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

export type BrandPalette = Record<`--color-accent${'' | '-strong' | '-soft'}`, string>;

/** The accents of base.css in a merchant's `#rrggbb`, darkened until it is legible as text and under white text. */
export function brandPalette(picked: string): BrandPalette {
  let accent = picked;
  while (contrast(accent, DARKEST_GROUND) < MIN_CONTRAST) accent = mix(accent, (channel) => channel * DARKENING_STEP);
  return {
    '--color-accent': accent,
    '--color-accent-strong': mix(accent, (channel) => channel * HOVER_SHADE),
    '--color-accent-soft': mix(picked, (channel) => 255 - (255 - channel) * TINT),
  };
}
