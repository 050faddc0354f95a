"""Formulas in a question file: arithmetic, comparisons and the core's functions. They are parsed, never executed."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from inspect import signature
from itertools import pairwise
from typing import Any

import shrinkage_core as core
from shrinkage_core.plane import Plane

from ..authoring.faults import unknown
from ..framework.errors import UserError

LONGEST = 300  # characters, which also bounds how deeply a formula can nest

Values = Mapping[str, float]
Compiled = Callable[[Values], float]


def _in_notation(key: str, l1_ratio: float) -> Callable[[float, float], float]:
    def convert(lam: float, rows: float) -> float:
        converted = core.to_notation(key, lam, l1_ratio, rows=round(rows))
        assert converted is not None
        return converted[0]

    return convert


FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "abs": lambda x: abs(x),
    "sign": lambda x: (x > 0) - (x < 0),
    "sqrt": lambda x: math.sqrt(x),
    "exp": lambda x: math.exp(x),
    "log": lambda x: math.log(x),
    "min": lambda a, b, *more: min(a, b, *more),
    "max": lambda a, b, *more: max(a, b, *more),
    "soft_threshold": core.soft_threshold,
    "hard_threshold": core.hard_threshold,
    "shrink": lambda b, lam, l1: core.Penalty(l1).shrink(b, lam),
    "penalty": lambda l1, first, *more: core.Penalty(l1).value([first, *more]),
    "solution1": lambda b1, b2, rho, lam, l1: Plane(rho, l1, (b1, b2)).at_lambda(lam).coef[0],
    "solution2": lambda b1, b2, rho, lam, l1: Plane(rho, l1, (b1, b2)).at_lambda(lam).coef[1],
    "textbook_lasso_lambda": _in_notation("textbook_lasso", 1),
    "textbook_ridge_lambda": _in_notation("textbook_ridge", 0),
}
OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.And: all,
    ast.Or: any,
}
AS_TYPED = str.maketrans(
    {"^": "**", "²": "**2", "³": "**3", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
    | {"λ": "lam", "β": "beta", "ρ": "rho"}
    | dict.fromkeys("−–—", "-")
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)


def _compile(node: ast.expr, names: list[str]) -> Compiled:
    """`names` gains those that the formula uses."""

    def applying(function: Callable[..., Any], *operands: ast.expr) -> Compiled:
        parts = [_compile(operand, names) for operand in operands]
        return lambda values: float(function(*(part(values) for part in parts)))

    match node:
        case ast.Constant(int() | float() as number):
            return lambda _: float(number)
        case ast.Name(name):
            names.append(name)
            return lambda values: float(values[name])
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return applying(OPERATORS[type(op)], operand)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return applying(OPERATORS[type(op)], left, right)
        case ast.BoolOp(op, operands):
            parts = [_compile(operand, names) for operand in operands]
            return lambda values: float(OPERATORS[type(op)](part(values) for part in parts))
        case ast.Compare(left, ops, rest) if all(type(op) in OPERATORS for op in ops):
            pairs = zip(ops, pairwise([left, *rest]), strict=True)
            links = [applying(OPERATORS[type(op)], *pair) for op, pair in pairs]
            return lambda values: float(all(link(values) for link in links))
        case ast.Call(ast.Name(name), arguments, []):
            if name not in FUNCTIONS:
                raise unknown("a function", name, FUNCTIONS)
            try:
                signature(FUNCTIONS[name]).bind(*arguments)
            except TypeError as error:
                raise UserError(f"{name} is called wrongly: {error}.") from None
            return applying(FUNCTIONS[name], *arguments)
        case ast.Tuple():
            raise UserError("a comma only separates a function’s arguments. Write decimals with a point: 0.5.")
    raise UserError(f"“{ast.unparse(node)}” is not arithmetic, a comparison or a call of a listed function.")


class Formula:
    """Call it with the values of its names. True is 1 and false is 0."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise UserError(f"a formula can have {LONGEST} characters at most.")
        source = re.sub(r"\blambda\b(?!\s*:)", "lam", " ".join(text.translate(AS_TYPED).split()))
        try:
            tree = ast.parse(source, mode="eval")
        except (SyntaxError, ValueError):
            cure = "Write products as 2 * b, equality as ==, and sizes as abs(b), with no $ or backslash."
            raise UserError(f"“{text}” is not a formula. {cure}") from None
        self.text = text
        self.names: list[str] = []
        self._compiled = _compile(tree.body, self.names)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Formula, (self.text,)

    def check_names(self, known: Collection[str]) -> None:
        for name in self.names:
            if name not in known:
                raise unknown("a name that this formula can use", name, known)

    def holds(self, values: Values) -> bool:
        """Whether it is true. Where it has no value, it is not."""
        try:
            return bool(self(values))
        except UserError:
            return False

    def __call__(self, values: Values) -> float:
        try:
            if math.isfinite(result := self._compiled(values)):
                return result + 0.0
            cause = "not a finite number"
        except (ArithmeticError, ValueError) as error:
            cause = str(error)
        where = ", ".join(f"{name} = {value:g}" for name, value in values.items())
        raise UserError(f"“{self.text}” has no value{f' at {where}' * bool(where)} ({cause}).")
