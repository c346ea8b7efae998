ALTER TABLE "payments"
    ADD COLUMN "cancel_url" TEXT,
    ADD COLUMN "is_email_typed" BOOLEAN NOT NULL DEFAULT false;
