"""From a sheet to the ledger: who played, the places, and the official result with its payout."""
