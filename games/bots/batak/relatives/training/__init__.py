"""Learns the weights of `search/policy.py`. The site never imports it."""
