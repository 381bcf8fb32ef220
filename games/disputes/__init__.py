"""Reports, cases and rulings, and the admin pages that settle them."""
