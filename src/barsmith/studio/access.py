"""Who the server answers: the holder of its launch token, and the browsers that have shown one."""

import secrets
from hashlib import sha256

from platformdirs import user_state_path


class Access:
    """A browser that shows the token names a key of its own, with which it outlasts a restart.

    Only a key's hash is stored, as the name of an empty file.
    """

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self._browsers = user_state_path("barsmith") / "browsers"

    def allows(self, secret: str) -> bool:
        hashed = _hash(secret)
        return hashed == _hash(self.token) or (self._browsers / hashed).exists()

    def admit(self, key: str) -> None:
        self._browsers.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._browsers / _hash(key)).touch()


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
