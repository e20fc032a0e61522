-- AlterTable
ALTER TABLE "instance" ADD COLUMN     "ledger_salt" TEXT NOT NULL DEFAULT ((gen_random_uuid())::text || (gen_random_uuid())::text);

-- CreateTable
CREATE TABLE "ledger" (
    "seq" BIGINT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "capability" TEXT,
    "detail" JSONB NOT NULL,
    "prev_hash" TEXT NOT NULL,
    "entry_hash" TEXT NOT NULL,
    "once" TEXT NOT NULL,
    "event" TEXT,
    "party" TEXT,
    "ended_at" TIMESTAMPTZ(3),
    "is_scored" BOOLEAN NOT NULL,

    CONSTRAINT "ledger_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "subjects" (
    "id" TEXT NOT NULL,
    "anchor" TEXT NOT NULL,
    "known_since" TIMESTAMPTZ(3),
    "has_evidence" BOOLEAN NOT NULL,

    CONSTRAINT "subjects_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ledger_texts" (
    "digest" TEXT NOT NULL,
    "text" TEXT,

    CONSTRAINT "ledger_texts_pkey" PRIMARY KEY ("digest")
);

-- CreateTable
CREATE TABLE "ledger_heads" (
    "run_id" INTEGER NOT NULL,
    "seq" BIGINT NOT NULL,
    "envelope" JSONB NOT NULL,

    CONSTRAINT "ledger_heads_pkey" PRIMARY KEY ("run_id")
);

-- CreateTable
CREATE TABLE "signed_submissions" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "signer" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "text" TEXT,
    "signature" TEXT NOT NULL,
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "first_seq" BIGINT NOT NULL,
    "last_seq" BIGINT NOT NULL,
    "duplicates" INTEGER NOT NULL,

    CONSTRAINT "signed_submissions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "bureau_keys" (
    "kid" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "added_at" TIMESTAMPTZ(3) NOT NULL,
    "retired_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "bureau_keys_pkey" PRIMARY KEY ("kid")
);

-- CreateTable
CREATE TABLE "reporters" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "listed_at" TIMESTAMPTZ(3) NOT NULL,
    "removed_at" TIMESTAMPTZ(3),

    CONSTRAINT "reporters_pkey" PRIMARY KEY ("id","key")
);

-- CreateTable
CREATE TABLE "payer_standings" (
    "run_id" INTEGER NOT NULL,
    "network" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "payer" TEXT NOT NULL,
    "volume" DECIMAL(78,0) NOT NULL,
    "independent_volume" DECIMAL(78,0) NOT NULL,
    "rule" TEXT,
    "standing" DOUBLE PRECISION NOT NULL,
    "cluster" TEXT NOT NULL,

    CONSTRAINT "payer_standings_pkey" PRIMARY KEY ("run_id","network","payer","wallet")
);

-- CreateTable
CREATE TABLE "capability_ranks" (
    "run_id" INTEGER NOT NULL,
    "capability" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "lcb" DOUBLE PRECISION,
    "standing" JSONB NOT NULL,

    CONSTRAINT "capability_ranks_pkey" PRIMARY KEY ("run_id","capability","subject")
);

-- CreateIndex
CREATE UNIQUE INDEX "ledger_once_key" ON "ledger"("once");

-- CreateIndex
CREATE INDEX "ledger_events_idx" ON "ledger"("subject", "seq", "at", "event");

-- CreateIndex
CREATE INDEX "subjects_anchor_idx" ON "subjects"("anchor");

-- CreateIndex
CREATE INDEX "signed_submissions_signer_first_seq_idx" ON "signed_submissions"("signer", "first_seq");

-- CreateIndex
CREATE INDEX "signed_submissions_first_seq_idx" ON "signed_submissions"("first_seq");

-- CreateIndex
CREATE INDEX "capability_ranks_run_id_subject_idx" ON "capability_ranks"("run_id", "subject");

-- Facts are nearly all of the ledger, and nightly ones have no party. These indexes leave them out.
CREATE INDEX ledger_acts_idx ON ledger (subject, action, seq) WHERE action <> 'fact';
CREATE INDEX ledger_enrolled_idx ON ledger (subject) WHERE action = 'enrolled';
CREATE INDEX ledger_party_idx ON ledger (party, action, ended_at) INCLUDE (seq, at) WHERE party IS NOT NULL;
CREATE INDEX ledger_scored_idx ON ledger (subject, party, ended_at) WHERE is_scored;
CREATE INDEX ledger_engagements_idx ON ledger (subject, party, ended_at) WHERE detail ->> 'source' = 'engagement';

-- A payer's payments are found by their sender, except for the few that a router passed on.
CREATE INDEX transfers_routed_idx ON transfers (network, payer) WHERE payer <> sender;

-- An index can answer alone only for pages that have been vacuumed. By default that waits for a fifth more rows.
ALTER TABLE ledger SET (autovacuum_vacuum_insert_scale_factor = 0, autovacuum_vacuum_insert_threshold = 10000);

CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER ledger_heads_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_heads
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- With the primary key, this leaves one possible chain: each entry must follow the one numbered before it.
CREATE FUNCTION refuse_fork() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  first_seq bigint := (SELECT min(seq) FROM added);
  last_hash text := 'genesis';
BEGIN
  IF first_seq <> 1 THEN
    -- Planned each time, since a plan kept from when the table was small would scan it.
    EXECUTE 'SELECT entry_hash FROM ledger WHERE seq = $1' INTO last_hash USING first_seq - 1;
  END IF;
  IF EXISTS (
    SELECT FROM (
      SELECT seq, prev_hash, lag(seq, 1, first_seq - 1) OVER chain AS seq_before,
        lag(entry_hash, 1, last_hash) OVER chain AS hash_before
      FROM added WINDOW chain AS (ORDER BY seq)) AS links
    WHERE seq <> seq_before + 1 OR prev_hash IS DISTINCT FROM hash_before
  ) THEN
    RAISE EXCEPTION 'a ledger entry must follow the one before it';
  END IF;
  RETURN NULL;
END
$$;

CREATE TRIGGER ledger_no_fork AFTER INSERT ON ledger REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_fork();
