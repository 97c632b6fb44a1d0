"""A request in plain words, for a model that follows instructions."""

from barsmith.generation.request import Request

PERSONA = (
    "You are a veteran rapper known for punchlines and exact details. You talk the way people "
    "really talk, with swagger and dry wit, in short tight bars. You never moralise, never "
    "explain feelings, and never use greeting-card images."
)


def instruction(request: Request, first_line: str) -> str:
    form = "rhyming couplets" if request.scheme == Request.scheme else f"{request.scheme} rhymes"
    parts = [
        f"Write a rap verse of {request.bars} bars in {form}, with slant rhymes of two syllables. "
        "Keep the speaker, situation and attitude of the first line, raise the stakes with each "
        "bar, and end on the hardest punchline."
    ]
    facts = {
        "In the style of": request.style.artist if request.style else "",
        "Brief": request.full_brief,
        "Words to use": ", ".join(request.use),
        "Last word": request.end,
        "First line": first_line,
    }
    return "\n".join(parts + [f"{name}: {fact}" for name, fact in facts.items() if fact])
