from accounts.models import Notice
from kagitoyna.core import push


def notify(user_id: int, text: str, url: str = "", **params: str | int) -> None:
    """`text` is a `gettext_noop` message with `%(name)s` places, translated when it is read."""
    Notice.objects.create(user_id=user_id, text=text, params=params, url=url)
    push.tell(user_id)
