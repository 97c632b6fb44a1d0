"""What the chat model is told."""

from collections.abc import Sequence
from dataclasses import replace

from barsmith.chat.client import Message, Reply
from barsmith.generation.style import Style
from barsmith.writer.rules.examples import examples_for
from barsmith.writer.rules.instructions import PERSONA, instruction
from barsmith.writer.rules.line_rules import LineRules
from barsmith.writer.rules.verse_plan import VersePlan

LITTLE_RHYME, MUCH_RHYME = 0.25, 0.65  # densities
SWEAR_WORD = "fuck"  # the matcher lets it pass only for explicit lyrics
FORMAT = "Reply with the lyrics alone: no numbers, quotes, notes or syllable counts."


def system_message(style: Style | None) -> Message:
    examples = examples_for(style)
    shown = [
        "\n".join([f"Brief: {example.brief or 'a verse'}", *example.lines]) for example in examples
    ]
    heading = "Some of your verses follow. Match their craft, and reuse none of their lines."
    return {"role": "system", "content": "\n\n".join([PERSONA, heading, *shown])}


def task(plan: VersePlan, before: Sequence[str], size: int, count: int, density: float) -> Message:
    """Asks for `count` candidates, each of `size` lines, to follow the lines `before`."""
    rules = plan.rules(before)
    wanted = [f"Write {rules.describe()}."]
    if rules.start:
        wanted.append(f'It begins with "{rules.start}". Give it whole, those words included.')
    if rules.spent_ends and not rules.end:
        spent = ", ".join(sorted(rules.spent_ends))
        fresh = "" if rules.family else " Open a new rhyme sound."
        wanted.append(f"End no line on a word that ends another: {spent}.{fresh}")
    if size == 2:
        second = plan.rules([*before, ""])
        second = replace(second, family=(), use=[u for u in second.use if u not in rules.use])
        wanted.append(f"Then write {second.describe()}. The two must rhyme, on different words.")
    wanted.append(_rhyme_wish(density))
    if not plan.gate.matcher.is_clean(SWEAR_WORD):
        wanted.append("Use no profanity, not even mild.")
    if plan.gate.classifier:
        wanted.append("Keep it fit for a school class.")
    layout = "couplets, each on two rows, with a blank row between couplets"
    parts = [
        instruction(plan.request, ""),
        "\n".join(["The verse so far:", *before]) if before else "",
        "\n".join(wanted),
        f"Offer {count} different {layout if size == 2 else 'versions of it, one a row'}, "
        f"the best first. {FORMAT}",
    ]
    return {"role": "user", "content": "\n\n".join(filter(None, parts))}


def _rhyme_wish(density: float) -> str:
    if density < LITTLE_RHYME:
        return "Rhyme only at the ends of lines."
    if density < MUCH_RHYME:
        return "Prefer rhymes of several syllables, and rhyme inside a line where it comes easily."
    return "Pack every line with internal rhyme and chains of multisyllabic rhyme."


def complaint(rules: LineRules, line: str, fault: str) -> str:
    listed = ", ".join(f'"{line[hit.start : hit.end]}"' for hit in rules.gate.matcher.find(line))
    return f'- "{line}": {fault}' + (f"; never use {listed}" if listed else "")


def feedback(reply: Reply, offers: Sequence[Sequence[str]], faults: Sequence[str]) -> list[Message]:
    """The model's turn, less its thinking, and the answer to it."""
    said = "\n\n".join(map("\n".join, offers)) or "(nothing)"
    parts = ["None of these can be used.", *faults] if faults else ["That held no new line."]
    if reply.is_cut_off:
        parts.append("Your reply was cut off. Think less, and offer fewer.")
    parts.append(f"Try again, by the same rules. {FORMAT}")
    return [{"role": "assistant", "content": said}, {"role": "user", "content": "\n".join(parts)}]
