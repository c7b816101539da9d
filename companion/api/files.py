"""Reading and saving the players' own files, with the refusals that all games share."""

from companion.base.causes import system_cause
from companion.base.files import MB, about_file, decode, in_file, on_disk, read_text, too_large
from companion.base.parsing import parse_json, parse_toml
from companion.base.pictures import open_picture
from companion.base.saving import save, sync

__all__ = [
    "MB",
    "about_file",
    "decode",
    "in_file",
    "on_disk",
    "open_picture",
    "parse_json",
    "parse_toml",
    "read_text",
    "save",
    "sync",
    "system_cause",
    "too_large",
]
