"""Asks for lines, checks them, sends back what failed, and chooses among those that pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.chat.client import Client, Message, Reply
from barsmith.chat.endpoint import Endpoint
from barsmith.chat.prompts import complaint, feedback, system_message, task
from barsmith.chat.replies import stanzas, with_start
from barsmith.chat.settings import ChatSettings
from barsmith.conf.settings import Decoding
from barsmith.generation.request import Request, split_half_line
from barsmith.rhyme.density import rhyme_density
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError
from barsmith.writer.rules.end_rhyme import rhyme_reward
from barsmith.writer.rules.verse_plan import VersePlan

# In marks, as `rhyme_reward` is: a place in the model's own order, and a unit of rhyme density.
LATER_PLACE, DENSE_RHYME = 0.15, 1.0
MOST_OFFERS = 32


@dataclass(frozen=True)
class ChatModel:
    client: Client
    default_density: float

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        if gate is None:
            raise ValueError("the chat model never writes unfiltered")
        return [
            self._verse(prompt, request.for_verse(index), gate)
            for index, prompt in enumerate(prompts)
        ]

    def _verse(self, prompt: Sequence[str], request: Request, gate: Gate) -> Iterator[str]:
        verse, start = split_half_line(prompt)
        plan = VersePlan(request, verse, start, gate)
        system = system_message(request.style)
        while len(verse) < request.bars:
            lines = self._next_lines(system, plan, verse)
            verse += lines
            yield from lines

    def _next_lines(self, system: Message, plan: VersePlan, before: list[str]) -> list[str]:
        """A couplet where one is due, or else a line."""
        settings, request = self.client.settings, plan.request
        density = self.default_density if request.density is None else request.density
        size = 2 if plan.opens_couplet(before) else 1
        opening = [system, task(plan, before, size, settings.candidates, density)]
        last_round: list[Message] = []  # only, so that a small context does not fill up
        openers: list[list[str]] = []
        for attempt in range(settings.rounds):
            # With one seed, a model that failed twice alike would fail so for ever.
            reply = self.client.complete(opening + last_round, (request.seed + attempt) % 2**31)
            offers = _offers(reply, size, before, plan.rules(before).start)
            checked = [_check(plan, before, offer) for offer in offers]
            if whole := [lines for lines, _ in checked if len(lines) == size]:
                return _best(plan, before, whole, density)
            openers += [lines for lines, _ in checked if lines]
            last_round = feedback(reply, offers, [fault for _, fault in checked])
        if openers:  # its answer is then asked for alone
            return _best(plan, before, openers, density)
        raise UserError(
            f"the chat model gave no {plan.rules(before).describe()} in {settings.rounds} "
            f"replies; {_advice(reply, bool(offers))}"
        )


def _offers(reply: Reply, size: int, before: Sequence[str], start: str) -> list[list[str]]:
    known = [words(line) for line in before]  # models like to repeat the verse so far
    groups = [[line for line in group if words(line) not in known] for group in stanzas(reply)]
    if all(len(group) <= 1 for group in groups):
        groups = [[line for group in groups for line in group]]
    offers = [group[at : at + size] for group in groups for at in range(0, len(group), size)]
    return [[with_start(first, start), *rest] for first, *rest in offers[:MOST_OFFERS]]


def _check(plan: VersePlan, before: Sequence[str], offer: list[str]) -> tuple[list[str], str]:
    """The offer's lines up to its first fault, and what to say if they are too few."""
    for at, line in enumerate(offer):
        rules = plan.rules([*before, *offer[:at]])
        if fault := rules.fault(line) or rules.content_fault(line):
            return offer[:at], complaint(rules, line, fault)
    return offer, f'- "{offer[0]}": it has no second line'


def _best(plan: VersePlan, before: list[str], offers: list[list[str]], density: float) -> list[str]:
    def score(place: int) -> tuple[float, float]:
        *others, last = lines = offers[place]
        doubt = max(map(plan.gate.doubt, lines, ["".join(before[-1:]), *others]))
        family = plan.rules([*before, *others]).family
        rhyme = rhyme_reward(family[-1], words(last)) if family else 0
        inner = rhyme_density([*before[-1:], *others, last])
        return -doubt, rhyme + DENSE_RHYME * density * inner - LATER_PLACE * place

    return offers[max(range(len(offers)), key=score)]


def _advice(last: Reply, had_lines: bool) -> str:
    if last.is_cut_off:
        return "the last was cut off, so raise the model's limit on tokens or its context size"
    if not had_lines:
        return "the last held no lyrics, so try another model, or another prompt or brief"
    return "try a stronger model, widen --syllables, ban less, or change the scheme or seed"


def load_model(_: Path, settings: Decoding) -> ChatModel:
    client = Client(Endpoint.from_environment(), settings.of_model("chat", ChatSettings))
    return ChatModel(client, settings.search.density)
