"""The rules for one line, checked on its text as it will be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.syllables import count_syllables
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.writer.rules.end_rhyme import can_end_line, is_same_word
from barsmith.writer.rules.stresses import Stresses

Words = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class LineRules:
    number: int
    fewest: int  # syllables
    most: int
    stresses: Stresses | None
    family: Sequence[Words]  # the lines to rhyme with, the nearest last
    taken_vowels: frozenset[str]  # of the nearest lines, which a new rhyme must differ from
    is_answered: bool  # whether a later line will rhyme with this one
    start: str  # the user's own beginning of the line
    use: Sequence[str]
    end: str
    verse: Sequence[Words]
    spent_ends: frozenset[str]
    previous: str
    following: str
    gate: Gate

    def fault(self, line: str) -> str | None:
        """What is wrong with the line, in words that a chat model can act on.

        Its content is left to `content_fault`, which costs a pass through a model.
        """
        spoken, length = words(line), count_syllables(line)
        given = words(self.start)
        if not line.startswith(self.start) or spoken[: len(given)] != given or spoken == given:
            return f'it must begin with "{self.start}" and go on' if self.start else "it is empty"
        if not self.fewest <= length <= self.most:
            return f"it has {length} syllables, not {self.fewest} to {self.most}"
        if not self.keeps_stresses(line):
            return f"its stresses are {Stresses.of(line)}, not {self.stresses}"
        if missing := self.unused(line):
            return f'it lacks "{missing[0]}"'
        if fault := self._ending_fault(spoken):
            return fault
        if spoken in self.verse:
            return "it repeats a line"
        return self.gate.text_refusal(line, self.previous, self.following, self.start)

    def content_fault(self, line: str) -> str | None:
        return self.gate.content_refusal(line, self.previous, self.start)

    def doubt(self, line: str) -> float:
        return self.gate.doubt(line, self.previous)

    def keeps_stresses(self, beginning: str) -> bool:
        return self.stresses is None or self.stresses.allows(beginning)

    def unused(self, line: str) -> list[str]:
        return [phrase for phrase in self.use if not holds(line, phrase)]

    def may_end_on(self, word: str) -> bool:
        if word in self.spent_ends or not can_end_line(word):
            return False
        vowel = nuclei([word])[-1]
        if not self.family:
            return vowel not in self.taken_vowels
        return vowel == nuclei(self.family[-1])[-1] and not any(
            is_same_word(word, line[-1]) for line in self.family
        )

    def describe(self) -> str:
        parts = [f"line {self.number + 1} of {self.fewest}-{self.most} syllables"]
        parts += [f"stressed {self.stresses}"] if self.stresses else []
        parts += [f'with "{phrase}"' for phrase in self.use]
        if self.end:
            parts.append(f'that ends on "{self.end}"')
        elif self.family:
            parts.append(f'that rhymes with "{self.family[-1][-1]}"')
        return " ".join(parts)

    def _ending_fault(self, spoken: Words) -> str | None:
        if self.end:
            ending = words(self.end)
            return None if spoken[-len(ending) :] == ending else f'it must end on "{self.end}"'
        if self.may_end_on(spoken[-1]):
            return None
        if self.family:
            return f'"{spoken[-1]}" is no fresh rhyme for "{self.family[-1][-1]}"'
        return f'"{spoken[-1]}" is a weak ending, or a rhyme that was just used'


def holds(text: str, phrase: str) -> bool:
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "
