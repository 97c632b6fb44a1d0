"""How a verse is put to each kind of language model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from jinja2 import TemplateError

from barsmith.generation.request import Request
from barsmith.lm.network.loading import LanguageModel
from barsmith.text.words import words
from barsmith.writer.corpus.format import spelt, spoken_words, topic_text
from barsmith.writer.rules.examples import examples_for
from barsmith.writer.rules.instructions import PERSONA, instruction

VERSE_TOKENS = 400  # of the verse so far
LINE_ROOM = 300  # tokens that the context leaves for two new lines
TUNED_TOKENS = 230  # with a line to follow, the length of a training block
_SLOT = re.compile("\x00(\\d+)\x00")


class PromptFormat(Protocol):
    @property
    def is_bare(self) -> bool:
        """Whether its lines are words alone, each after a space."""

    def spell(self, text: str) -> str: ...

    def context(self, before: Sequence[str], request: Request, subject: str) -> list[int]:
        """All that the model reads before the next line. `subject` is the user's own text."""

    def preamble(self, request: Request, subject: str) -> list[int]:
        """How that context begins, as far as it holds no text of the user's or the corpus's."""


@dataclass(frozen=True)
class FewShotFormat:
    """An instruction and example verses: as a chat, for a model that has learnt one."""

    model: LanguageModel
    is_bare = False

    def spell(self, text: str) -> str:
        return text.strip()

    def context(self, before: Sequence[str], request: Request, subject: str) -> list[int]:
        limit = getattr(self.model.network.config, "max_position_embeddings", 2048) - LINE_ROOM
        turns = [*self._examples(request, subject), instruction(request, _first_line(subject))]
        verse = _last_lines(self.model, [f"{self.spell(line)}\n" for line in before], VERSE_TOKENS)
        while len(tokens := self._opening(turns)) + VERSE_TOKENS // 2 > limit and turns[1:]:
            del turns[:2]
        return (tokens + verse)[-limit:]

    def preamble(self, request: Request, subject: str) -> list[int]:
        return [] if request.style else self._opening([*self._examples(request, subject), ""])

    def _examples(self, request: Request, subject: str) -> list[str]:
        """Instructions of the same kind as the request's, each followed by its verse."""
        turns = []
        for example in examples_for(request.style):
            brief = example.brief if request.full_brief else ""
            alike = Request(
                len(example.lines), brief=brief, style=None if example.brief else request.style
            )
            ask = instruction(alike, example.lines[0] if _first_line(subject) else "")
            turns += [ask, "\n".join(example.lines)]
        return turns

    def _opening(self, turns: list[str]) -> list[int]:
        if not self.model.tokenizer.chat_template:
            ends = ["\n", "\n\n"] * len(turns)
            text = "".join(turn + end for turn, end in zip(turns, ends, strict=False))
            return self.model.opening + self.model.encode(f"{PERSONA}\n\n{text}")
        # The template gets numbers in place of the texts, so that no text can spell its markers.
        texts, roles = [PERSONA, *turns], ["system", *["user", "assistant"] * len(turns)]
        chat = [{"role": roles[n], "content": f"\x00{n}\x00"} for n in range(len(texts))]
        render = partial(
            self.model.tokenizer.apply_chat_template,
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        try:
            template = render(chat)
        except TemplateError:  # some have no system role
            template = render(chat[1:])
        tokens: list[int] = []
        for at, part in enumerate(_SLOT.split(template)):
            marked = self.model.tokenizer.encode(part, add_special_tokens=False)
            tokens += self.model.encode(texts[int(part)]) if at % 2 else marked
        return tokens


@dataclass(frozen=True)
class TunedFormat:
    """The text that a tuned writer was trained on."""

    model: LanguageModel
    spellings: Mapping[str, str]
    is_bare = True

    def spell(self, text: str) -> str:
        return spelt(spoken_words(text), self.spellings)

    def context(self, before: Sequence[str], request: Request, subject: str) -> list[int]:
        topic = topic_text(words(f"{request.brief} {request.topic}"), self.spellings)
        opening = self.model.encode(topic)[-TUNED_TOKENS // 4 :]
        lines = [f"{self.spell(line)}\n" for line in before]
        verse = _last_lines(self.model, lines, TUNED_TOKENS - len(opening))
        return [self.model.start_token, *opening, *verse]

    def preamble(self, request: Request, subject: str) -> list[int]:
        return []


def _first_line(text: str) -> str:
    return text.partition("\n")[0]


def _last_lines(model: LanguageModel, texts: list[str], most_tokens: int) -> list[int]:
    lines = [model.encode(text) for text in texts]
    while sum(map(len, lines)) > most_tokens:
        # Four lines leave together, so that the KV cache is seldom filled afresh.
        lines = lines[4:] or [lines[-1][-most_tokens // 2 :]]
    return [token for line in lines for token in line]
