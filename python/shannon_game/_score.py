"""Scores an answer to a puzzle: a move, or the reply of a language model."""

import re
from collections.abc import Mapping
from typing import Any

from ._errors import ShannonError

LABEL = r"(?:(?:the|my)\s+)?(?:final\s+)?answer[*_`\s]*(?::|is\b:?|\n)"
# What may stand around a name: markdown, LaTeX and punctuation.
DECORATION = "*_`~$#>\\<()[]{}.,:;!?\"'\u201c\u201d\u2018\u2019"
COMMAND = r"\\(?:boxed|text[a-z]*|math[a-z]+)"
FILLERS = {"", "-", "---", "edge", "cell", "vertex"}


def score(puzzle: Mapping[str, Any], answer: str | tuple[Any, Any, str] | None) -> float:
    """1.0 if the answer is one winning move, and otherwise 0.0.

    The answer is a move's name, an edge (u, v, name), or a reply that ends in "Answer: NAME". Markdown,
    punctuation and case do not matter. A reply with anything more after that, such as a second move, gets 0.
    """
    if not isinstance(puzzle, Mapping) or "winning" not in puzzle:
        raise ShannonError("a puzzle is a dictionary with the key 'winning', as `puzzles` gives")
    if isinstance(answer, tuple) and len(answer) == 3 and isinstance(answer[2], str):
        answer = answer[2]
    answer = "" if answer is None else answer
    if not isinstance(answer, str):
        raise TypeError(f"an answer is a move's name, an edge (u, v, name) or a reply, not {answer!r}")
    names = _known_names(puzzle)
    named = [answer] if answer in names else [_name_in(word, names) for word in _last_words(answer, names)]
    moves = {name for name in named if name in names or name.strip(DECORATION).lower() not in FILLERS}
    return float(len(moves) == 1 and moves <= set(puzzle["winning"]))


def _known_names(puzzle: Mapping[str, Any]) -> set[str]:
    """Only the prompt has the names of the moves that lose."""
    free = re.findall(r"^Free: (.*)\.$", puzzle.get("prompt") or "", re.MULTILINE)
    return {
        *puzzle["winning"],
        *puzzle.get("maker", ()),
        *puzzle.get("breaker", ()),
        *"".join(free).split(", "),
    } - {""}


def _last_words(reply: str, names: set[str]) -> list[str]:
    """The words after the last label, or all if there is none. Bare answers just before it count too."""
    parts = re.split(LABEL, re.sub(COMMAND, " ", reply), flags=re.IGNORECASE)
    words = parts[-1].split()
    for part in reversed(parts[1:-1]):
        # A list's numbers and conjunctions stand between its answers.
        earlier = [word for word in part.split() if not re.fullmatch(r"\d+[.)]|or|and|\W+", word)]
        if len(earlier) != 1 or not (_name_in(earlier[0], names) in names or re.search(r"\d", earlier[0])):
            break
        words += earlier
    return words


def _name_in(word: str, names: set[str]) -> str:
    """The longest name that the word decorates, in its own case if possible. Otherwise the word itself."""
    for spell in str, str.lower:
        fitting = [name for name in names if _decorates(spell(word), spell(name))]
        longest = [name for name in fitting if len(name) == max(map(len, fitting))]
        if len(longest) == 1:
            return longest[0]
    return word


def _decorates(word: str, name: str) -> bool:
    return name in word and not word.replace(name, "", 1).strip(DECORATION)
