-- AlterTable
ALTER TABLE "provider_accounts" ADD COLUMN     "shared" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "webhook_secrets" TEXT;

-- CreateTable
CREATE TABLE "provider_webhooks" (
    "provider_account_id" TEXT NOT NULL,
    "event_id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "body" TEXT,
    "payment_id" TEXT,
    "received_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "provider_webhooks_pkey" PRIMARY KEY ("provider_account_id","event_id")
);

-- AddForeignKey
ALTER TABLE "provider_webhooks" ADD CONSTRAINT "provider_webhooks_provider_account_id_fkey" FOREIGN KEY ("provider_account_id") REFERENCES "provider_accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Holds only the events that still have their text, so deleting it never walks over older ones.
CREATE INDEX "provider_webhooks_with_body" ON "provider_webhooks" ("received_at") WHERE "body" IS NOT NULL;
