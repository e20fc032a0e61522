-- AlterTable
ALTER TABLE "instance" ADD COLUMN     "quotes_run_id" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "quotes" (
    "endpoint_id" INTEGER NOT NULL,
    "network" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "scheme" TEXT NOT NULL,
    "amount" DECIMAL(78,0) NOT NULL,
    "first_at" TIMESTAMPTZ(3) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "quotes_pkey" PRIMARY KEY ("endpoint_id","network","wallet","scheme","amount")
);

-- CreateTable
CREATE TABLE "scans" (
    "run_id" INTEGER NOT NULL,
    "network" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "tip" JSONB,
    "state" JSONB,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "totals" JSONB,

    CONSTRAINT "scans_pkey" PRIMARY KEY ("run_id","network")
);

-- CreateTable
CREATE TABLE "watches" (
    "network" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "direction" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "depth" INTEGER NOT NULL,
    "spans" JSONB NOT NULL DEFAULT '[]',
    "cursor" JSONB,
    "wanted_in" INTEGER NOT NULL,
    "read_in" INTEGER NOT NULL DEFAULT 0,
    "is_busy" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "watches_pkey" PRIMARY KEY ("network","address","direction")
);

-- CreateTable
CREATE TABLE "transfers" (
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

    CONSTRAINT "transfers_pkey" PRIMARY KEY ("network","transaction","index")
);

-- CreateTable
CREATE TABLE "payers" (
    "network" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "first_paid_at" TIMESTAMPTZ(3) NOT NULL,
    "last_paid_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "payers_pkey" PRIMARY KEY ("network","address")
);

-- CreateTable
CREATE TABLE "facilitator_signers" (
    "address" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "facilitator_signers_pkey" PRIMARY KEY ("address")
);

-- CreateTable
CREATE TABLE "wallet_ratings" (
    "run_id" INTEGER NOT NULL,
    "network" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "independent_payers" INTEGER NOT NULL,
    "volume" DECIMAL(78,0) NOT NULL,
    "report" JSONB NOT NULL,

    CONSTRAINT "wallet_ratings_pkey" PRIMARY KEY ("run_id","network","address")
);

-- CreateTable
CREATE TABLE "payer_ratings" (
    "run_id" INTEGER NOT NULL,
    "network" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "payer" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "volume" DECIMAL(78,0) NOT NULL,
    "independent_count" INTEGER NOT NULL,
    "independent_volume" DECIMAL(78,0) NOT NULL,
    "standing" DOUBLE PRECISION NOT NULL,
    "exclusions" JSONB NOT NULL,

    CONSTRAINT "payer_ratings_pkey" PRIMARY KEY ("run_id","network","wallet","payer")
);

-- CreateTable
CREATE TABLE "service_demand" (
    "run_id" INTEGER NOT NULL,
    "service_id" TEXT NOT NULL,
    "network" TEXT NOT NULL,
    "demand" JSONB NOT NULL,

    CONSTRAINT "service_demand_pkey" PRIMARY KEY ("run_id","service_id","network")
);

-- CreateIndex
CREATE INDEX "quotes_network_wallet_idx" ON "quotes"("network", "wallet");

-- CreateIndex
CREATE INDEX "transfers_network_recipient_at_idx" ON "transfers"("network", "recipient", "at");

-- CreateIndex
CREATE INDEX "transfers_network_sender_idx" ON "transfers"("network", "sender");

-- CreateIndex
CREATE INDEX "payer_ratings_run_id_network_payer_idx" ON "payer_ratings"("run_id", "network", "payer");

-- AddForeignKey
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scans" ADD CONSTRAINT "scans_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
