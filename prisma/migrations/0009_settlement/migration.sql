-- AlterTable
ALTER TABLE "ledger_transfers" ADD COLUMN "provider_account_id" TEXT,
ALTER COLUMN "payment_id" DROP NOT NULL,
ALTER COLUMN "provider_id" DROP NOT NULL;

ALTER TABLE "ledger_transfers" DISABLE TRIGGER "append_only";
UPDATE "ledger_transfers" t SET "provider_account_id" = p."provider_account_id" FROM "payments" p WHERE p."id" = t."payment_id";
ALTER TABLE "ledger_transfers" ENABLE TRIGGER "append_only";
ALTER TABLE "ledger_transfers" ALTER COLUMN "provider_account_id" SET NOT NULL;

-- Partial, so that a charge does not pay for it.
CREATE UNIQUE INDEX "one_account_transfer_per_cause" ON "ledger_transfers" ("provider_account_id", "cause")
    WHERE "payment_id" IS NULL;

-- CreateTable
CREATE TABLE "settlement_imports" (
    "id" TEXT NOT NULL,
    "provider_account_id" TEXT NOT NULL,
    "file_name" TEXT,
    "imported_by" TEXT,
    "result" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "settlement_imports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "settlement_periods" (
    "import_id" TEXT NOT NULL,
    "provider_account_id" TEXT NOT NULL,
    "starts_at" TIMESTAMPTZ(3) NOT NULL,
    "ends_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "settlement_periods_pkey" PRIMARY KEY ("import_id","starts_at")
);

-- CreateTable
CREATE TABLE "settlement_lines" (
    "key" UUID NOT NULL,
    "copy" INTEGER NOT NULL,
    "provider_account_id" TEXT NOT NULL,
    "import_id" TEXT NOT NULL,
    "line_id" TEXT,
    "kind" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "provider_id" TEXT,
    "charge_provider_id" TEXT,
    "amount" BIGINT NOT NULL,
    "fee" BIGINT NOT NULL,
    "vat" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "moved" BIGINT NOT NULL,
    "moved_currency" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "transfer_id" TEXT,
    "verdict" TEXT NOT NULL,

    CONSTRAINT "settlement_lines_pkey" PRIMARY KEY ("key","copy")
);

-- AddForeignKey
ALTER TABLE "settlement_imports" ADD CONSTRAINT "settlement_imports_provider_account_id_fkey" FOREIGN KEY ("provider_account_id") REFERENCES "provider_accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
