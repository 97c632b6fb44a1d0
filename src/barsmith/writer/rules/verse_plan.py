"""Turns a request into the rules for each line of its verse."""

from collections.abc import Sequence
from dataclasses import replace

from barsmith.generation.request import MAX_SYLLABLES, Request
from barsmith.generation.scheme import rhyme_families
from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError
from barsmith.writer.rules.end_rhyme import heard_words
from barsmith.writer.rules.line_rules import LineRules, holds
from barsmith.writer.rules.stresses import Stresses

SHORTEST, USUAL, LONGEST = 11, 12, 13  # syllables
SHORTER, LONGER = 2, 2
ROOM_TO_FINISH = 3
NEIGHBOURS, RECENT_LINES = 2, 16


class VersePlan:
    """`given` are the user's whole lines, and `start` the half line that follows them."""

    def __init__(self, request: Request, given: Sequence[str], start: str, gate: Gate) -> None:
        self.request, self.start = request, start
        self.first = len(given)
        examples = (
            [line for lines in request.style.examples for line in lines] if request.style else []
        )
        self.fewest, self.most = request.syllables or _range_near(given or examples)
        self.stresses = Stresses.of(request.flow) if request.flow else None
        if self.stresses:
            self.fewest = self.most = len(self.stresses.pattern)
            if not 1 <= self.most <= MAX_SYLLABLES:
                raise UserError(
                    f"--flow takes a line of 1 to {MAX_SYLLABLES} syllables, not {self.most}"
                )
        asked = " ".join([*request.use, request.end])
        unasked = tuple(entry for entry in SENSITIVE if not holds(asked, entry.text))
        self.gate = replace(gate, matcher=gate.matcher.stricter(unasked))
        for phrase in filter(None, (*request.use, request.end)):
            if not gate.matcher.is_clean(phrase):
                raise UserError(f'"{phrase}" is a listed or banned word; --allow it, or change it')
            if not 1 <= count_syllables(phrase) <= self.most:
                raise UserError(f'"{phrase}" must have 1 to {self.most} syllables, to fit a line')
        wanted = [phrase for phrase in request.use if not holds("\n".join(given), phrase)]
        if self.stresses and (
            count_syllables(start) >= self.most or not self.stresses.allows(start)
        ):
            raise UserError(f"the half line does not fit the flow {self.stresses}; change either")
        room = request.bars - self.first
        if not room and (wanted or request.end):
            raise UserError("the prompt leaves no line for --use or --end; raise --bars")
        # Each word is due by a line of its own, and may come earlier by itself.
        self.due = {
            phrase: self.first + (at + 1) * room // (len(wanted) + 1)
            for at, phrase in enumerate(wanted)
        }

    def opens_couplet(self, before: Sequence[str]) -> bool:
        """Whether the next line begins a rhyme that the one after it answers."""
        at, families = len(before), rhyme_families(self.request.scheme, self.request.bars)
        return families[at : at + 2] == [at, at]

    def rules(self, before: Sequence[str], after: Sequence[str] = ()) -> LineRules:
        at, verse, request = len(before), [*before, "", *after], self.request
        families = rhyme_families(request.scheme, max(request.bars, len(verse)))
        spoken = {n: line for n, text in enumerate(verse) if nuclei(line := heard_words(text))}
        last = request.bars - 1
        if request.end and at < last and last not in spoken:
            spoken[last] = heard_words(request.end)
        nearest_last = sorted(spoken, key=lambda n: (-abs(n - at), -n))
        family = [n for n in nearest_last if families[n] == families[at]][-RECENT_LINES:]
        if request.end and last in family:
            family.append(last)  # its sound is settled, whatever the prompt's lines end on
        start = self.start if at == self.first else ""
        least = count_syllables(start) + 1
        text = "\n".join(verse)
        return LineRules(
            number=at,
            fewest=max(self.fewest, least),
            most=max(self.most, least + ROOM_TO_FINISH) if least > self.most else self.most,
            stresses=self.stresses,
            family=[spoken[n] for n in family],
            taken_vowels=frozenset(
                nuclei(spoken[n])[-1] for n in nearest_last[-NEIGHBOURS:] if n < len(verse)
            ),
            is_answered=families[at] in families[at + 1 :],
            start=start,
            use=[
                phrase for phrase, due in self.due.items() if due <= at and not holds(text, phrase)
            ],
            end=request.end if at == last else "",
            verse=[words(line) for line in verse if line],
            spent_ends=frozenset(spoken[n][-1] for n in nearest_last[-RECENT_LINES:]),
            previous=before[-1] if before else "",
            following=after[0] if after else "",
            gate=self.gate,
        )


def _range_near(lines: Sequence[str]) -> tuple[int, int]:
    """The range for lines that go with these, kept to what a bar can hold."""
    mean = round(sum(map(count_syllables, lines)) / len(lines)) if lines else USUAL
    middle = min(max(mean, SHORTEST), LONGEST)
    return middle - SHORTER, middle + LONGER
