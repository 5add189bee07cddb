"""The product's own functions, classes and constants that some code needs, read from their files.

They are put into one namespace, so that `kmeans.assign` becomes `assign`.
"""

import ast
import inspect
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from mlexplorer.app.coding.source_text import replaced

HELPER_MODULES = (
    "mlexplorer.models.arrays",
    "mlexplorer.models.blocks",
    "mlexplorer.models.gmm_moments",
    "mlexplorer.models.hog_cells",
    "mlexplorer.models.products",
    "mlexplorer.models.shortlists",
    "mlexplorer.models.som_batches",
    "mlexplorer.models.tsne_tiles",
    "mlexplorer.models.vocabulary",
    "mlexplorer.core.notebook",
)
_FUNCTIONS = ast.FunctionDef, ast.Lambda


class Definition(NamedTuple):
    module: str
    name: str

    @property
    def source(self) -> str:
        return module_named(self.module).sources[self.name]

    @property
    def is_function(self) -> bool:
        """Or a class with methods."""
        return bool(re.search(r"^ *def ", self.source, re.M))


@dataclass(frozen=True)
class Module:
    name: str
    sources: dict[str, str]  # of what it defines, by name
    own: dict[str, Definition | str]  # what it imports from its package: things, or whole modules
    libraries: dict[str, str]  # the import statement for each other name


@cache
def module_named(name: str) -> Module:
    text = inspect.getsource(import_module(name))
    module, lines = Module(name, {}, {}, {}), text.splitlines()
    for node in ast.parse(text).body:
        for each in node.body if isinstance(node, ast.If) else [node]:  # if TYPE_CHECKING
            if isinstance(each, ast.Import | ast.ImportFrom):
                _note_import(module, each)
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
        while first and lines[first - 1].startswith("#"):
            first -= 1
        source = "\n".join(lines[first : node.end_lineno])
        module.sources.update(dict.fromkeys(_defined_by(node), source))
    return module


class Namespace:
    """Collects what one piece of code after another needs, each definition once."""

    def __init__(self, taken: Collection[str]) -> None:
        """No definition gets a name that is `taken`."""
        self.imports: set[str] = set()
        self._taken, self._names = set(taken), dict[Definition, str]()
        self._given: set[str] = set()
        self.helpers: list[str] = []  # definitions that teach nothing, kept apart from the others

    def adopt(self, source: str, module: str, own: Collection[str] = ()) -> tuple[list[str], str]:
        """The definitions that the code needs for the first time, and the code in their names.

        `own` are the code's variables, whatever its module means by those names.
        """
        needed: list[str] = []
        renamed = []
        for node, target, variables in references(source, module, own):
            if isinstance(target, str):
                self.imports.add(target)
                continue
            if target not in self._names:
                self._names[target] = self._free_name(target, variables)
                needed += self._sources_for(target)
            if ast.unparse(node) != self._names[target]:
                renamed.append((node, self._names[target]))
        return needed, replaced(source, renamed)

    def _sources_for(self, target: Definition) -> list[str]:
        if (key := target.module + target.source) in self._given:  # as in A, B = 1, 2
            return []
        self._given.add(key)
        needed, source = self.adopt(target.source, target.module)
        heading = rf"^(def|class) {target.name}\b"
        needed.append(re.sub(heading, rf"\1 {self._names[target]}", source, flags=re.M))
        if target.module in HELPER_MODULES:
            self.helpers += needed
            return []
        return needed

    def _free_name(self, target: Definition, variables: Collection[str]) -> str:
        name = target.name
        while name in self._taken or name in variables:
            prefix = target.module.rpartition(".")[2]
            name = f"{prefix.upper() if name.isupper() else prefix}_{name.lstrip('_')}"
        self._taken.add(name)
        return name


Reference = tuple[ast.expr, Definition | str, set[str]]


def references(source: str, module: str, own: Collection[str] = ()) -> Iterator[Reference]:
    """Each use of a definition or of a library's import, and the variables in scope there."""
    return _references(ast.parse(source), module_named(module), set(own))


def variables_of(tree: ast.AST) -> set[str]:
    """All the names that are bound anywhere within it."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.FunctionDef) and node is not tree:
            names.add(node.name)
    return names


def _references(node: ast.AST, module: Module, variables: set[str]) -> Iterator[Reference]:
    if isinstance(node, (*_FUNCTIONS, ast.ListComp, ast.DictComp, ast.GeneratorExp)):
        variables = variables | variables_of(node)
    base = node.value if isinstance(node, ast.Attribute) else node
    if isinstance(base, ast.Name) and base.id not in variables:
        imported = module.own.get(base.id)
        if isinstance(node, ast.Attribute) and isinstance(imported, str):
            yield node, _origin(Definition(imported, node.attr)), variables
        elif base.id in module.sources or isinstance(imported, Definition):
            yield base, _origin(Definition(module.name, base.id)), variables
        elif base.id in module.libraries:
            yield base, module.libraries[base.id], variables
        return
    is_field = isinstance(node, ast.AnnAssign) and node.col_offset > 0
    for child in ast.iter_child_nodes(node):
        if not (is_field and isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store)):
            yield from _references(child, module, variables)


def _origin(definition: Definition) -> Definition:
    """Where a name is defined, however often it was imported on the way."""
    onward = module_named(definition.module).own.get(definition.name)
    return _origin(onward) if isinstance(onward, Definition) else definition


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Assign):
        return set().union(*map(variables_of, node.targets))
    return variables_of(node.target) if isinstance(node, ast.AnnAssign) else set()


def _note_import(module: Module, node: ast.Import | ast.ImportFrom) -> None:
    origin = (node.module or "") if isinstance(node, ast.ImportFrom) else ""
    is_own = origin.partition(".")[0] in ("mlexplorer", module.name.partition(".")[0])
    for alias in node.names:
        name = alias.asname or alias.name
        if not is_own:
            module.libraries[name] = (
                f"from {origin} " * bool(origin) + f"import {ast.unparse(alias)}"
            )
        elif isinstance(thing := vars(import_module(module.name)).get(name), ModuleType):
            module.own[name] = thing.__name__
        else:
            module.own[name] = Definition(origin, alias.name)
