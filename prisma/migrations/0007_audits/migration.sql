-- CreateTable
CREATE TABLE "contents" (
    "hash" TEXT NOT NULL,
    "packed" BYTEA NOT NULL,
    "size" INTEGER NOT NULL,
    "pinned_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "contents_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "dossiers" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "subject" TEXT,
    "endpoint_id" INTEGER,
    "latest_id" INTEGER,
    "content_hash" TEXT,
    "watched_until" TIMESTAMPTZ(3),
    "checked_at" TIMESTAMPTZ(3),
    "seen_commit" TEXT,

    CONSTRAINT "dossiers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_jobs" (
    "id" SERIAL NOT NULL,
    "dossier_id" INTEGER NOT NULL,
    "order_id" TEXT,
    "cause" TEXT NOT NULL,
    "source" JSONB NOT NULL,
    "content_hash" TEXT NOT NULL,
    "paid_by" JSONB,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "held_until" TIMESTAMPTZ(3) NOT NULL,
    "problem" TEXT,
    "audit_id" INTEGER,
    "queued_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "audit_jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audits" (
    "id" SERIAL NOT NULL,
    "dossier_id" INTEGER NOT NULL,
    "envelope" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "content_hash" TEXT NOT NULL,
    "ruleset" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "search_text" TEXT NOT NULL,
    "is_complete" BOOLEAN NOT NULL,
    "issued_at" TIMESTAMPTZ(3) NOT NULL,
    "publish_at" TIMESTAMPTZ(3) NOT NULL,
    "overtaken_by" INTEGER,

    CONSTRAINT "audits_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_findings" (
    "audit_id" INTEGER NOT NULL,
    "finding_id" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "severity" TEXT NOT NULL,

    CONSTRAINT "audit_findings_pkey" PRIMARY KEY ("audit_id","finding_id")
);

-- CreateTable
CREATE TABLE "finding_rulings" (
    "id" SERIAL NOT NULL,
    "dossier_id" INTEGER NOT NULL,
    "finding_id" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "reviewer_id" TEXT NOT NULL,
    "reviewer" TEXT NOT NULL,
    "reasons" TEXT NOT NULL,
    "case_id" INTEGER,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "finding_rulings_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "orders" (
    "id" TEXT NOT NULL,
    "source" JSONB NOT NULL,
    "content_hash" TEXT NOT NULL,
    "scope" JSONB NOT NULL,
    "price" DECIMAL(78,0) NOT NULL,
    "base_treasury" TEXT,
    "solana_treasury" TEXT,
    "reference" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "paid_at" TIMESTAMPTZ(3),
    "look_at" TIMESTAMPTZ(3),
    "asked_at" TIMESTAMPTZ(3),
    "is_behind" BOOLEAN NOT NULL DEFAULT false,
    "solana_cursor" JSONB,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "orders_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "payment_authorizations" (
    "payer" TEXT NOT NULL,
    "nonce" TEXT NOT NULL,
    "order_id" TEXT NOT NULL,
    "payload" JSONB NOT NULL,
    "from_block" BIGINT NOT NULL,
    "valid_before" TIMESTAMPTZ(3) NOT NULL,
    "state" TEXT NOT NULL,
    "received_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "payment_authorizations_pkey" PRIMARY KEY ("payer","nonce")
);

-- CreateTable
CREATE TABLE "order_payments" (
    "network" TEXT NOT NULL,
    "transaction" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "order_id" TEXT NOT NULL,
    "payer" TEXT NOT NULL,
    "amount" DECIMAL(78,0) NOT NULL,
    "paid_at" TIMESTAMPTZ(3) NOT NULL,
    "refund_due" DECIMAL(78,0) NOT NULL,
    "refund_cause" TEXT,
    "refund_transaction" TEXT,
    "refunded_at" TIMESTAMPTZ(3),

    CONSTRAINT "order_payments_pkey" PRIMARY KEY ("network","transaction","index")
);

-- CreateIndex
CREATE UNIQUE INDEX "dossiers_key_key" ON "dossiers"("key");

-- CreateIndex
CREATE UNIQUE INDEX "dossiers_endpoint_id_key" ON "dossiers"("endpoint_id");

-- CreateIndex
CREATE UNIQUE INDEX "dossiers_latest_id_key" ON "dossiers"("latest_id");

-- CreateIndex
CREATE INDEX "dossiers_subject_idx" ON "dossiers"("subject");

-- CreateIndex
CREATE INDEX "dossiers_watched_until_idx" ON "dossiers"("watched_until");

-- CreateIndex
CREATE UNIQUE INDEX "audit_jobs_order_id_key" ON "audit_jobs"("order_id");

-- CreateIndex
CREATE INDEX "audit_jobs_state_held_until_idx" ON "audit_jobs"("state", "held_until");

-- CreateIndex
CREATE INDEX "audit_jobs_dossier_id_idx" ON "audit_jobs"("dossier_id");

-- CreateIndex
CREATE INDEX "audits_dossier_id_id_idx" ON "audits"("dossier_id", "id");

-- CreateIndex
CREATE INDEX "audits_content_hash_idx" ON "audits"("content_hash");

-- CreateIndex
CREATE INDEX "audit_findings_severity_idx" ON "audit_findings"("severity");

-- CreateIndex
CREATE INDEX "finding_rulings_dossier_id_finding_id_id_idx" ON "finding_rulings"("dossier_id", "finding_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "orders_reference_key" ON "orders"("reference");

-- CreateIndex
CREATE INDEX "orders_look_at_idx" ON "orders"("look_at");

-- CreateIndex
CREATE INDEX "orders_content_hash_idx" ON "orders"("content_hash");

-- CreateIndex
CREATE INDEX "payment_authorizations_order_id_idx" ON "payment_authorizations"("order_id");

-- CreateIndex
CREATE INDEX "order_payments_order_id_idx" ON "order_payments"("order_id");

-- AddForeignKey
ALTER TABLE "audit_jobs" ADD CONSTRAINT "audit_jobs_dossier_id_fkey" FOREIGN KEY ("dossier_id") REFERENCES "dossiers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_jobs" ADD CONSTRAINT "audit_jobs_order_id_fkey" FOREIGN KEY ("order_id") REFERENCES "orders"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audits" ADD CONSTRAINT "audits_dossier_id_fkey" FOREIGN KEY ("dossier_id") REFERENCES "dossiers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_findings" ADD CONSTRAINT "audit_findings_audit_id_fkey" FOREIGN KEY ("audit_id") REFERENCES "audits"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "finding_rulings" ADD CONSTRAINT "finding_rulings_dossier_id_fkey" FOREIGN KEY ("dossier_id") REFERENCES "dossiers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payment_authorizations" ADD CONSTRAINT "payment_authorizations_order_id_fkey" FOREIGN KEY ("order_id") REFERENCES "orders"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "order_payments" ADD CONSTRAINT "order_payments_order_id_fkey" FOREIGN KEY ("order_id") REFERENCES "orders"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TRIGGER audits_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audits
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER audit_findings_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_findings
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER finding_rulings_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON finding_rulings
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
