-- AlterTable
ALTER TABLE "listings" ADD COLUMN     "repository" TEXT;

-- CreateTable
CREATE TABLE "allowances" (
    "key" TEXT NOT NULL,
    "used" INTEGER NOT NULL,
    "resets_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "allowances_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL,
    "key_digest" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "account_wallets" (
    "network" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "added_at" TIMESTAMPTZ(3) NOT NULL,
    "message" TEXT,
    "signature" TEXT,
    "checked_at" TIMESTAMPTZ(3),

    CONSTRAINT "account_wallets_pkey" PRIMARY KEY ("network","address")
);

-- CreateTable
CREATE TABLE "challenges" (
    "nonce" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "network" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "service_id" TEXT,
    "account_id" TEXT,
    "message" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "challenges_pkey" PRIMARY KEY ("nonce")
);

-- CreateTable
CREATE TABLE "sessions" (
    "token_digest" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("token_digest")
);

-- CreateTable
CREATE TABLE "proofs" (
    "id" SERIAL NOT NULL,
    "account_id" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "holds" TEXT NOT NULL,
    "network" TEXT NOT NULL DEFAULT '',
    "state" TEXT NOT NULL,
    "token" TEXT,
    "message" TEXT,
    "signature" TEXT,
    "method" TEXT,
    "source" TEXT,
    "finding" TEXT NOT NULL DEFAULT '',
    "misses" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "verified_at" TIMESTAMPTZ(3),
    "checked_at" TIMESTAMPTZ(3),
    "checked_in" INTEGER NOT NULL DEFAULT 0,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "proofs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "profiles" (
    "id" SERIAL NOT NULL,
    "service_id" TEXT NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "fields" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "profiles_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "retirements" (
    "id" SERIAL NOT NULL,
    "endpoint_id" INTEGER NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "note" TEXT NOT NULL,
    "retired_at" TIMESTAMPTZ(3) NOT NULL,
    "restored_at" TIMESTAMPTZ(3),
    "is_in_force" BOOLEAN,

    CONSTRAINT "retirements_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "test_wallets" (
    "service_id" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "declared_at" TIMESTAMPTZ(3) NOT NULL,
    "removed_at" TIMESTAMPTZ(3),

    CONSTRAINT "test_wallets_pkey" PRIMARY KEY ("service_id","address")
);

-- CreateTable
CREATE TABLE "retests" (
    "id" SERIAL NOT NULL,
    "service_id" TEXT NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "results" JSONB,

    CONSTRAINT "retests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "owner_keys" (
    "service_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "added_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "owner_keys_pkey" PRIMARY KEY ("service_id","key")
);

-- CreateTable
CREATE TABLE "reviewers" (
    "account_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "listed_at" TIMESTAMPTZ(3) NOT NULL,
    "removed_at" TIMESTAMPTZ(3),

    CONSTRAINT "reviewers_pkey" PRIMARY KEY ("account_id")
);

-- CreateTable
CREATE TABLE "cases" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "proof_id" INTEGER,
    "exhibit" JSONB NOT NULL,
    "remedy" JSONB NOT NULL,
    "state" TEXT NOT NULL,
    "is_waiting" BOOLEAN,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "cases_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "case_events" (
    "id" SERIAL NOT NULL,
    "case_id" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "account_id" TEXT,
    "party" JSONB NOT NULL,
    "text" TEXT NOT NULL,
    "detail" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "case_events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "corrections" (
    "id" SERIAL NOT NULL,
    "case_id" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "remedy" JSONB NOT NULL,
    "is_reversal" BOOLEAN NOT NULL,
    "summary" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "corrections_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "replies" (
    "id" SERIAL NOT NULL,
    "subject" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,

    CONSTRAINT "replies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reply_versions" (
    "reply_id" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "proof_id" INTEGER NOT NULL,
    "party" JSONB NOT NULL,
    "answers" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reply_versions_pkey" PRIMARY KEY ("reply_id","version")
);

-- CreateTable
CREATE TABLE "reviews" (
    "id" SERIAL NOT NULL,
    "service_id" TEXT NOT NULL,
    "network" TEXT NOT NULL,
    "payer" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,

    CONSTRAINT "reviews_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "review_versions" (
    "review_id" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "stars" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "payment" JSONB NOT NULL,
    "message" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "review_versions_pkey" PRIMARY KEY ("review_id","version")
);

-- CreateTable
CREATE TABLE "notices" (
    "item" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reviewer_id" TEXT NOT NULL,
    "reviewer" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notices_pkey" PRIMARY KEY ("item")
);

-- CreateIndex
CREATE UNIQUE INDEX "accounts_key_digest_key" ON "accounts"("key_digest");

-- CreateIndex
CREATE INDEX "account_wallets_account_id_idx" ON "account_wallets"("account_id");

-- CreateIndex
CREATE INDEX "sessions_account_id_idx" ON "sessions"("account_id");

-- CreateIndex
CREATE INDEX "proofs_subject_idx" ON "proofs"("subject");

-- CreateIndex
CREATE UNIQUE INDEX "proofs_account_id_subject_kind_network_holds_key" ON "proofs"("account_id", "subject", "kind", "network", "holds");

-- CreateIndex
CREATE INDEX "profiles_service_id_id_idx" ON "profiles"("service_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "retirements_endpoint_id_is_in_force_key" ON "retirements"("endpoint_id", "is_in_force");

-- CreateIndex
CREATE INDEX "retests_service_id_id_idx" ON "retests"("service_id", "id");

-- CreateIndex
CREATE INDEX "cases_is_waiting_due_at_idx" ON "cases"("is_waiting", "due_at");

-- CreateIndex
CREATE INDEX "cases_account_id_idx" ON "cases"("account_id");

-- CreateIndex
CREATE UNIQUE INDEX "cases_subject_target_is_waiting_key" ON "cases"("subject", "target", "is_waiting");

-- CreateIndex
CREATE INDEX "case_events_case_id_id_idx" ON "case_events"("case_id", "id");

-- CreateIndex
CREATE INDEX "corrections_subject_idx" ON "corrections"("subject");

-- CreateIndex
CREATE UNIQUE INDEX "corrections_case_id_is_reversal_key" ON "corrections"("case_id", "is_reversal");

-- CreateIndex
CREATE INDEX "replies_subject_target_account_id_idx" ON "replies"("subject", "target", "account_id");

-- CreateIndex
CREATE UNIQUE INDEX "reviews_service_id_network_payer_key" ON "reviews"("service_id", "network", "payer");

-- CreateIndex
CREATE INDEX "notices_subject_idx" ON "notices"("subject");

-- AddForeignKey
ALTER TABLE "account_wallets" ADD CONSTRAINT "account_wallets_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "accounts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "proofs" ADD CONSTRAINT "proofs_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "profiles" ADD CONSTRAINT "profiles_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "retirements" ADD CONSTRAINT "retirements_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "retirements" ADD CONSTRAINT "retirements_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "test_wallets" ADD CONSTRAINT "test_wallets_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "retests" ADD CONSTRAINT "retests_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "owner_keys" ADD CONSTRAINT "owner_keys_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reviewers" ADD CONSTRAINT "reviewers_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "cases" ADD CONSTRAINT "cases_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "case_events" ADD CONSTRAINT "case_events_case_id_fkey" FOREIGN KEY ("case_id") REFERENCES "cases"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "corrections" ADD CONSTRAINT "corrections_case_id_fkey" FOREIGN KEY ("case_id") REFERENCES "cases"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reply_versions" ADD CONSTRAINT "reply_versions_reply_id_fkey" FOREIGN KEY ("reply_id") REFERENCES "replies"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reply_versions" ADD CONSTRAINT "reply_versions_proof_id_fkey" FOREIGN KEY ("proof_id") REFERENCES "proofs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "review_versions" ADD CONSTRAINT "review_versions_review_id_fkey" FOREIGN KEY ("review_id") REFERENCES "reviews"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TRIGGER case_events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON case_events
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER corrections_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON corrections
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER reply_versions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON reply_versions
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER review_versions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON review_versions
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER notices_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON notices
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
