-- CreateTable
CREATE TABLE "notes" (
    "id" TEXT NOT NULL,
    "payment_id" TEXT,
    "case_id" TEXT,
    "dead_letter_id" UUID,
    "kind" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notes_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "is_about_something" CHECK (num_nonnulls("payment_id", "case_id", "dead_letter_id") > 0)
);

-- CreateTable
CREATE TABLE "handovers" (
    "id" BIGSERIAL NOT NULL,
    "work_id" TEXT NOT NULL,
    "from_owner" TEXT NOT NULL,
    "to_owner" TEXT NOT NULL,
    "handed_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "handovers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "notes_payment_id_idx" ON "notes"("payment_id");

-- CreateIndex
CREATE INDEX "notes_case_id_idx" ON "notes"("case_id");

-- CreateIndex
CREATE INDEX "notes_dead_letter_id_idx" ON "notes"("dead_letter_id");

-- CreateIndex
CREATE INDEX "handovers_work_id_idx" ON "handovers"("work_id");

-- CreateIndex
CREATE INDEX "merchant_events_payment_id_idx" ON "merchant_events"("payment_id");
