-- AlterTable
ALTER TABLE "ledger_transfers" ADD COLUMN "serial" BIGSERIAL NOT NULL;

-- CreateTable
CREATE TABLE "tally_cursors" (
    "source" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "caught_up_at" TIMESTAMPTZ(3),

    CONSTRAINT "tally_cursors_pkey" PRIMARY KEY ("source")
);

-- CreateTable
CREATE TABLE "daily_tallies" (
    "day" DATE NOT NULL,
    "provider_account_id" TEXT NOT NULL,
    "metric" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "count" BIGINT NOT NULL,
    "amount" DECIMAL(30,0) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "daily_tallies_pkey" PRIMARY KEY ("day","provider_account_id","metric","currency")
);

-- CreateTable
CREATE TABLE "balance_tallies" (
    "merchant_id" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "amount" DECIMAL(30,0) NOT NULL,

    CONSTRAINT "balance_tallies_pkey" PRIMARY KEY ("merchant_id","currency","account")
);

INSERT INTO "tally_cursors" ("source", "position") VALUES ('events', 0), ('ledger_transfers', 0);

-- For the tallies, which read only what is new. Ranges of blocks cost a charge next to nothing.
CREATE INDEX "events_by_id" ON "events" USING brin ("id") WITH (autosummarize = on);
CREATE INDEX "ledger_transfers_by_serial" ON "ledger_transfers" USING brin ("serial") WITH (autosummarize = on);

CREATE FUNCTION "count_days_again"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "tally_cursors" SET "position" = 0, "caught_up_at" = NULL WHERE "source" = 'events';
    DELETE FROM "daily_tallies";
    RETURN NULL;
END $$;

-- A day is the merchant's own, so it begins at another moment in another zone.
CREATE TRIGGER "days_follow_time_zone" AFTER UPDATE ON "merchants" FOR EACH ROW
    WHEN (OLD."time_zone" <> NEW."time_zone") EXECUTE FUNCTION "count_days_again"();

-- False for the events that always follow another of the same request, so that a charge makes one index entry.
CREATE FUNCTION "may_begin_request"("type" text, "actor" text, "detail" jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN "actor" NOT IN ('merchant', 'customer')
        OR ("type" NOT IN ('payment.status_changed', 'operation.prepared', 'operation.authorized', 'operation.succeeded')
            AND ("type" <> 'operation.started' OR "actor" <> 'merchant' OR "detail" ->> 'kind' <> 'charge'));

-- For search. Each holds only the rows that have something to be found by.
CREATE INDEX "events_by_request" ON "events" ("request_id")
    WHERE "request_id" IS NOT NULL AND "may_begin_request"("type", "actor", "detail");
CREATE INDEX "operations_by_bank_reference" ON "operations" ("bank_reference") WHERE "bank_reference" IS NOT NULL;
CREATE INDEX "operations_by_card" ON "operations" ("last4", "amount") WHERE "last4" IS NOT NULL;
CREATE INDEX "payments_by_email" ON "payments" ("customer_email", "id") WHERE "customer_email" IS NOT NULL;
-- A number ends the same way however its country is written.
CREATE INDEX "payments_by_phone" ON "payments" (right("customer_phone", 6), "id") WHERE "customer_phone" IS NOT NULL;

-- For the list's filters.
CREATE INDEX "payments_refunded" ON "payments" ("id") WHERE "amount_refunded" > 0;
CREATE INDEX "payments_disputed" ON "payments" ("id") WHERE "disputes" <> '[]';
-- Its keys repeat, so it takes a few bytes a row. The statistics tell the planner which pairs are rare.
CREATE INDEX "payments_by_currency" ON "payments" ("currency", "merchant_id");
CREATE STATISTICS "payments_currency_of_merchant" (mcv) ON "currency", "merchant_id" FROM "payments";
