-- CreateTable
CREATE TABLE "instance" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "mode" TEXT NOT NULL,
    "grouping_version" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" SERIAL NOT NULL,
    "as_of" TIMESTAMPTZ(3) NOT NULL,
    "backdated" BOOLEAN NOT NULL,
    "is_open" BOOLEAN,
    "driver" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "heartbeat_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "shard_count" INTEGER,
    "rate_cursor" TEXT NOT NULL DEFAULT '',
    "published_at" TIMESTAMPTZ(3),
    "summary" JSONB,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sweeps" (
    "run_id" INTEGER NOT NULL,
    "feed" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "is_full" BOOLEAN NOT NULL,
    "cursor" JSONB NOT NULL,
    "pages" INTEGER NOT NULL DEFAULT 0,
    "delisted" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,

    CONSTRAINT "sweeps_pkey" PRIMARY KEY ("run_id","feed")
);

-- CreateTable
CREATE TABLE "listings" (
    "id" SERIAL NOT NULL,
    "source" TEXT NOT NULL,
    "feed" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "skip_reason" TEXT,
    "warnings" TEXT[],
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "missed_sweeps" INTEGER NOT NULL DEFAULT 0,
    "delisted_at" TIMESTAMPTZ(3),

    CONSTRAINT "listings_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "listed_endpoints" (
    "listing_id" INTEGER NOT NULL,
    "endpoint_id" INTEGER NOT NULL,
    "verified" BOOLEAN NOT NULL,
    "terms" JSONB,

    CONSTRAINT "listed_endpoints_pkey" PRIMARY KEY ("listing_id","endpoint_id")
);

-- CreateTable
CREATE TABLE "endpoints" (
    "id" SERIAL NOT NULL,
    "protocol" TEXT NOT NULL,
    "href" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "service_id" TEXT NOT NULL,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "endpoints_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "service_aliases" (
    "id" TEXT NOT NULL,
    "service_id" TEXT NOT NULL,

    CONSTRAINT "service_aliases_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "submission_attempts" (
    "id" SERIAL NOT NULL,
    "sender" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "submission_attempts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "shards" (
    "run_id" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "hosts" TEXT[],
    "is_done" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "shards_pkey" PRIMARY KEY ("run_id","index")
);

-- CreateTable
CREATE TABLE "probes" (
    "endpoint_id" INTEGER NOT NULL,
    "run_id" INTEGER NOT NULL,
    "verdict" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "status" INTEGER,
    "latency_ms" INTEGER,
    "excerpt" TEXT NOT NULL,
    "curl" TEXT NOT NULL,
    "warnings" TEXT[],
    "observation_hash" TEXT,
    "probed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "probes_pkey" PRIMARY KEY ("endpoint_id","run_id")
);

-- CreateTable
CREATE TABLE "observations" (
    "hash" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "observations_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "service_ratings" (
    "run_id" INTEGER NOT NULL,
    "service_id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "is_listed" BOOLEAN NOT NULL,
    "rank" INTEGER,
    "tier" TEXT NOT NULL,
    "tier_reason" TEXT NOT NULL,
    "score" DOUBLE PRECISION,
    "coverage" DOUBLE PRECISION NOT NULL,
    "confirmed" INTEGER NOT NULL,
    "counted" INTEGER NOT NULL,
    "lower_bound" DOUBLE PRECISION,
    "latency_ms" INTEGER,
    "latency_samples" INTEGER NOT NULL,
    "lowest_price" DECIMAL(78,0),
    "price_is_ceiling" BOOLEAN NOT NULL,
    "category" TEXT,
    "category_keywords" TEXT[],
    "protocols" TEXT[],
    "endpoint_count" INTEGER NOT NULL,
    "working_count" INTEGER NOT NULL,
    "strip" TEXT NOT NULL,
    "search_text" TEXT NOT NULL,
    "sort_name" TEXT NOT NULL,
    "nights" JSONB NOT NULL,
    "evidence" JSONB NOT NULL,
    "rating" JSONB NOT NULL,

    CONSTRAINT "service_ratings_pkey" PRIMARY KEY ("run_id","service_id")
);

-- CreateTable
CREATE TABLE "endpoint_ratings" (
    "run_id" INTEGER NOT NULL,
    "endpoint_id" INTEGER NOT NULL,
    "service_id" TEXT NOT NULL,
    "is_listed" BOOLEAN NOT NULL,
    "reason" TEXT,
    "confirmed" INTEGER NOT NULL,
    "counted" INTEGER NOT NULL,
    "outcomes" TEXT NOT NULL,
    "category" TEXT,
    "is_inherited" BOOLEAN NOT NULL,
    "observation_hash" TEXT,
    "observed_at" TIMESTAMPTZ(3),

    CONSTRAINT "endpoint_ratings_pkey" PRIMARY KEY ("run_id","endpoint_id")
);

-- CreateTable
CREATE TABLE "snapshot_pieces" (
    "run_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "snapshot_pieces_pkey" PRIMARY KEY ("run_id","position")
);

-- CreateIndex
CREATE UNIQUE INDEX "runs_as_of_key" ON "runs"("as_of");

-- CreateIndex
CREATE UNIQUE INDEX "runs_is_open_key" ON "runs"("is_open");

-- CreateIndex
CREATE INDEX "listings_skip_reason_idx" ON "listings"("skip_reason");

-- CreateIndex
CREATE UNIQUE INDEX "listings_feed_key_key" ON "listings"("feed", "key");

-- CreateIndex
CREATE INDEX "listed_endpoints_endpoint_id_idx" ON "listed_endpoints"("endpoint_id");

-- CreateIndex
CREATE INDEX "endpoints_host_idx" ON "endpoints"("host");

-- CreateIndex
CREATE INDEX "endpoints_service_id_idx" ON "endpoints"("service_id");

-- CreateIndex
CREATE UNIQUE INDEX "endpoints_protocol_href_key" ON "endpoints"("protocol", "href");

-- CreateIndex
CREATE INDEX "submission_attempts_at_idx" ON "submission_attempts"("at");

-- CreateIndex
CREATE INDEX "service_ratings_run_id_rank_service_id_idx" ON "service_ratings"("run_id", "rank", "service_id");

-- CreateIndex
CREATE INDEX "endpoint_ratings_run_id_service_id_idx" ON "endpoint_ratings"("run_id", "service_id");

-- AddForeignKey
ALTER TABLE "sweeps" ADD CONSTRAINT "sweeps_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "listed_endpoints" ADD CONSTRAINT "listed_endpoints_listing_id_fkey" FOREIGN KEY ("listing_id") REFERENCES "listings"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "listed_endpoints" ADD CONSTRAINT "listed_endpoints_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "shards" ADD CONSTRAINT "shards_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "probes" ADD CONSTRAINT "probes_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "probes" ADD CONSTRAINT "probes_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "probes" ADD CONSTRAINT "probes_observation_hash_fkey" FOREIGN KEY ("observation_hash") REFERENCES "observations"("hash") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "endpoint_ratings" ADD CONSTRAINT "endpoint_ratings_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "endpoint_ratings" ADD CONSTRAINT "endpoint_ratings_observation_hash_fkey" FOREIGN KEY ("observation_hash") REFERENCES "observations"("hash") ON DELETE SET NULL ON UPDATE CASCADE;
