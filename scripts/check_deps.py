"""Checks that each stage of dvc.yaml lists its code, with the weights and word lists in it."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import dvc.repo
import grimp

PACKAGE = Path("src/barsmith")
# Code that decides whether a stage passes and how it says so, but not what it computes. DVC
# watches the values of the settings, so the classes that check them are here too.
UNLISTED = [
    "conf",
    "utils/dvc_lock.py",
    "utils/errors.py",
    "utils/exits.py",
    "utils/file_formats.py",
    "utils/files.py",
    "utils/model_files.py",
    "utils/process.py",
    "utils/terminal.py",
]
TRAINING_STAGES = ("train_", "pretrain", "embed")
# A change to any of these must retrain nothing. Choose a model's text in a stage of its own.
NOT_FOR_TRAINING = {
    "analysis",
    "copy_index.py",
    "decoding",
    "decoding.py",
    "editing",
    "enhancer.py",
    "generation",
    "metrics",
    "profanity",
    "registry.py",
    "reporting",
    "rhyme",
    "safety",
}


def is_under(file: Path, roots: list[Path]) -> bool:
    return any(file.is_relative_to(root) for root in roots)


def is_unlisted(file: Path) -> bool:
    return file.name == "__init__.py" or is_under(file, [PACKAGE / name for name in UNLISTED])


@cache
def package_files() -> list[Path]:
    files = PACKAGE.rglob("*")
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]


def shipped_files(source: Path) -> list[Path]:
    """The weights, word lists and templates that a module names, in or under its own folder."""
    nodes = ast.walk(ast.parse(source.read_bytes()))
    strings = [node.value for node in nodes if isinstance(node, ast.Constant)]
    names = {Path(string).name for string in strings if isinstance(string, str)}
    nearby = (file for file in package_files() if file.is_relative_to(source.parent))
    return [file for file in nearby if file.suffix != ".py" and file.name in names]


def needed_files(modules: list[str], graph: grimp.ImportGraph) -> set[Path]:
    imported = set(modules).union(*map(graph.find_upstream_modules, modules))
    sources = {Path("src", *module.split(".")).with_suffix(".py") for module in imported}
    code = {source for source in sources if source.is_file() and not is_unlisted(source)}
    return code.union(*map(shipped_files, code))


def problems(pipeline: dict[str, tuple[list[str], list[Path]]]) -> Iterator[str]:
    """`pipeline` has each stage's arguments to src/run.py, and its dependencies."""
    from barsmith.registry import MODELS

    graph = grimp.build_graph("barsmith", exclude_type_checking_imports=True, cache_dir=None)
    for name, ((stage, *arguments), listed) in pipeline.items():
        modules = [f"barsmith.stages.{stage}"]
        if stage == "generate":  # the registry imports a model by name, which no import shows
            modules.append(MODELS[arguments[0]].module)
        needed = needed_files(modules, graph)
        for file in sorted(needed):
            if not is_under(file, listed):
                yield f"{name} uses {file}; add it or its folder to deps"
        for path in listed:
            used = any(file.is_relative_to(path) for file in needed) or is_unlisted(path)
            if path.is_relative_to(PACKAGE) and path.suffix != ".csv" and not used:
                yield f"{name} does not use {path}; remove it from deps"
        if stage.startswith(TRAINING_STAGES):
            for file in package_files():
                if NOT_FOR_TRAINING.intersection(file.parts) and is_under(file, listed):
                    yield f"{name} would retrain for a change to {file}; list less"

    for model in (spec.name for spec in MODELS.values() if spec.stage):
        if ["evaluate", model] not in (arguments for arguments, _ in pipeline.values()):
            yield f"no stage scores {model}; add it to evaluate"
        if Path(f"metrics/{model}.json") not in pipeline["report"][1]:
            yield f"report uses metrics/{model}.json; add it to deps"


def read_pipeline() -> dict[str, tuple[list[str], list[Path]]]:
    with dvc.repo.Repo() as repo:
        return {
            stage.name: (stage.cmd.split()[2:], [Path(dep.def_path) for dep in stage.deps])
            for stage in repo.index.stages
            if str(stage.cmd).startswith("python src/run.py ")
        }


if __name__ == "__main__":
    sys.path.insert(0, "src")  # this repo's code, and not an installed copy
    sys.exit("\n".join(problems(read_pipeline())) or None)
