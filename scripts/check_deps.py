"""The code that each stage of dvc.yaml runs. As a script, it writes those lists into dvc.yaml."""

import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src/barsmith"
# These only describe settings and mistakes. DVC watches the settings' values as params.
INERT = {"__init__.py", "errors.py", "section.py", "settings.py"}
DATA_FILES = {
    "lyrics/genius/fetching.py": ["lyrics/genius/rappers.txt"],
    "rhyme/rimes.py": ["rhyme/weights/sounds.json"],
    "profanity/lexicon.py": ["profanity/lexicon.csv"],
    "profanity/spellings.py": ["profanity/rules.toml"],
    "reporting/page.py": ["reporting/page.html"],
}
STAGE = re.compile(r"cmd: python src/run.py (\w+).*?^( +)deps:\n((?:\2  - [^\n]*\n)*)", re.M | re.S)


def code_of(stage, graph):
    module = f"barsmith.stages.{stage}"
    modules = {module, *graph.find_upstream_modules(module)}
    paths = {PACKAGE.joinpath(*name.split(".")[1:]).with_suffix(".py") for name in modules}
    files = {
        path
        for path in paths
        if path.is_file() and path.name not in INERT and path.parent.name != "conf"
    }
    for source, data in DATA_FILES.items():
        if PACKAGE / source in files:
            files |= {PACKAGE / name for name in data}
    for folder in {path.parent for path in files}:
        whole = {
            path
            for path in folder.glob("*.*")
            if path.name not in INERT and path.parent.name != "conf"
        }
        if whole <= files:
            files = files - whole | {folder}
    return sorted(path.relative_to(ROOT).as_posix() for path in files)


def with_current_code(pipeline):
    graph = grimp.build_graph("barsmith", exclude_type_checking_imports=True, cache_dir=None)

    def rewrite(match):
        stage, indent, listed = match.groups()
        data = [line for line in listed.splitlines(keepends=True) if "- src/" not in line]
        code = [f"{indent}  - {path}\n" for path in code_of(stage, graph)]
        return match[0].removesuffix(listed) + "".join(data + code)

    return STAGE.sub(rewrite, pipeline)


if __name__ == "__main__":
    path = ROOT / "dvc.yaml"
    path.write_text(with_current_code(path.read_text()))
