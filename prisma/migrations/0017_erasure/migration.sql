-- AlterTable
ALTER TABLE "payments" ADD COLUMN "erased_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "operations" ADD COLUMN "address_hash" TEXT;

-- A provider's token is of no use once its charge has an outcome.
UPDATE "operations" SET "source" = NULL
WHERE "source" IS NOT NULL AND "status" NOT IN ('processing', 'requires_action', 'verifying');

-- Of what an erasure clears, this is all that a later commit could write.
ALTER TABLE "payments" ADD CONSTRAINT "erased_stays_erased" CHECK ("erased_at" IS NULL OR "customer_email" IS NULL);

-- Metadata is all that an event can hold of a customer, so only those that have some are ever looked for.
CREATE INDEX "merchant_events_with_metadata" ON "merchant_events" ("payment_id")
    WHERE "data" #> '{payment,metadata}' <> '{}';

CREATE FUNCTION "drop_mail_of_erased"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The lock waits for an erasure that is under way, and holds off one that is about to begin.
    IF (SELECT "erased_at" FROM "payments" WHERE "id" = NEW."payment_id" FOR SHARE) IS NULL THEN
        RETURN NEW;
    END IF;
    RETURN NULL;
END $$;

-- A mail that was worded just before an erasure would otherwise be stored just after it.
CREATE TRIGGER "not_for_the_erased" BEFORE INSERT ON "inbox_messages" FOR EACH ROW
    WHEN (NEW."payment_id" IS NOT NULL) EXECUTE FUNCTION "drop_mail_of_erased"();
