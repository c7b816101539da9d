"""`python -m companion.locales [PATH...]` prints the French entries that those sources still need."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from babel.messages.extract import extract_from_file

from companion.locales import FOLDER, translations

SOURCES = [FOLDER.parent, FOLDER.parents[1] / "web"]
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}


def sentences(roots: Iterable[Path]) -> dict[str, str | None]:
    """Every sentence marked for translation under `roots`, with its plural if it has one."""
    found: dict[str, str | None] = {}
    files = [path for root in roots for path in (sorted(root.rglob("*")) if root.is_dir() else [root])]
    for path in files:
        if method := _EXTRACTORS.get(path.suffix):
            keywords = {"_": None, "ngettext": (1, 2)}
            for _line, words, *_rest in extract_from_file(method, path, keywords, options={"silent": "no"}):
                singular, plural = (words, None) if isinstance(words, str) else words[:2]
                found[singular] = plural or found.get(singular)
    return found


def main(roots: list[Path]) -> None:
    def quoted(words: str) -> str:
        return json.dumps(words, ensure_ascii=False)

    for singular, plural in sentences(roots or SOURCES).items():
        if singular not in translations("fr"):
            rest = f'msgid_plural {quoted(plural)}\nmsgstr[0] ""\nmsgstr[1] ""' if plural else 'msgstr ""'
            print(f"msgid {quoted(singular)}\n{rest}\n")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
