"""Writes every `Model` under app/ as a TypeScript type in the global namespace `Api`, for JSDoc to use."""

import importlib
import json
import pkgutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic.json_schema import CoreModeRef, DefsRef, GenerateJsonSchema, models_json_schema

import app
from app.experiment.fields import Model

TARGET = Path("static/types/generated.d.ts")


def descendants(model: type[Model]) -> set[type[Model]]:
    return {found for child in model.__subclasses__() for found in {child, *descendants(child)}}


def type_names(models: list[type[Model]]) -> dict[str, str]:
    """Where two classes share a name, those outside `app.experiment` get their module's name in front."""
    uses = Counter(model.__name__ for model in models)
    names = {}
    for model in models:
        name, module = model.__name__, model.__module__
        prefix = module.rpartition(".")[2].title().replace("_", "")
        keeps_name = uses[name] == 1 or module.startswith("app.experiment.")
        names[f"{module}.{name}"] = name if keeps_name else prefix + name
    return names


def simplified(node: Any) -> Any:
    """The converter makes an alias of each title and annotated reference, and knows only old-style tuples."""
    if isinstance(node, list):
        return [simplified(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return {"$ref": node["$ref"]}
    if "prefixItems" in node:
        return {
            "type": "array",
            "items": simplified(node["prefixItems"]),
            "minItems": node["minItems"],
            "maxItems": node["maxItems"],
        }
    return {
        key: {name: simplified(field) for name, field in value.items()}
        if key == "properties"
        else simplified(value)
        for key, value in node.items()
        if key not in ("title", "default", "discriminator", "minItems", "maxItems")
    }


def main() -> None:
    for module in pkgutil.walk_packages(app.__path__, "app."):
        if module.name != "app.__main__":
            importlib.import_module(module.name)
    models = sorted(descendants(Model), key=lambda model: (model.__module__, model.__name__))
    names = type_names(models)

    class Named(GenerateJsonSchema):
        def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
            default = super().get_defs_ref(core_mode_ref)
            if name := names.get(core_mode_ref[0].partition(":")[0]):
                self._prioritized_defsref_choices[default] = [DefsRef(name), default]
            return default

    _, schema = models_json_schema([(model, "serialization") for model in models], schema_generator=Named)
    source = {"title": "All", "type": "object", **simplified(schema)}
    types = subprocess.run(
        ["node_modules/.bin/json2ts", "--unreachableDefinitions", "--bannerComment=", "--no-unknownAny"],
        input=json.dumps(source),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    TARGET.parent.mkdir(parents=True, exist_ok=True)
    TARGET.write_text(f"// Written by scripts/types.\ndeclare namespace Api {{\n{types}}}\n", "utf-8")


if __name__ == "__main__":
    main()
