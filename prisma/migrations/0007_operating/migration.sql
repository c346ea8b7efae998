-- RenameTable
ALTER TABLE "operator_rate_limits" RENAME TO "rate_limits";
ALTER TABLE "rate_limits" RENAME CONSTRAINT "operator_rate_limits_pkey" TO "rate_limits_pkey";

-- CreateTable
CREATE TABLE "risk_hooks" (
    "merchant_id" TEXT NOT NULL,
    "target" TEXT NOT NULL,

    CONSTRAINT "risk_hooks_pkey" PRIMARY KEY ("merchant_id")
);

-- CreateTable
CREATE TABLE "books_checks" (
    "provider_account_id" TEXT NOT NULL,
    "swept_until" TIMESTAMPTZ(3) NOT NULL,
    "audited_until" TIMESTAMPTZ(3),
    "findings" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "books_checks_pkey" PRIMARY KEY ("provider_account_id")
);

-- AddForeignKey
ALTER TABLE "risk_hooks" ADD CONSTRAINT "risk_hooks_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "books_checks" ADD CONSTRAINT "books_checks_provider_account_id_fkey" FOREIGN KEY ("provider_account_id") REFERENCES "provider_accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- For the metrics. A charge that goes well never enters either.
CREATE INDEX "operations_unknown" ON "operations" ("created_at") WHERE "status" = 'verifying';
CREATE INDEX "dead_letters_open_by_queue" ON "dead_letters" ("queue") WHERE "replayed_at" IS NULL AND "dismissed_at" IS NULL;

-- For the daily audit. The ledger is written in the order of time, so ranges of blocks will do, at almost no cost.
CREATE INDEX "ledger_transfers_by_time" ON "ledger_transfers" USING brin ("recorded_at") WITH (autosummarize = on);
