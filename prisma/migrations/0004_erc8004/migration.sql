-- CreateTable
CREATE TABLE "identities" (
    "network" TEXT NOT NULL,
    "agent_id" INTEGER NOT NULL,
    "owner" TEXT NOT NULL,
    "wallet" TEXT,
    "block" BIGINT NOT NULL,
    "uri_form" TEXT NOT NULL,
    "uri_digest" TEXT NOT NULL,
    "uri" TEXT,
    "file_host" TEXT,
    "file" JSONB,
    "file_problem" TEXT,
    "file_read_at" TIMESTAMPTZ(3),
    "file_tried_at" TIMESTAMPTZ(3),
    "has_all_feedback" BOOLEAN,
    "tally" JSONB,

    CONSTRAINT "identities_pkey" PRIMARY KEY ("network","agent_id")
);

-- CreateTable
CREATE TABLE "identity_claims" (
    "network" TEXT NOT NULL,
    "agent_id" INTEGER NOT NULL,
    "service_id" TEXT NOT NULL,
    "finding" TEXT NOT NULL,
    "checked_at" TIMESTAMPTZ(3),
    "proven_at" TIMESTAMPTZ(3),
    "misses" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "identity_claims_pkey" PRIMARY KEY ("network","agent_id","service_id")
);

-- CreateTable
CREATE TABLE "feedback" (
    "network" TEXT NOT NULL,
    "agent_id" INTEGER NOT NULL,
    "client" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "value" DECIMAL(39,0) NOT NULL,
    "decimals" INTEGER NOT NULL,
    "tag1" TEXT NOT NULL,
    "tag2" TEXT NOT NULL,
    "is_revoked" BOOLEAN NOT NULL,

    CONSTRAINT "feedback_pkey" PRIMARY KEY ("network","agent_id","client","index")
);

-- CreateTable
CREATE TABLE "rater_payments" (
    "network" TEXT NOT NULL,
    "agent_id" INTEGER NOT NULL,
    "client" TEXT NOT NULL,
    "paid_on" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "transaction" TEXT NOT NULL,
    "paid_at" TIMESTAMPTZ(3) NOT NULL,
    "is_independent" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "rater_payments_pkey" PRIMARY KEY ("network","agent_id","client","paid_on","wallet")
);

-- CreateIndex
CREATE INDEX "identities_network_file_host_idx" ON "identities"("network", "file_host");

-- CreateIndex
CREATE INDEX "identity_claims_service_id_idx" ON "identity_claims"("service_id");
