import sharp from 'sharp';
import { MAX_LOGO_BYTES, MAX_LOGO_KB } from '@/lib/contract/branding';
import { newId } from '@/lib/platform/ids';
import { SetupRefusal } from '@/lib/platform/setup-error';
import type { Database } from '@/lib/store/database';
import { type Actor, logStaffAction } from './staff-log';

/** A small file can unpack into a huge picture. */
const MAX_INPUT_PIXELS = 4_096 * 4_096;
/** Enough for the checkout's header on the densest screen. */
const MAX_DRAWN_PIXELS = { width: 576, height: 144 };

// No other decoder, SVG's least of all, may see an upload.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({ operation: ['VipsForeignLoadPngBuffer', 'VipsForeignLoadJpegBuffer', 'VipsForeignLoadWebpBuffer'] });

/** Draws the upload afresh, so that what we serve is pixels alone, whatever else the file held or called itself. */
async function redraw(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_LOGO_BYTES) throw new SetupRefusal('logo_too_large', `A logo is ${MAX_LOGO_KB} KB at most.`);
  try {
    const image = sharp(await file.arrayBuffer(), { limitInputPixels: MAX_INPUT_PIXELS, autoOrient: true });
    const fitted = image.resize({ ...MAX_DRAWN_PIXELS, fit: 'inside', withoutEnlargement: true });
    return new Uint8Array(await fitted.png({ palette: true }).toBuffer());
  } catch {
    throw new SetupRefusal('logo_unreadable', 'A logo is a whole PNG, JPEG or WebP picture.');
  }
}

export interface Branding {
  /** `#rrggbb`, or null for Marra's own. */
  color: string | null;
  logo: Blob | 'keep' | 'remove';
}

/** Saves both or neither. */
export async function saveBranding(
  database: Database,
  by: Actor,
  merchantId: string,
  { color, logo }: Branding,
): Promise<void> {
  const png = typeof logo === 'string' ? null : await redraw(logo);
  await database.prisma.$transaction(async (prisma) => {
    const { merchant, merchantLogo } = prisma;
    // First, so that two uploads take turns on the merchant's row.
    await merchant.update({ where: { id: merchantId }, data: { brandColor: color } });
    if (logo !== 'keep') await merchantLogo.deleteMany({ where: { merchantId } });
    if (png) await merchantLogo.create({ data: { id: newId('logo'), merchantId, png } });
    const detail = { color, logo: typeof logo === 'string' ? logo : 'replace' };
    await logStaffAction({ prisma }, by, 'merchant.branded', { merchantId, detail });
  });
}
