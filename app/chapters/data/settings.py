"""What a link to /data holds. Columns go by their positions, from 1, so that no link holds a visitor's names."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import param

from ...framework.errors import UserError
from ...modelling.fields import param_fields
from ...tables import ENCODINGS, SEPARATOR_NAMES, DataError
from ..data_sets import DATA_SETS, OWN, DataField
from ..penalty_choice import PenaltySettings

Values = Mapping[str, Any]  # some of the settings, by name

COLUMN = (1, 16_384)
POSITIONS = r"^([0-9]{1,5}(-[0-9]{1,5})?(,|$)){0,9000}$"
DECIMAL_MARKS = {"point": ".", "comma": ","}

# The fields that decide how a file is read, which table that makes, and which model.
READING = ("sheet", "header", "decimal", "separator", "encoding", "missing")
TABLE = ("data", "upload", *READING)
COLUMNS = ("response", "weights", "groups", "inputs", "categories", "gaps", "baseline")
MODEL = (*TABLE, *COLUMNS, "penalty", *(name for name in param_fields() if name not in ("rule", "test_share")))

_FIELD_NAMES = {"header_row": "header", "categorical": "categories", "l1_ratio": "l1"}  # of `DataError.setting`


def _text(most: int, **about: Any) -> param.String:
    return param.String(None, regex=rf"(?s)^.{{0,{most}}}$", **about)


def _detected(choices: Mapping[str, str], label: str) -> param.Selector:
    return param.Selector(default="auto", objects={"Detect": "auto", **choices}, label=label)


class DataSettings(PenaltySettings):
    """The options of a fit are added below, from their one declaration."""

    data = DataField(lambda table: True, default="diabetes", objects=DATA_SETS | {"Your table": OWN})

    upload = _text(40, doc="Stands for the file that this visitor sent.")
    sheet = _text(200, label="Sheet")
    header = param.Integer(None, bounds=(0, 10_000), label="Header row", doc="0 for none.")
    decimal = _detected({name.title(): name for name in DECIMAL_MARKS}, "Decimal mark")
    separator = _detected({name.title(): name for name in SEPARATOR_NAMES}, "Separator")
    encoding = _detected(ENCODINGS, "Encoding")
    missing = _text(500, label="Also missing", doc="More ways to write a missing value, separated by semicolons.")

    response = param.Integer(None, bounds=COLUMN, label="Response", doc="A column’s position.")
    weights = param.Integer(None, bounds=COLUMN, label="Weights", doc="A column’s position.")
    groups = param.Integer(
        None, bounds=(0, COLUMN[1]), label="Groups", doc="The column whose rows are held out together; 0 for none."
    )
    inputs = param.String(None, regex=POSITIONS, label="Inputs", doc="Columns’ positions, such as 1-4,7.")
    categories = param.String(None, regex=POSITIONS, label="Categories", doc="Inputs whose numbers are categories.")
    gaps: param.Selector[str] = param.Selector(
        default="auto",
        objects={"Drop if few rows, else fill": "auto", "Drop their rows": "drop", "Fill with the mean": "fill"},
        label="Gaps",
        doc="In inputs that are numbers.",
    )
    baseline: param.Selector[str] = param.Selector(
        default="none",
        objects={"None: an input for each category": "none", "The first category": "first"},
        label="Baseline",
        doc="The category that gets no input.",
    )

    against: param.Selector[str] = param.Selector(
        default="lambda", objects={"λ": "lambda", "L1 norm": "norm", "Degrees of freedom": "df"}, label="Paths against"
    )
    first = param.Integer(None, bounds=COLUMN, label="First input", doc="Of the pair: its position among the inputs.")
    second = param.Integer(None, bounds=COLUMN, label="Second input", doc="Likewise.")

    comparison_seen = param.Boolean(False, doc="Whether that stage has been in sight since its settings changed.")
    pair_seen = param.Boolean(False, doc="Likewise.")

    unlinked = frozenset(["upload", *READING, "comparison_seen", "pair_seen"])


for _name, _field in param_fields().items():
    DataSettings.param.add_parameter(_name, _field)


@contextmanager
def refusing() -> Iterator[None]:
    """Tell the user of a fault in the data, and which control can mend it."""
    try:
        yield
    except DataError as error:
        control = DataSettings.fields().get(_FIELD_NAMES.get(error.setting or "", error.setting or ""))
        raise UserError(f"{error} (See “{control.label}”.)" if control else str(error)) from None
