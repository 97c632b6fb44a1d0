"""A request in plain words, for a model that follows instructions."""

from barsmith.generation.request import Request

PERSONA = (
    "You are a veteran rapper known for punchlines and exact details. You talk the way people "
    "really talk, with swagger and dry wit, in short tight bars. You never moralise, never "
    "explain feelings, and never use greeting-card images. In each verse you keep one speaker, "
    "situation and attitude, raise the stakes with each bar, and end on the hardest punchline."
)


def instruction(request: Request, first_line: str) -> str:
    form = "rhyming couplets" if request.scheme == Request.scheme else f"{request.scheme} rhymes"
    parts = [f"Rap {request.bars} bars in {form}."]
    facts = {
        "Brief": request.full_brief,
        "Words to use": ", ".join(request.use),
        "Last word": request.end,
        "First line": first_line,
    }
    return "\n".join(parts + [f"{name}: {fact}" for name, fact in facts.items() if fact])
