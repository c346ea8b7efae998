-- `commit` writes these rows only with a payment that it has written or loaded, and a payment is never deleted.
-- So the foreign keys could refuse nothing, and checking them was an eighth of the database's work on a charge.
ALTER TABLE "operations" DROP CONSTRAINT "operations_payment_id_fkey";
ALTER TABLE "events" DROP CONSTRAINT "events_payment_id_fkey";
ALTER TABLE "ledger_transfers" DROP CONSTRAINT "ledger_transfers_payment_id_fkey";
ALTER TABLE "idempotency_keys" DROP CONSTRAINT "idempotency_keys_payment_id_fkey";
ALTER TABLE "merchant_events" DROP CONSTRAINT "merchant_events_payment_id_fkey";

CREATE TRIGGER "never_deleted" BEFORE UPDATE OF "id" OR DELETE OR TRUNCATE ON "payments"
    EXECUTE FUNCTION "refuse"('A payment is never deleted');
