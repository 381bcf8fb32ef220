-- The site's timeouts, which do not get through PgBouncer. With them, a frozen process cannot
-- hold a table's lock for ever.
ALTER ROLE kagitoyna SET lock_timeout = '30s';
ALTER ROLE kagitoyna SET idle_in_transaction_session_timeout = '60s';
