ALTER TABLE "dossiers" ADD COLUMN "seen_commit" TEXT;
