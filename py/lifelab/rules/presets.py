"""Well-known rules, by name. The Chinese names are model-written."""

import re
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
    Preset("Bosco's Rule", "博斯科规则", "R5,C0,M1,S34..58,B34..45,NM"),
    Preset("WireWorld", "线世界", "WireWorld"),
    Preset("Rule 30", "规则 30", "W30"),
    Preset("Rule 110", "规则 110", "W110"),
)
# Names that are understood but not listed: LifeWiki's Life-like rules, then some isotropic ones.
_OTHER_NAMES = {
    "B0123478/S01234678": "AntiLife",
    "B0123478/S34678": "InverseLife",
    "B01356/S012345": "Wickstretcher And The Parasites",
    "B014/S2": "Oils",
    "B028/S0124": "Invertamaze",
    "B08/S4": "Neon Blobs",
    "B1/S012345678": "H-trees",
    "B1/S014567": "Fuzz",
    "B1/S1": "Gnarl",
    "B1/S134567": "Snakeskin",
    "B12678/S15678": "Solid islands grow amongst static",
    "B1357/S02468": "Fredkin, Replicator 2",
    "B1358/S0247": "Feux",
    "B168/S236": "Forest of Ls",
    "B2/S0": "Live Free or Die",
    "B234/S": "Serviettes, Persian Rug",
    "B25678/S5678": "Iceballs",
    "B3/S012345678": "Flakes, Inkspot",
    "B3/S023": "DotLife",
    "B3/S0248": "Star Trek",
    "B3/S12": "Flock",
    "B3/S1234": "Mazectric",
    "B3/S123678": "Magnezones",
    "B3/S1237": "SnowLife",
    "B3/S124": "Corrosion of Conformity",
    "B3/S128": "EightFlock",
    "B3/S13": "LowLife",
    "B3/S23": "Conway, Conway's Life, Conway's Game of Life, Game of Life",
    "B3/S238": "EightLife, Pulsar Life",
    "B3/S245678": "Shoots and Roots",
    "B3/S4567": "Lifeguard 2",
    "B3/S45678": "Coral",
    "B34/S34": "3-4 Life, 34 Life",
    "B34/S35": "Dance",
    "B34/S456": "Bacteria",
    "B345/S0456": "Never happy",
    "B345/S2": "Blinkers",
    "B345/S4567": "Assimilation",
    "B345/S5": "Long Life",
    "B34568/S15678": "Spiral and polygonal growth",
    "B3457/S4568": "Gems",
    "B34578/S456": "Gems Minor",
    "B35/S23": "Grounded Life",
    "B35/S234578": "Land Rush",
    "B35/S236": "Eppstein",
    "B3567/S15678": "Bugs",
    "B35678/S34567": "Cheerios",
    "B35678/S4678": "Holstein",
    "B357/S1358": "Amoeba",
    "B357/S238": "Pseudo Life",
    "B3578/S24678": "Geology",
    "B36/S012345678": "HighLife without Death",
    "B36/S12": "HighFlock",
    "B36/S128": "IronFlock",
    "B36/S234578": "Land Rush 2",
    "B36/S235": "Virus",
    "B36/S238": "IronLife",
    "B36/S245": "sqrt replicator rule, Logarithmic replicator rule",
    "B367/S125678": "Slow Blob",
    "B367/S23": "DrighLife",
    "B3678/S1258": "2x2 2",
    "B3678/S135678": "Castles",
    "B3678/S235678": "Stains",
    "B368/S012345678": "LowDeath without Death",
    "B368/S128": "LowFlockDeath",
    "B368/S236": "Life SkyHigh",
    "B368/S238": "LowDeath",
    "B368/S245": "Move",
    "B37/S012345678": "DryLife without Death",
    "B37/S12": "DryFlock",
    "B37/S1234": "Mazectric with Mice",
    "B37/S12345": "Maze with Mice",
    "B37/S23": "DryLife",
    "B378/S012345678": "Plow World",
    "B378/S235678": "Coagulations",
    "B38/S012345678": "Pedestrian Life without Death",
    "B38/S12": "Pedestrian Flock",
    "B38/S128": "HoneyFlock",
    "B38/S23": "Pedestrian Life",
    "B38/S238": "HoneyLife",
    "B45/S12345": "Electrified Maze",
    "B45/S1235": "Oscillators Rule",
    "B45678/S2345": "Walled Cities",
    "B45678/S5678": "Majority",
    "B4678/S35678": "Vote 4/5, Vote 45",
    "B48/S234": "Lifeguard 1",
    "B56/S14568": "Rings 'n' Slugs",
    "B5678/S45678": "Vote",
    "B2n3/S23-q": "LeapLife",
    "B3/S2-i34q": "tlife",
    "B36/S2-i34q": "tHighLife",
    "B37/S2-i34q": "tDryLife",
    "B2in3/S123a": "Goat Flock",
    "B3-jknr4ity5ijk6i8/S23-a4city6c7c": "Glimmering Garden",
    "B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78": "Banks-I",
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e": "Snowflakes",
    "B2i34c/S2-i3": "Salad",
    "R5,C0,M1,S34..58,B34..45,NM": "Bosco",
}


_JOINT = re.compile(r"(?<=[^\W_])(?:['’]|[-_](?![0-9])|(?<![0-9])[-_])(?=[^\W_])")


def _key(name: str) -> str:
    """Case and the joints between words do not count. Any other mark makes another name."""
    name = "".join(name.lower().replace("&", "and").replace("×", "x").split())
    return _JOINT.sub("", name)


_BY_NAME = {_key(name): preset.spelling for preset in PRESETS for name in (preset.en, preset.zh)}
_BY_NAME |= {_key(name): rule for rule, names in _OTHER_NAMES.items() for name in names.split(",")}


def spelling_of_name(name: str) -> str | None:
    return _BY_NAME.get(_key(name))
