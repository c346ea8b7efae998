export function csvDownload(name: string, pieces: AsyncIterable<Buffer>): Response {
  // Node takes any async iterable for a body. It is read at the download's pace, and not at all for a HEAD.
  return new Response(pieces as unknown as BodyInit, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${name}.csv"`,
      'cache-control': 'no-store',
    },
  });
}
