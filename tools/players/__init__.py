"""Clients that play over real sockets and know only what the server sends them."""
