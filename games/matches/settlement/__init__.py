"""From the last hand to the ledger: places, the official result, and the payout."""
