"""Ways of running: servers, workers, their caches and queues, health and backups."""
