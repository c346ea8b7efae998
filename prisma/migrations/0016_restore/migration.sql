-- AlterTable
ALTER TABLE "installation" ADD COLUMN     "alive_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "back_at" TIMESTAMPTZ(3),
ADD COLUMN     "beat" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "home" TEXT,
ADD COLUMN     "paused_at" TIMESTAMPTZ(3),
ADD COLUMN     "whole_until" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- This may be running on a backup, which is whole only up to its last change.
UPDATE "installation" SET ("alive_at", "whole_until") = (
    SELECT "latest", "latest" FROM (SELECT coalesce(max("updated_at"), now()) AS "latest" FROM "payments") AS "known");
