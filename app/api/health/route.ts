import { route } from '@/lib/http/route';

export const GET = route(async ({ engine }) => {
  await engine.database.prisma.installation.count();
  return { status: 200, body: { status: 'ready' } };
});
