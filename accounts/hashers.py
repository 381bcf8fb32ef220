from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from kagitoyna.core import precedence

_hashing = ThreadPoolExecutor(thread_name_prefix="hashing", initializer=precedence.step_back)


class BackgroundHasher(PBKDF2PasswordHasher):
    """Django's own hashes, on a thread that lets every move go first.

    Only the hash runs there: a thread of low priority that held the GIL would hold up them all.
    """

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return _hashing.submit(super().encode, password, salt, iterations).result()
