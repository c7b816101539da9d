"""Turns parsed JSON or TOML into typed values, whatever the letter case of its names."""

from collections.abc import Callable, Iterable
from functools import cache
from inspect import signature
from typing import Any, TypeAlias, TypeVar, overload

import msgspec
from msgspec import inspect

from companion.base.causes import validation_cause
from companion.base.errors import BadInput, Refusal
from companion.base.text import _

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")


@overload
def validate(data: object, shape: type[T]) -> T: ...
@overload
def validate(data: object, shape: object) -> Any: ...
def validate(data: object, shape: Any) -> Any:
    """Check `data` against a msgspec type. Keys, tags and literals match in any letter case."""
    try:
        return msgspec.convert(_respell(data, _describe(shape)), shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(
            _("{detail}.", detail=validation_cause(str(error).replace("`$.", "`")[:200]))
        ) from None


def validate_move(move: object, shape: object) -> Any:
    """Like `validate`, for a union of structs with `tag_field="do"`; a malformed move is refused."""
    try:
        return validate(move, shape)
    except BadInput as error:
        raise Refusal(_("This move is malformed: {detail}", detail=error.reason)) from None


def shape_of(function: Callable[..., object], **options: Any) -> type[msgspec.Struct]:
    """A struct with a field for each of a function's keyword-only parameters."""
    fields = [
        (each.name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for each in signature(function).parameters.values()
        if each.kind is each.KEYWORD_ONLY
    ]
    return msgspec.defstruct(function.__name__, fields, kw_only=True, **options)


class _Versioned(msgspec.Struct):
    format: int | None = None


def check_format(document: object, known: int) -> None:
    """Comes first, since a newer file's other keys would only confuse the message."""
    if (found := validate(document, _Versioned).format) not in (None, known):
        reason = _(
            "It is in format {found}, and this version reads format {known}.", found=found or 0, known=known
        )
        raise BadInput(reason)


def respell(word: Any, names: Iterable[Any]) -> Any:
    """The one of `names` that `word` means, ignoring case and outer spaces; otherwise `word`."""
    known = list(names)
    if not isinstance(word, str) or word in known:
        return word
    folded = word.strip().casefold()
    return next((name for name in known if isinstance(name, str) and name.casefold() == folded), word)


@cache
def _describe(shape: Any) -> inspect.Type:
    return inspect.type_info(shape)


def _respell(data: Any, shape: inspect.Type) -> Any:
    match shape, data:
        case inspect.Metadata(), _:
            return _respell(data, shape.type)
        case inspect.LiteralType(), str():
            return respell(data, shape.values)
        case inspect.EnumType(), str():
            return respell(data, [member.value for member in shape.cls])
        case inspect.UnionType(), _:
            for option in shape.types:
                data = _respell(data, option)
        case inspect.CollectionType(), list() | tuple():
            return [_respell(item, shape.item_type) for item in data]
        case inspect.TupleType(), list() | tuple() if len(data) == len(shape.item_types):
            return [_respell(*pair) for pair in zip(data, shape.item_types, strict=True)]
        case inspect.DictType(), dict():
            return {_respell(k, shape.key_type): _respell(v, shape.value_type) for k, v in data.items()}
        case inspect.StructType() | inspect.DataclassType(), dict():
            return _respell_fields(data, shape)
    return data


def _respell_fields(data: Json, shape: inspect.StructType | inspect.DataclassType) -> Json:
    tag_field, tag = (shape.tag_field, shape.tag) if isinstance(shape, inspect.StructType) else (None, None)
    if tag_field and tag_field in data and respell(data[tag_field], [tag]) != tag:
        return data  # Known early, as a move is tried against every struct of its union.
    fields = {field.encode_name: field.type for field in shape.fields}
    named = {respell(key, [*fields, tag_field]): value for key, value in data.items()}
    if len(named) < len(data):
        raise msgspec.ValidationError("A key is given twice, in different letter cases")
    if tag_field:
        if respell(named.get(tag_field), [tag]) != tag:
            return data
        named[tag_field] = tag
    return {key: _respell(value, fields[key]) if key in fields else value for key, value in named.items()}
