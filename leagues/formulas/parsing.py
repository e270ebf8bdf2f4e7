"""Reads a formula into a tree that holds nothing but arithmetic."""

import ast
import re
from collections.abc import Sequence
from difflib import get_close_matches

from django.utils.translation import gettext as _

from leagues.formulas.errors import BadFormula
from leagues.formulas.spelling import in_python
from leagues.formulas.vocabulary import CHOICE_EXAMPLE, FUNCTIONS, OPERATORS, OTHER_WORDS

_MAX_DEPTH = 40
_PLAIN = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, *OPERATORS)


def parse(typed: str, names: Sequence[str]) -> ast.AST:
    text = in_python(typed)
    if joined := re.search(r"(?<![\w.])[\d.]+ ?(?!(?:if|else|and|or)\b|e[-+]?\d)[a-z(]\w*", text):
        raise BadFormula(_("A sign is missing in “%s”. To multiply, write *.") % joined[0])
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        raise _unreadable() from None
    checked: ast.AST = _Checker(names).visit(tree)
    return checked


def _unreadable() -> BadFormula:
    return BadFormula(
        _("This cannot be read as a formula. Look for a missing or extra sign, comma or bracket.")
    )


def _misused(name: str, example: str) -> BadFormula:
    return BadFormula(_("Use %(name)s like this: %(example)s") % {"name": name, "example": example})


def _unknown(name: str, known: Sequence[str]) -> BadFormula:
    meanings = {word: ours for word, ours in OTHER_WORDS.items() if ours in known}
    if close := [
        meanings.get(word, word) for word in get_close_matches(name, [*known, *meanings], 1)
    ]:
        words = _("“%(name)s” is unknown. Did you mean %(known)s?")
    else:
        words = _("“%(name)s” is unknown. You can use: %(known)s.")
    return BadFormula(words % {"name": name, "known": ", ".join(close or known)})


class _Checker(ast.NodeTransformer):
    """Looks at every branch, including those that only a rare result would take."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._depth = 0

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _PLAIN):
            raise _unreadable()
        return super().generic_visit(node)

    def visit(self, node: ast.AST) -> ast.AST:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise BadFormula(_("A formula can be up to %d steps deep.") % _MAX_DEPTH)
        checked: ast.AST = super().visit(node)
        self._depth -= 1
        return checked

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if not isinstance(node.value, int | float):
            raise _unreadable()
        return ast.Constant(float(str(node.value)))  # float() of a huge int would raise

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """True is 1, as in a spreadsheet. Python's `3 or 0` is 3."""
        self.generic_visit(node)
        return ast.IfExp(node, ast.Constant(1.0), ast.Constant(0.0))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in FUNCTIONS:
            raise _misused(node.id, FUNCTIONS[node.id].example)
        if node.id not in self._names:
            raise _unknown(node.id, self._names)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not isinstance(node.func, ast.Name) or node.keywords or node.func.id in self._names:
            raise _unreadable()
        name = node.func.id
        node.args = [self.visit(each) for each in node.args]  # type: ignore[misc]
        if name == "if_":
            if len(node.args) != 3:
                raise _misused("if", CHOICE_EXAMPLE)
            return ast.IfExp(*node.args)  # so that only the branch taken is worked out
        if name not in FUNCTIONS:
            raise _unknown(name, [*FUNCTIONS, "if"])
        function = FUNCTIONS[name]
        if not function.least <= len(node.args) <= function.most:
            raise _misused(name, function.example)
        return node
