-- Each web process searches and sorts in memory, so nothing reads these.
DROP INDEX "search_documents_words_idx";
DROP INDEX "search_documents_gist_idx";
DROP INDEX "service_ratings_run_id_agent_place_service_id_idx";
