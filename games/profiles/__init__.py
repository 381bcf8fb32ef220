"""What people's matches add up to: profiles, history and leaderboards."""
