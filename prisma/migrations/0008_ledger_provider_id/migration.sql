-- CreateIndex
CREATE INDEX "ledger_transfers_provider_id_idx" ON "ledger_transfers"("provider_id");
