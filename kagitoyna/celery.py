"""Where `celery --app kagitoyna` looks for the app."""

from kagitoyna.core.celery import app, every, wake

__all__ = ["app", "every", "wake"]
