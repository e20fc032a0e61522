-- DropForeignKey
ALTER TABLE "endpoint_ratings" DROP CONSTRAINT "endpoint_ratings_observation_hash_fkey";

-- AlterTable
ALTER TABLE "instance" ADD COLUMN     "keeps_all_probes" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "sweeps" ADD COLUMN     "spent_ms" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "pruned_probes" (
    "endpoint_id" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "last_run_id" INTEGER NOT NULL,

    CONSTRAINT "pruned_probes_pkey" PRIMARY KEY ("endpoint_id")
);

-- CreateTable
CREATE TABLE "expired_transfers" (
    "network" TEXT NOT NULL,
    "transaction" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "sender" TEXT NOT NULL,
    "recipient" TEXT NOT NULL,
    "amount" DECIMAL(78,0) NOT NULL,
    "evidence" TEXT,
    "payer" TEXT,
    "facilitator" TEXT,

    CONSTRAINT "expired_transfers_pkey" PRIMARY KEY ("network","transaction","index")
);

-- CreateTable
CREATE TABLE "run_stages" (
    "run_id" INTEGER NOT NULL,
    "stage" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "active_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),
    "worked_ms" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 1,
    "step" TEXT,
    "progress" TEXT,
    "remaining" INTEGER,
    "is_failing" BOOLEAN NOT NULL DEFAULT false,
    "problem" TEXT,

    CONSTRAINT "run_stages_pkey" PRIMARY KEY ("run_id","stage")
);

-- CreateTable
CREATE TABLE "failures" (
    "kind" TEXT NOT NULL,
    "run_id" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "problem" TEXT NOT NULL,
    "count" INTEGER NOT NULL DEFAULT 1,
    "first_at" TIMESTAMPTZ(3) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "failures_pkey" PRIMARY KEY ("run_id","kind","subject")
);

-- CreateIndex
CREATE INDEX "expired_transfers_at_idx" ON "expired_transfers"("at");

-- CreateIndex
CREATE INDEX "failures_last_at_idx" ON "failures"("last_at");

-- CreateIndex
CREATE INDEX "probes_outcomes_idx" ON "probes"("endpoint_id", "run_id", "reason", "latency_ms");

-- CreateIndex
CREATE INDEX "transfers_network_at_idx" ON "transfers"("network", "at");

UPDATE instance SET keeps_all_probes = EXISTS (SELECT FROM runs);

-- Without this, the foreign key would read every probe for each observation that is deleted.
CREATE INDEX probes_observation_idx ON probes (observation_hash) WHERE observation_hash IS NOT NULL;

-- Only a transaction that says that it is pruning may delete.
DROP TRIGGER probes_append_only ON probes;
DROP TRIGGER observations_append_only ON observations;
CREATE TRIGGER probes_append_only BEFORE UPDATE OR TRUNCATE ON probes
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER observations_append_only BEFORE UPDATE OR TRUNCATE ON observations
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER probes_only_pruned BEFORE DELETE ON probes
  FOR EACH STATEMENT WHEN (current_setting('assay.pruning', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER observations_only_pruned BEFORE DELETE ON observations
  FOR EACH STATEMENT WHEN (current_setting('assay.pruning', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION refuse_change();

CREATE FUNCTION refuse_recent_probes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM deleted JOIN runs ON runs.id = run_id
    WHERE as_of >= coalesce(
      (SELECT max(as_of) FROM runs WHERE published_at IS NOT NULL) - interval '2160 hours', '-infinity')
  ) THEN
    RAISE EXCEPTION 'probes is append-only within 90 days of the last published run';
  END IF;
  RETURN NULL;
END
$$;
CREATE TRIGGER probes_recent_stay AFTER DELETE ON probes REFERENCING OLD TABLE AS deleted
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_recent_probes();

-- A check finds the routes whose path, up to any placeholder, begins a URL's. An A2A card may name any path.
CREATE INDEX endpoints_stem_idx ON endpoints (service_id, (CASE WHEN protocol = 'a2a' THEN '' ELSE left(rtrim(split_part(split_part(split_part(split_part(split_part(substr(href, strpos(substr(href, 9), '/') + 8), '#', 1), '?', 1), '/:', 1), '/[', 1), '%7', 1), '/'), 64) END));

-- A night writes a gigabyte of these. Where the server has LZ4, that takes a fraction of the time.
DO $$
BEGIN
  ALTER TABLE service_ratings ALTER nights SET COMPRESSION lz4, ALTER evidence SET COMPRESSION lz4,
    ALTER rating SET COMPRESSION lz4, ALTER search_text SET COMPRESSION lz4;
  ALTER TABLE snapshot_pieces ALTER text SET COMPRESSION lz4;
  ALTER TABLE wallet_ratings ALTER report SET COMPRESSION lz4;
  ALTER TABLE service_demand ALTER demand SET COMPRESSION lz4;
  ALTER TABLE search_documents ALTER passages SET COMPRESSION lz4;
  ALTER TABLE observations ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END
$$;
ALTER TABLE snapshot_part_pieces ALTER gzipped SET STORAGE EXTERNAL;

-- Rating reads probes from their index alone, which it can do only for rows that a vacuum has seen.
ALTER TABLE probes SET (autovacuum_vacuum_insert_scale_factor = 0, autovacuum_vacuum_insert_threshold = 100000);
