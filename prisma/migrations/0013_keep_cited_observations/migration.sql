-- Setting null would be a change to a probe, which the database refuses.
ALTER TABLE "probes" DROP CONSTRAINT "probes_observation_hash_fkey";
ALTER TABLE "probes" ADD CONSTRAINT "probes_observation_hash_fkey" FOREIGN KEY ("observation_hash") REFERENCES "observations"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;
