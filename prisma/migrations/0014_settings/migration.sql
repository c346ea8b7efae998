-- AlterTable
ALTER TABLE "merchants" ADD COLUMN     "brand_color" TEXT;

-- AlterTable
ALTER TABLE "api_keys" ADD COLUMN     "last_used_at" TIMESTAMPTZ(3),
ADD COLUMN     "name" TEXT;

-- CreateTable
CREATE TABLE "payment_links" (
    "payment_id" TEXT NOT NULL,
    "created_by" TEXT NOT NULL,

    CONSTRAINT "payment_links_pkey" PRIMARY KEY ("payment_id")
);

-- CreateTable
CREATE TABLE "merchant_logos" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "png" BYTEA NOT NULL,

    CONSTRAINT "merchant_logos_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "id" TEXT NOT NULL,
    "endpoint_id" TEXT NOT NULL,
    "event_id" TEXT NOT NULL,
    "payment_id" TEXT,
    "event_type" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "status_code" INTEGER,
    "error" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "duration_ms" INTEGER NOT NULL,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "merchant_logos_merchant_id_key" ON "merchant_logos"("merchant_id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_endpoint_id_id_idx" ON "webhook_deliveries"("endpoint_id", "id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_payment_id_idx" ON "webhook_deliveries"("payment_id");

-- AddForeignKey
ALTER TABLE "payment_links" ADD CONSTRAINT "payment_links_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "merchant_logos" ADD CONSTRAINT "merchant_logos_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- The colour is written into a stylesheet.
ALTER TABLE merchants ADD CONSTRAINT merchants_brand_color CHECK (brand_color ~ '^#[0-9a-f]{6}$');

-- What the retention deletes.
CREATE INDEX webhook_deliveries_passing ON webhook_deliveries (at) WHERE outcome = 'failed' OR payment_id IS NULL;
