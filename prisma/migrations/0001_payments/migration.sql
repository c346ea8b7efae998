-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "installation" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "mode" TEXT NOT NULL,
    "secret_check" TEXT NOT NULL,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "merchants" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "name_ar" TEXT,
    "time_zone" TEXT NOT NULL,
    "support_email" TEXT,
    "support_phone" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "merchants_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "provider_accounts" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "credentials" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "provider_accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "payments" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "provider_account_id" TEXT NOT NULL,
    "reference" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "key_seed" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "flow" TEXT NOT NULL,
    "capture" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "amount_captured" BIGINT NOT NULL,
    "amount_refunded" BIGINT NOT NULL,
    "close_as" TEXT,
    "order_id" TEXT,
    "description" TEXT,
    "items" JSONB NOT NULL,
    "metadata" JSONB NOT NULL,
    "customer_email" TEXT,
    "customer_phone" TEXT,
    "return_url" TEXT,
    "locale" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "payments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "operations" (
    "id" TEXT NOT NULL,
    "payment_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "charge_id" TEXT,
    "status" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "amount" BIGINT NOT NULL,
    "amount_taken" BIGINT NOT NULL,
    "idempotency_key" TEXT,
    "provider_key" TEXT NOT NULL,
    "provider_id" TEXT,
    "source" TEXT,
    "method" TEXT,
    "return_url" TEXT,
    "sends" INTEGER NOT NULL,
    "send_state" TEXT NOT NULL,
    "send_ends_at" TIMESTAMPTZ(3) NOT NULL,
    "last_outcome" TEXT,
    "closing" TEXT,
    "action_deadline" TIMESTAMPTZ(3),
    "action_released" BOOLEAN NOT NULL,
    "failure_code" TEXT,
    "hold_possible" BOOLEAN NOT NULL,
    "brand" TEXT,
    "last4" TEXT,
    "bank_reference" TEXT,
    "next_check_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "resolved_at" TIMESTAMPTZ(3),

    CONSTRAINT "operations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "id" BIGSERIAL NOT NULL,
    "payment_id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "request_id" TEXT,
    "idempotency_key" TEXT,
    "operation_id" TEXT,
    "provider_id" TEXT,
    "ledger_id" TEXT,
    "detail" JSONB NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("payment_id","id")
);

-- CreateTable
CREATE TABLE "ledger_transfers" (
    "id" TEXT NOT NULL,
    "merchant_id" TEXT NOT NULL,
    "payment_id" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "debit" TEXT NOT NULL,
    "credit" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "effective_at" TIMESTAMPTZ(3) NOT NULL,
    "recorded_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ledger_transfers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "key" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "payment_id" TEXT NOT NULL,
    "operation_id" TEXT,
    "refusal" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("key","scope")
);

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_hash_key" ON "api_keys"("hash");

-- CreateIndex
CREATE INDEX "provider_accounts_merchant_id_idx" ON "provider_accounts"("merchant_id");

-- CreateIndex
CREATE UNIQUE INDEX "payments_reference_key" ON "payments"("reference");

-- CreateIndex
CREATE UNIQUE INDEX "payments_token_key" ON "payments"("token");

