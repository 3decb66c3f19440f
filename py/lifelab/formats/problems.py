"""The limits on pattern files, and the faults that several formats can have."""

from lifelab.errors import Phrase, Problem

MEGABYTE = 2**20
MOST_BYTES = 128 * MEGABYTE
MOST_CELLS = 300_000_000
"""A little more than the largest board holds."""
MOST_BLOCKS = 16_000_000
LONGEST_RUN = 10_000_000
MOST_DIGITS = 18
MOST_ROWS = 1_000_000

TOO_BIG = Problem(
    "file_too_big",
    f"The file is too large: the limit is {MOST_BYTES // MEGABYTE} MB, unpacked.",
    f"文件太大：上限为 {MOST_BYTES // MEGABYTE} MB（按解压后计）。",
)
TOO_MUCH = Problem(
    "pattern_too_big",
    f"The pattern is too large: the limit is {MOST_CELLS:,} cells, in {MOST_BLOCKS:,} squares of "
    "8×8. A macrocell file can hold more.",
    f"图案太大：上限为 {MOST_CELLS:,} 个细胞，且最多占 {MOST_BLOCKS:,} 个 8×8 方块。"
    "macrocell 文件可以容纳更多。",
)
TOO_MANY_ROWS = Problem(
    "too_many_rows",
    f"The board is too large: a picture, table or array has at most {MOST_ROWS:,} rows or columns.",
    f"棋盘太大：图画、表格或数组最多有 {MOST_ROWS:,} 行或列。",
)
AT_LINE = Problem("at_line", "Line {line}: {cause}", "第 {line} 行：{cause}")
STRAY = Problem(
    "stray_text",
    "Line {line}: “{text}” does not belong in {format} data.",
    "第 {line} 行：“{text}”不应出现在 {format} 数据中。",
)
UNEVEN = Problem(
    "uneven_rows",
    "Line {line} has {count} cells, but the first row has {width}. Is the grid cut off?",
    "第 {line} 行有 {count} 个细胞，但第一行有 {width} 个。表格是不是被截断了？",
)
PASSED_OVER = Problem(
    "line_passed_over",
    "Line {line} was read as a note, and not as a row: “{text}”.",
    "第 {line} 行已当作说明文字，而不是一行数据：“{text}”。",
)
OTHER_FORMAT = Problem(
    "other_format",
    "Life Lab does not read {kind} files. {advice}",
    "生命实验室不能读取 {kind} 文件。{advice}",
)
SAVE_AS_PNG: Phrase = {
    "en": "Save the picture as PNG, with one pixel for each cell.",
    "zh": "请把图片另存为 PNG，每个细胞一个像素。",
}
BAD_STATE = Problem(
    "bad_state",
    "Line {line}: a cell has state {state}, but the rule {rule} has only states 0 to {last}.",
    "第 {line} 行：有细胞的状态为 {state}，但规则 {rule} 只有 0 到 {last} 这些状态。",
)
CUT_OFF = Problem(
    "cut_off",
    "The pattern is cut off at line {line}. Download or copy all of it again.",
    "图案在第 {line} 行被截断了。请重新完整地下载或复制。",
)
