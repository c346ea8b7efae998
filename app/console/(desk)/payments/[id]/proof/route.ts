import { notFound } from 'next/navigation';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { proofDocument } from '@/lib/support/proof/document';
import { gatherProof } from '@/lib/support/proof/proof';
import { logStaffAction } from '@/lib/support/staff-log';
import { loadPaymentById } from '@/lib/support/story';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id: paymentId } = await params;
  const operator = await requirePermission('payments.read', `/console/payments/${paymentId}`);
  const payment = (await loadPaymentById(engine(), paymentId)) ?? notFound();
  const proof = await gatherProof(engine(), payment);
  const facts = { paymentId, merchantId: payment.merchantId, detail: { verdict: proof.verdict } };
  await logStaffAction(database(), operator, 'payment.proof_downloaded', facts);
  return new Response(await proofDocument(proof, operator.email, await chosenLocale()), {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-disposition': `attachment; filename="proof-${payment.reference}.html"`,
    },
  });
}
