"""Well-known rules, by name. The Chinese names are model-written."""

from typing import NamedTuple


class Preset(NamedTuple):
    en: str
    zh: str
    spelling: str


PRESETS = (
    Preset("Life", "康威生命游戏", "B3/S23"),
    Preset("HighLife", "高阶生命", "B36/S23"),
    Preset("Seeds", "种子", "B2/S"),
    Preset("Day & Night", "昼与夜", "B3678/S34678"),
    Preset("Life without Death", "不死生命", "B3/S012345678"),
    Preset("Maze", "迷宫", "B3/S12345"),
    Preset("Replicator", "复制者", "B1357/S1357"),
    Preset("Diamoeba", "菱形变形虫", "B35678/S5678"),
    Preset("2x2", "二乘二", "B36/S125"),
    Preset("Morley", "莫利", "B368/S245"),
    Preset("Anneal", "退火", "B4678/S35678"),
    Preset("Brian's Brain", "布赖恩的大脑", "/2/3"),
    Preset("Star Wars", "星球大战", "345/2/4"),
    Preset("Just Friends", "只是朋友", "B2-a/S12"),
    Preset("Hexagonal Life", "六边形生命", "B2/S34H"),
    Preset("Fredkin's Parity", "弗雷德金奇偶", "B13/S13V"),
)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower().replace("&", "and")))


_BY_NAME = {_key(name): preset.spelling for preset in PRESETS for name in (preset.en, preset.zh)}
_BY_NAME |= dict.fromkeys(("conway", "conwayslife"), _BY_NAME["life"])


def spelling_of_name(name: str) -> str | None:
    return _BY_NAME.get(_key(name))