-- CreateIndex
CREATE INDEX "payments_merchant_id_id_idx" ON "payments"("merchant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "operations_payment_id_kind_number_key" ON "operations"("payment_id", "kind", "number");

-- CreateIndex
CREATE UNIQUE INDEX "ledger_transfers_payment_id_cause_key" ON "ledger_transfers"("payment_id", "cause");

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "provider_accounts" ADD CONSTRAINT "provider_accounts_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payments" ADD CONSTRAINT "payments_merchant_id_fkey" FOREIGN KEY ("merchant_id") REFERENCES "merchants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payments" ADD CONSTRAINT "payments_provider_account_id_fkey" FOREIGN KEY ("provider_account_id") REFERENCES "provider_accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "operations" ADD CONSTRAINT "operations_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "events" ADD CONSTRAINT "events_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ledger_transfers" ADD CONSTRAINT "ledger_transfers_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "idempotency_keys" ADD CONSTRAINT "idempotency_keys_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- What follows is beyond Prisma's schema language. `decide` holds every one of these rules first,
-- and PostgreSQL holds them again, so that a bug there is an error and not a loss of money.

ALTER TABLE "payments"
    ADD CONSTRAINT "amounts_in_order" CHECK (
        "amount" > 0 AND "amount_refunded" BETWEEN 0 AND "amount_captured" AND "amount_captured" <= "amount"),
    ADD CONSTRAINT "succeeded_means_captured" CHECK (("status" = 'succeeded') = ("amount_captured" > 0));

ALTER TABLE "operations"
    ADD CONSTRAINT "amount_is_positive" CHECK ("amount" > 0 AND "amount_taken" >= 0),
    ADD CONSTRAINT "unresolved_is_scheduled" CHECK (
        "status" NOT IN ('processing', 'requires_action', 'verifying') OR "next_check_at" IS NOT NULL);

ALTER TABLE "ledger_transfers" ADD CONSTRAINT "moves_money" CHECK ("amount" > 0 AND "debit" <> "credit");

CREATE UNIQUE INDEX "one_live_payment_per_order" ON "payments" ("order_id", "merchant_id")
    WHERE "order_id" IS NOT NULL AND "status" NOT IN ('failed', 'canceled', 'expired');

CREATE UNIQUE INDEX "one_live_attempt_per_payment" ON "operations" ("payment_id")
    WHERE "kind" = 'charge' AND "status" <> 'failed';

CREATE UNIQUE INDEX "one_capture_or_void_per_charge" ON "operations" ("charge_id")
    WHERE "kind" IN ('capture', 'void') AND "status" <> 'failed';

-- Partial, so that a finished payment costs them nothing.
CREATE INDEX "payments_by_order" ON "payments" ("order_id") WHERE "order_id" IS NOT NULL;
CREATE INDEX "payments_due" ON "payments" ("due_at") WHERE "due_at" IS NOT NULL;
CREATE INDEX "payments_by_rare_status" ON "payments" ("status", "merchant_id", "id") WHERE "status" <> 'succeeded';
CREATE INDEX "operations_due" ON "operations" ("next_check_at") WHERE "next_check_at" IS NOT NULL;

CREATE FUNCTION "refuse"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = TG_ARGV[0];
END $$;

CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "ledger_transfers"
    EXECUTE FUNCTION "refuse"('The ledger is append-only');

CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "events"
    EXECUTE FUNCTION "refuse"('The timeline is append-only');

CREATE TRIGGER "final_is_final" AFTER UPDATE ON "payments" FOR EACH ROW
    WHEN (OLD."status" IN ('succeeded', 'failed', 'canceled', 'expired') AND NEW."status" <> OLD."status")
    EXECUTE FUNCTION "refuse"('A final status never changes');

CREATE TRIGGER "failed_is_final" AFTER UPDATE ON "operations" FOR EACH ROW
    WHEN (OLD."status" = 'failed' AND NEW."status" <> 'failed')
    EXECUTE FUNCTION "refuse"('A failed operation stays failed');

CREATE FUNCTION "hold_refunds_within_charge"() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    taken bigint;
BEGIN
    -- The lock makes refunds of one charge take turns, whoever writes them.
    SELECT "amount_taken" INTO taken FROM "operations" WHERE "id" = NEW."charge_id" FOR NO KEY UPDATE;
    IF coalesce(taken, 0) < (
        SELECT sum("amount") FROM "operations"
        WHERE "payment_id" = NEW."payment_id" AND "kind" = 'refund' AND "charge_id" = NEW."charge_id" AND "status" <> 'failed'
    ) THEN
        RAISE check_violation USING MESSAGE = 'Refunds may not exceed what their charge took';
    END IF;
    RETURN NULL;
END $$;

-- A refund that is inserted as succeeded was made at the provider, and is ours only to record.
CREATE TRIGGER "refunds_within_charge" AFTER INSERT ON "operations" FOR EACH ROW
    WHEN (NEW."kind" = 'refund' AND NEW."status" <> 'succeeded') EXECUTE FUNCTION "hold_refunds_within_charge"();
