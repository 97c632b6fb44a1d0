"""One exchange with an OpenAI-compatible server. No error here quotes the key or the full URL."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import sleep
from typing import Any, NamedTuple

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from barsmith.chat.endpoint import KEY, MODEL, URL, Endpoint
from barsmith.chat.settings import ChatSettings
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import printable

TRIES = 4
CONNECT_TIMEOUT, LONGEST_WAIT = 10, 60  # seconds
LONGEST_QUOTE = 200

Message = dict[str, str]


class Reply(NamedTuple):
    text: str
    is_cut_off: bool


class _PassingError(Exception):
    """A failure that another try may not meet."""

    def __init__(self, problem: str, wait: float = 0) -> None:
        self.problem, self.wait = problem, wait


@dataclass(frozen=True)
class Client:
    endpoint: Endpoint
    settings: ChatSettings

    def complete(self, messages: Sequence[Message], seed: int) -> Reply:
        body = {"model": self.endpoint.model, "messages": messages, "seed": seed}
        body |= self.settings.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)
        for attempt in range(1, TRIES + 1):
            try:
                return self._reply(self._post(body))
            except _PassingError as error:
                problem, wait = error.problem, error.wait
            if wait > LONGEST_WAIT:
                raise self._error(f"{problem}, and asks for a wait of {wait:.0f} s; try again then")
            if attempt < TRIES:
                sleep(max(wait, 2 ** (attempt - 1)))
        raise self._error(f"{problem}, {TRIES} times; check it and {URL}, or try again later")

    def _post(self, body: dict[str, Any]) -> requests.Response:
        timeout = self.settings.timeout
        try:
            return requests.post(
                self.endpoint.url,
                json=body,
                auth=self._with_key if self.endpoint.key else None,  # .netrc overrides a header
                timeout=(CONNECT_TIMEOUT, timeout),
                allow_redirects=False,  # the key and the lyrics go only where the user said
            )
        # These errors quote the URL, so none is kept as a cause.
        except requests.ReadTimeout:
            problem = f"gave no reply in {timeout:g} s; raise models.chat.timeout, or try again"
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise _PassingError("broke off its reply") from None
        except requests.exceptions.SSLError:
            problem = f"gave no secure connection; check its certificate, and https in {URL}"
        except (requests.RequestException, ValueError):
            problem = f"cannot be reached, or stopped answering; start it, or check {URL}"
        raise self._error(problem)

    def _with_key(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.endpoint.key}"
        return request

    def _reply(self, response: requests.Response) -> Reply:
        self._check_status(response)
        try:
            choice = response.json()["choices"][0]
            content = choice["message"].get("content") or ""
            if not isinstance(content, str):
                content = "".join(part["text"] for part in content if part["type"] == "text")
        except (AttributeError, LookupError, TypeError, ValueError):
            raise _PassingError(f"sent no chat completion{self._quote(response)}") from None
        return Reply(
            self.endpoint.without_secrets(content), choice.get("finish_reason") == "length"
        )

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status < 300:
            return
        if status < 400:
            raise self._error(f"redirects (HTTP {status}); set {URL} to its final address")
        if status in (401, 403):  # servers quote a few characters of a refused key
            raise self._error(f"refuses access (HTTP {status}); set {KEY} to a key that it accepts")
        answer = f"HTTP {status}{self._quote(response)}"
        if status == 429:
            raise _PassingError(f"is over its rate limit or quota: {answer}", _wait(response))
        if status == 408 or status >= 500:
            raise _PassingError(f"failed with {answer}", _wait(response))
        raise self._error(f"answered {answer}; check {MODEL} and {URL}")

    def _quote(self, response: requests.Response) -> str:
        """The server's own account of an error, if it has one that gives nothing away."""
        with suppress(LookupError, TypeError, ValueError):
            error = response.json()["error"]
            message = error if isinstance(error, str) else error["message"]
            if isinstance(message, str) and not self.endpoint.is_quoted_in(message):
                return f" ({printable(' '.join(message.split())[:LONGEST_QUOTE])})"
        return ""

    def _error(self, problem: str) -> UserError:
        return UserError(f"the chat server at {self.endpoint.host} {problem}")


def _wait(response: requests.Response) -> float:
    with suppress(InvalidHeader, OverflowError, ValueError):
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return 0
