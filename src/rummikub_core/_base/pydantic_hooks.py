"""Values that pydantic, and so FastAPI, can read and write. Nothing is imported until pydantic asks."""

from __future__ import annotations

from typing import Any


class PydanticHooks:
    """Base of tiles, sets, racks and tables, and of every class that `dumps` takes."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from .._saves.pydantic_schemas import core_schema_of

        return core_schema_of(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        from .._saves.pydantic_schemas import json_schema_of

        return json_schema_of(cls)
