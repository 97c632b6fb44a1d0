"""Where the chat server is, and what must never be shown of its address and key."""

import os
from dataclasses import dataclass
from typing import Self
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from barsmith.utils.errors import UserError

URL, MODEL, KEY = "BARSMITH_CHAT_URL", "BARSMITH_CHAT_MODEL", "BARSMITH_CHAT_KEY"
_EXAMPLE = "http://localhost:11434/v1"
_ROUTE = "/chat/completions"
_LONGEST_PATH_WORD = 15  # a longer part of a path may be a key
_TELLING = 8  # characters of a secret


@dataclass(frozen=True, repr=False)
class Endpoint:
    address: SplitResult
    model: str
    key: str

    @classmethod
    def from_environment(cls) -> Self:
        url, model, key = (os.environ.get(name, "").strip() for name in (URL, MODEL, KEY))
        if not (url and model):
            raise UserError(
                f"--model chat needs a server: set {URL}, such as {_EXAMPLE}, and {MODEL}"
            )
        if not (key.isascii() and key.isprintable()):
            raise UserError(f"{KEY} holds a character that no key has; set it again")
        return cls(_address(url), model, key)

    @property
    def url(self) -> str:
        path = self.address.path.rstrip("/")
        if not path.endswith(_ROUTE):
            path = f"{path or '/v1'}{_ROUTE}"
        return self.address._replace(path=path).geturl()

    @property
    def host(self) -> str:
        """All that a message may show of the address."""
        return self.address.netloc.rpartition("@")[2]

    def is_quoted_in(self, text: str) -> bool:
        """Whether the text holds a secret, or a telling part of one. A short one counts whole."""
        return any(
            secret[at : at + _TELLING] in text
            for secret in self._secrets()
            for at in range(max(1, len(secret) - _TELLING + 1))
        )

    def without_secrets(self, text: str) -> str:
        """For lyrics, which may well hold a stand-in key such as "none"."""
        for secret in self._secrets():
            text = text.replace(secret, "") if len(secret) >= _TELLING else text
        return text

    def _secrets(self) -> list[str]:
        address = self.address
        in_address = [address.username or "", address.password or "", address.query]
        in_address += [part for part in address.path.split("/") if len(part) > _LONGEST_PATH_WORD]
        in_address += [value for _, value in parse_qsl(address.query)]
        return [*filter(None, [self.key, *in_address, *map(unquote, in_address)])]


def _address(url: str) -> SplitResult:
    try:
        address = urlsplit(url)
        if address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return address
    except ValueError:
        pass  # its message would quote the address
    raise UserError(f"{URL} is no web address; set it to one such as {_EXAMPLE}")
