-- DropIndex
DROP INDEX "provider_accounts_merchant_id_idx";

-- AlterTable
ALTER TABLE "provider_accounts" ADD COLUMN     "connected_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- CreateIndex
CREATE UNIQUE INDEX "provider_accounts_merchant_id_provider_account_key" ON "provider_accounts"("merchant_id", "provider", "account");
