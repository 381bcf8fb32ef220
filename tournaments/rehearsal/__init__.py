"""`manage.py rehearse`. Django is set up only once the throw-away database is chosen."""
