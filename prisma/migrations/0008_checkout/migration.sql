ALTER TABLE "orders"
  ADD COLUMN "asked_at" TIMESTAMPTZ(3),
  ADD COLUMN "is_behind" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "solana_cursor" JSONB,
  ADD COLUMN "closed_at" TIMESTAMPTZ(3);
