-- AlterTable
ALTER TABLE "payments" ADD COLUMN     "amount_disputed" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "amount_reversed" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "disputes" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "cases" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "payment_id" TEXT,
    "operation_id" TEXT,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" JSONB NOT NULL,
    "owner" TEXT NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "alerted_at" TIMESTAMPTZ(3),
    "resolved_at" TIMESTAMPTZ(3),
    "resolved_by" TEXT,
    "resolution" TEXT,

    CONSTRAINT "cases_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "cases_payment_id_idx" ON "cases"("payment_id");

-- CreateIndex
CREATE INDEX "cases_resolved_at_id_idx" ON "cases"("resolved_at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "cases_kind_subject_key" ON "cases"("kind", "subject");

-- CreateIndex
CREATE INDEX "operations_provider_id_idx" ON "operations"("provider_id");

-- AddForeignKey
ALTER TABLE "cases" ADD CONSTRAINT "cases_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "cases" ADD CONSTRAINT "cases_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
