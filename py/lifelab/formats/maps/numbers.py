"""The numbers of a table, array, raster or picture, for a user's own code."""

import math
import re
from collections.abc import Callable

import numpy as np

from lifelab.core.rect import Rect
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.codecs import arrays, esri, literals
from lifelab.formats.draft import Draft
from lifelab.formats.intake.contents import is_picture, opening
from lifelab.formats.intake.recognise import recognising
from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.key import NOT_A_MAP
from lifelab.formats.maps.picture import MOST_PIXELS
from lifelab.formats.maps.series import in_columns
from lifelab.formats.maps.sheet import is_data
from lifelab.formats.maps.table import Table, table_of
from lifelab.formats.problems import TOO_MUCH
from lifelab.work import finish

Tell = Callable[[Phrase], object]

NO_NUMBERS = Problem(
    "no_numbers",
    "The table has no column of numbers. Read its words with the module csv.",
    "表格中没有数字列。请用 csv 模块读取其中的文字。",
)
WORDS_LEFT_OUT = Problem(
    "words_left_out",
    "Columns of words were left out: {names}.",
    "已略去文字列：{names}。",
)
NO_DATA = Problem(
    "nodata_as_zero",
    "{count:,} cells are NODATA, and were read as 0. "
    "To tell them apart, give read_array missing=np.nan.",
    "有 {count:,} 个格子是 NODATA，已读作 0。要区分它们，请给 read_array 传入 missing=np.nan。",
)


def numbers_in(data: bytes, missing: float | None, tell: Tell) -> Array:
    """Whole numbers come as int64. `missing` fills blanks and NODATA."""
    contents = finish(opening(data, lambda notice: tell(notice.phrase)))
    if isinstance(contents, bytes):
        if is_picture(contents):
            return finish(arrays.decoding_picture(contents)).numbers().astype(np.int64)
        array = _filled(arrays.array_in(contents), missing)
        fits = array.dtype.kind == "i" or (array.dtype.kind == "u" and array.max() < 2**63)
        return array.astype(np.int64 if fits else array.dtype.newbyteorder("="), order="C")
    array = _in_text(contents, missing, tell)
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    return whole if array.dtype.kind != "f" or (whole == array).all() else array.astype(np.float64)


def _filled(array: Array, missing: float | None) -> Array:
    is_float = array.dtype.kind == "f"
    return (
        np.where(np.isnan(array), np.float64(missing), array)
        if is_float and missing is not None
        else array
    )


def _in_text(text: str, missing: float | None, tell: Tell) -> Array:
    if esri.is_raster(text):
        values, nodata = finish(esri.decoding(text))
        gaps = (values == nodata) | (values != values)
        if missing is None and gaps.any():
            tell(NO_DATA(count=np.count_nonzero(gaps)).phrase)
        return np.where(gaps, np.float64(missing or 0), values) if gaps.any() else values
    listed = literals.as_lines(text)
    if flat := re.fullmatch(r"\s*+\[([-+0-9.eE,\s]++)\]\s*+", listed):
        listed = "".join(flat[1].split())
    turned = in_columns(listed)
    table = None if arrays.PLAIN_PBM.match(text) else table_of(turned or listed)
    if table and _holds_numbers(table):
        array = _in_table(table, missing)
        for notice in table.notices:
            tell(notice.phrase)
        return array.T if turned else array
    try:
        return _as_states(text, tell)
    except LifeError as error:
        raise (NO_NUMBERS() if error.problem is NOT_A_MAP else error) from None


def _holds_numbers(table: Table) -> bool:
    """Rows of digits such as "0110" are cells, and so is a table of symbols among blanks."""
    form = table.form
    if table.width == 1 and any(re.match(r"0\d|\d{20}", row[0]) for row in form.sample):
        return False
    if "word" not in form.kinds:
        return 2 * len(form.sample) >= form.judged or len(form.sample) > 2
    words = [i for i, kind in enumerate(form.kinds) if kind == "word"]
    labelled = bool(table.header) or words == [0]
    return len(words) < table.width and labelled and (is_data(table) or form.separator != " ")


def _in_table(table: Table, missing: float | None) -> Array:
    form = table.form
    if set(form.kinds) == {"number"}:
        # A blank is a gap in a series, but an empty cell in a map.
        blank = math.nan if form.names_columns or missing is not None else 0
        return _filled(finish(table.numbering(blank))[0], missing)
    columns = [table.column(index) for index in range(table.width)]
    names = table.header or [str(index + 1) for index in range(table.width)]
    if words := [name for name, column in zip(names, columns, strict=True) if column is None]:
        table.notices.append(WORDS_LEFT_OUT(names=", ".join(words)))
    return _filled(np.column_stack([column for column in columns if column is not None]), missing)


def _as_states(text: str, tell: Tell) -> Array:
    """Any other pattern or map."""
    draft = Draft(any_states=True)
    pattern = finish(finish(recognising(text, draft))(draft))
    for notice in pattern.notices:
        tell(notice)
    box = pattern.frame or pattern.shape.bounds or Rect(0, 0, 0, 0)
    if box.area > MOST_PIXELS:
        raise TOO_MUCH()
    return pattern.shape.blocks().to_array(box)
