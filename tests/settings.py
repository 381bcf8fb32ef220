import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="kagitoyna-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("KAGITOYNA_")]:
    del os.environ[_name]
os.environ.update(KAGITOYNA_DATA_DIR=_data_dir, KAGITOYNA_PACE="0", DATABASE_URL="", REDIS_URL="")

from kagitoyna.settings import *  # noqa: E402, F403

# A file, so that tests can race threads against each other.
DATABASES["default"]["TEST"] = {"NAME": os.path.join(_data_dir, "test.sqlite3")}  # noqa: F405, PTH118
DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"  # noqa: F405
ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # noqa: F405
STATIC_ROOT.mkdir()  # noqa: F405
