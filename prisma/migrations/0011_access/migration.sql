ALTER TABLE "operators" ADD COLUMN "deactivated_at" TIMESTAMPTZ(3), ADD COLUMN "password_expires_at" TIMESTAMPTZ(3);

ALTER TABLE "operator_sessions" ADD COLUMN "has_given_code" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "offered_secret" TEXT;

CREATE TABLE "operator_factors" (
    "operator_id" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "last_step" INTEGER NOT NULL,
    "backup_codes" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "operator_factors_pkey" PRIMARY KEY ("operator_id")
);

ALTER TABLE "operator_factors" ADD CONSTRAINT "operator_factors_operator_id_fkey" FOREIGN KEY ("operator_id") REFERENCES "operators"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "staff_actions" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "operator_id" TEXT,
    "operator_email" TEXT,
    "action" TEXT NOT NULL,
    "payment_id" TEXT,
    "merchant_id" TEXT,
    "subject" TEXT,
    "detail" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "staff_actions_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "staff_actions_operator_id_id_idx" ON "staff_actions"("operator_id", "id");
CREATE INDEX "staff_actions_action_id_idx" ON "staff_actions"("action", "id");
CREATE INDEX "staff_actions_payment_id_id_idx" ON "staff_actions"("payment_id", "id");

CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "staff_actions"
    EXECUTE FUNCTION "refuse"('The audit log is append-only');

-- CASE_OWNER may name an operator who has since been deactivated. The lock orders this with the deactivation.
CREATE FUNCTION "pass_to_active_owner"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT "deactivated_at" IS NOT NULL FROM "operators" WHERE "email" = NEW."owner" FOR SHARE) THEN
        NEW."owner" := coalesce((
            SELECT "email" FROM "operators" WHERE "role" = 'admin' AND "deactivated_at" IS NULL
            ORDER BY "created_at", "id" LIMIT 1
        ), NEW."owner");
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER "active_owner" BEFORE INSERT OR UPDATE OF "owner" ON "cases"
    FOR EACH ROW EXECUTE FUNCTION "pass_to_active_owner"();

CREATE TRIGGER "active_owner" BEFORE INSERT OR UPDATE OF "owner" ON "dead_letters"
    FOR EACH ROW EXECUTE FUNCTION "pass_to_active_owner"();
