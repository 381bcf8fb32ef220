"""Embedded by default; in production when DATABASE_URL and REDIS_URL are set."""

import os
import ssl
from typing import Any

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from accounts.settings import *  # noqa: F403
from games import catalogue
from kagitoyna.runtime import environment
from kagitoyna.runtime.environment import IN_CHECKOUT, PACKAGE_DIR

DATABASE_URL = environment.url("DATABASE_URL", "postgresql", "postgres")
REDIS_URL = environment.redis_url()
if bool(DATABASE_URL) != bool(REDIS_URL):
    raise ImproperlyConfigured("set both DATABASE_URL and REDIS_URL, or neither")
EMBEDDED = not DATABASE_URL

DATA_DIR = environment.data_dir()
PACE = environment.number("KAGITOYNA_PACE", 1, most=100)
DEBUG = environment.flag("KAGITOYNA_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_DIR, required=not EMBEDDED)
ALLOWED_HOSTS = environment.hosts("KAGITOYNA_HOSTS", "localhost,127.0.0.1,[::1]")
# Where other phones find this machine. `serve --lan` keeps it up to date.
LAN_ADDRESS = ""
PROXIES = environment.networks("KAGITOYNA_PROXIES")
DATABASE_POOL = int(environment.number("KAGITOYNA_DATABASE_POOL", 10, least=2, most=500))
OPERATOR_NAME = environment.line("KAGITOYNA_OPERATOR_NAME")
OPERATOR_CONTACT = environment.line("KAGITOYNA_OPERATOR_CONTACT")

_HSTS = environment.choice("KAGITOYNA_HSTS", "preload", "host", "subdomains", "preload")
if environment.flag("KAGITOYNA_HTTPS", not EMBEDDED):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = _HSTS != "host"
    SECURE_HSTS_PRELOAD = _HSTS == "preload"
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Monitors ask each process directly.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]

if not (IN_CHECKOUT and os.access(PACKAGE_DIR, os.W_OK)):
    # Numba would otherwise keep the compiled bots beside their source.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))

INSTALLED_APPS = [
    "kagitoyna",
    "kagitoyna.maintenance",
    "accounts",
    "games.matches",
    "games.ratings",
    "games.rooms",
    "games.profiles",
    "games.replays",
    "games.daily",
    "games.puzzles",
    "games.scorepads",
    "games.disputes",
    *(f"games.tables.{catalogue.folder_of(game)}" for game in catalogue.NAMES),
    # Before the tournaments: when an account is deleted, its clubs hand their events over first.
    "clubs",
    "tournaments",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "kagitoyna.core.middleware.LanguageMiddleware",
    "kagitoyna.core.bad_input.BadInputMiddleware",
    "kagitoyna.core.presses.PressMiddleware",
    "accounts.newcomers.NewcomerMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "kagitoyna.core.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "kagitoyna.urls"
ASGI_APPLICATION = "kagitoyna.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.faces",
                "kagitoyna.core.icons",
                "kagitoyna.core.once",
                "kagitoyna.core.presses",
                "kagitoyna.core.sharing",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.player_context",
                "kagitoyna.pages.news.news_context",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "kagitoyna.sqlite3",
            "CONN_MAX_AGE": None,
            # Without IMMEDIATE, a reader that goes on to write fails instead of waiting.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
    # All sockets share one channel, which must neither fill up nor expire.
    _ONE_CHANNEL = {"capacity": 100_000, "expiry": 10**9, "group_expiry": 10**9}
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "kagitoyna.runtime.layers.MemoryLayer", "CONFIG": _ONE_CHANNEL}
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
else:
    # Every thread lives long, and keeps its connection.
    DATABASES = {"default": environment.database(DATABASE_URL) | {"CONN_MAX_AGE": None}}
    # PgBouncer may give a cursor's next fetch to another connection.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
        # A frozen process must not hold a table's lock for ever.
        "options": "-c lock_timeout=30s -c idle_in_transaction_session_timeout=60s",
        **DATABASES["default"].get("OPTIONS", {}),
    }
    _REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "kagitoyna.runtime.layers.RedisLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "protocol": 2, **_REDIS_TIMEOUTS}]},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "kagitoyna.runtime.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _REDIS_TIMEOUTS,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    if REDIS_URL.lower().startswith("rediss:"):
        # Celery alone would take any certificate. `ssl_` options in the URL replace this.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        **_REDIS_TIMEOUTS,
        "max_retries": 0,
        "socket_keepalive": True,
        "visibility_timeout": 300,
    }

# HTML that many read is kept in each process, under a key that changes with its content.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "fragments",
}

CELERY_TASK_DEFAULT_QUEUE = "turns"
CELERY_TASK_ROUTES = {
    "games.replays.tasks.work": {"queue": "slow"},
    "games.rooms.tasks.remove_old_rows": {"queue": "slow"},
    "games.profiles.tasks.*": {"queue": "slow"},
    "games.ratings.tasks.*": {"queue": "slow"},
    "games.daily.tasks.*": {"queue": "slow"},
    "games.puzzles.tasks.*": {"queue": "slow"},
    "games.replays.tasks.measure_old_reviews": {"queue": "slow"},
    "games.scorepads.tasks.*": {"queue": "slow"},
    "clubs.tasks.*": {"queue": "slow"},
    "tournaments.tasks.sweep_rulings": {"queue": "slow"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = not EMBEDDED
CELERY_WORKER_TIMER_PRECISION = 0.05
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CONSUMER = "kagitoyna.runtime.workers:PatientConsumer"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
CELERY_BEAT_SCHEDULER = "kagitoyna.runtime.workers:Schedule"
CELERY_DB_REUSE_MAX = 1000

LANGUAGE_CODE = "tr"
LANGUAGES = [("tr", "Türkçe"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "Europe/Istanbul"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "kagitoyna.runtime.storage.HashedStaticFiles"},
}

vars().update(environment.email())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mailbox("KAGITOYNA_FROM_EMAIL", "KagitOyna <kagitoyna@localhost>")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        # The admin shows a replay in a frame. Browsers put this before X-Frame-Options.
        "frame-ancestors": [SELF],
    }
}

_LOG_FORMAT = environment.choice(
    "KAGITOYNA_LOG_FORMAT", "text" if EMBEDDED else "json", "text", "json"
)
_LOG_LEVEL = environment.choice(
    "KAGITOYNA_LOG_LEVEL", "warning", "debug", "info", "warning", "error"
).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "kagitoyna.runtime.logs.JsonFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": _LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": _LOG_LEVEL},
        "kagitoyna.ready": {"level": "INFO"},
    },
}
