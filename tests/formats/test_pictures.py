"""PNG and BMP, against Pillow, and which colour is which state."""

import io
import struct
import tracemalloc
import zlib

import numpy as np
import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from map_files import WIRES, cells_of, read, said, saved, zipped

import lifelab
from lifelab import LifeError, read_array
from lifelab.formats.problems import MEGABYTE

Image = pytest.importorskip("PIL.Image")

MAP = np.array([[0, 2, 1, 3, 3], [3, 0, 0, 0, 3], [0, 3, 3, 3, 0]])
OWN = [list(bytes.fromhex(state.colour[1:])) for state in WIRES.palette]
NOISE = np.random.default_rng(1).integers(0, 256, (23, 19, 4), np.uint8)


def painted(colours, array=MAP):
    return Image.fromarray(np.array(colours, np.uint8)[array])


def file_of(image, kind="PNG", **options):
    return saved(image.save, kind, **options)


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_of(width, height, lines, depth=8, colours=0):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colours, 0, 0, 0))
    return png.signature + header + chunk(b"IDAT", zlib.compress(lines, 1)) + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("kind", "mode", "shown"),
    [
        *(("PNG", mode, mode) for mode in ("L", "LA", "RGB", "RGBA")),
        *(("BMP", mode, mode) for mode in ("L", "RGB")),
        *((kind, "1", "L") for kind in ("PNG", "BMP")),
        *((kind, "P", "RGB") for kind in ("PNG", "BMP")),
        ("BMP", "RGBA", "RGB"),
    ],
)
def test_pixels_are_those_that_pillow_sees(kind, mode, shown):
    source = Image.fromarray(NOISE if "A" in mode else NOISE[..., :3])
    data = file_of(source.convert(mode), kind)
    assert np.array_equal(read_array(data), Image.open(io.BytesIO(data)).convert(shown))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(1, 12), st.integers(1, 12), st.sampled_from([0, 2, 4, 6]), st.integers(0, 999))
def test_any_mixture_of_filters_is_undone(width, height, colours, seed):
    rng = np.random.default_rng(seed)
    lines = rng.integers(0, 256, (height, 1 + width * {0: 1, 2: 3, 4: 2, 6: 4}[colours]), np.uint8)
    lines[:, 0] = rng.integers(0, 5, height)
    data = png_of(width, height, lines.tobytes(), 8, colours)
    assert np.array_equal(read_array(data), Image.open(io.BytesIO(data)))


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
@pytest.mark.parametrize("size", [(1, 1), (3, 2), (13, 11)])
def test_every_depth_with_and_without_interlace(size, depth, interlace):
    rng = np.random.default_rng(depth)
    grey = rng.integers(0, 2**depth, size)
    options = {"size": size[::-1], "bitdepth": depth, "interlace": interlace}
    data = saved(png.Writer(greyscale=True, **options).write, grey.tolist())
    assert np.array_equal(read_array(data), grey * (255 // (2**depth - 1) or 1))
    if depth < 16:
        palette = rng.integers(0, 256, (2**depth, 4))
        writer = png.Writer(palette=list(map(tuple, palette.tolist())), **options)
        assert np.array_equal(read_array(saved(writer.write, grey.tolist())), palette[grey])
    else:
        rgb = rng.integers(0, 2**16, (*size, 3))
        data = saved(
            png.Writer(greyscale=False, **options).write, rgb.reshape(size[0], -1).tolist()
        )
        assert np.array_equal(read_array(data), rgb)


@pytest.mark.parametrize(
    ("bits", "masks"), [(16, (0xF800, 0x7E0, 0x1F)), (32, (0xFF000000, 0xFF0000, 0xFF00))]
)
def test_a_bmp_with_masks_from_the_top_down(bits, masks):
    pixels = NOISE.tobytes()[: 4 * 3 * bits // 8]
    header = struct.pack("<IiiHHI20x3I", 40, 4, -3, 1, bits, 3, *masks)
    data = b"BM" + struct.pack("<I4xI", 66 + len(pixels), 66) + header + pixels
    assert np.array_equal(read_array(data), Image.open(io.BytesIO(data)))


@pytest.mark.parametrize("kind", ["PNG", "BMP"])
@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_dark_is_live_and_that_is_said(kind, mode):
    data = file_of(painted([255, 0], MAP // 3).convert(mode), kind)
    for rule in (None, WIRES):
        pattern = read(data, rule)
        assert cells_of(pattern) == (MAP // 3).tolist() and "“#000000” as live" in said(pattern)
    assert cells_of(read(data, None, swapped=True)) == (1 - MAP // 3).tolist()


def test_what_is_clear_is_dead():
    white_on_clear = painted([[0, 0, 0, 0], [255] * 4], MAP // 3)
    keyed = file_of(painted([[9, 9, 9], [200] * 3], MAP // 3), transparency=(9, 9, 9))
    for data in (file_of(white_on_clear), keyed):
        assert cells_of(read(data, None)) == (MAP // 3).tolist()


def test_the_rules_own_colours_and_its_numbers_need_no_word():
    for image in (painted(OWN), painted(OWN).quantize(4), painted(range(4))):
        assert cells_of(pattern := read(file_of(image))) == MAP.tolist() and not pattern.notices
    red_on_black = file_of(painted([[0, 0, 0], [255, 42, 42]], MAP // 3))
    assert cells_of(read(red_on_black, None)) == (MAP // 3).tolist()


@pytest.mark.parametrize("kind", ["PNG", "BMP"])
@pytest.mark.parametrize("mode", ["L", "P", "RGB"])
def test_a_few_flat_colours_stay_apart_however_near(kind, mode):
    def states(greys, array):
        return cells_of(read(file_of(painted(greys, array).convert(mode), kind)))

    assert states([110, 100], MAP // 3) == (MAP // 3).tolist()
    assert states(range(4), MAP) == MAP.tolist()


def test_other_colours_go_to_the_nearest_states():
    model = lifelab.read_model(
        'STATES = {"sea": "navy", "sand": "khaki", "tree": "green", "fire": "hsl(0, 100%, 50%)"}\n'
        "def next_generation(world):\n    return world"
    )
    data = file_of(painted([[30, 60, 200], [250, 240, 170], [40, 170, 60], [230, 70, 20]]))
    pattern = read(data, model)
    assert cells_of(pattern) == MAP.tolist() and "“#28aa3c” as state 2 (tree)" in said(pattern)


def test_a_key_names_colours_as_css_does():
    data = file_of(painted([[255, 255, 255], [255, 0, 0], [0, 0, 255], [17, 34, 51]]))
    pattern = read(data, key={"white": 0, "#F00": 1, "rgb(0, 0, 255)": 2, "#112233": "wire"})
    assert cells_of(pattern) == MAP.tolist() and not pattern.notices
    assert pattern.key[3] == {"symbol": "#112233", "count": 7, "state": 3}


def test_a_blurred_picture_is_parted_into_dark_and_light():
    dark = NOISE[..., 3] < 100
    pattern = read(
        file_of(Image.fromarray(NOISE[..., :3] // 5 + np.uint8(200) * ~dark[..., None])), None
    )
    assert cells_of(pattern) == dark.tolist() and "colours were merged" in said(pattern)


PAINTS = np.array([[60, 170, 70], [40, 80, 200], [150, 150, 150], [230, 40, 30]])


@pytest.mark.parametrize(("unevenness", "mode"), [(1, "RGB"), (3, "RGB"), (9, "RGB"), (3, "P")])
def test_the_uneven_shades_of_a_paint_are_one_colour(unevenness, mode):
    rng = np.random.default_rng(1)
    states = rng.integers(0, 3, (40, 60))
    states[5, 5] = 3
    pixels = PAINTS[states] + rng.integers(-unevenness, unevenness + 1, (40, 60, 3))
    image = Image.fromarray(pixels.astype(np.uint8))
    data = file_of(image.quantize(method=Image.Quantize.MAXCOVERAGE) if mode == "P" else image)
    offered = read(data).key
    assert sorted(one["count"] for one in offered) == sorted(np.bincount(states.ravel()))
    chosen = {one["symbol"]: 3 - one["state"] for one in offered}
    assert np.array_equal(cells_of(read(data, key=chosen)), 3 - np.array(cells_of(read(data))))
    by_paint = {f"rgb{tuple(paint)}": state for state, paint in enumerate(PAINTS.tolist())}
    assert cells_of(read(data, key=by_paint)) == states.tolist()


def test_the_soft_edges_of_a_scaled_picture_leave_few_colours_to_choose_for():
    blocks = PAINTS[np.array([[0, 1, 0], [2, 0, 3]])].astype(np.uint8)
    image = Image.fromarray(blocks.repeat(83, 0).repeat(83, 1)).resize((61, 41), Image.LANCZOS)
    offered = {one["symbol"] for one in read(file_of(image)).key}
    assert len(image.getcolors()) > 50 and len(offered) < 12
    assert offered >= {"#" + bytes(paint).hex() for paint in PAINTS.tolist()}


def test_a_gradient_keeps_its_shades():
    greys = np.arange(256, dtype=np.uint8).reshape(16, 16)
    pattern = read(file_of(Image.fromarray(greys)), None)
    assert cells_of(pattern) == (greys < 128).tolist() and "merged" not in said(pattern)


def test_in_a_zip_a_picture_counts_only_if_it_is_alone():
    picture = file_of(painted(OWN))
    assert cells_of(read(zipped({"map.png": picture, "notes.txt": "Our map."}))) == MAP.tolist()
    assert read(zipped({"how.png": picture, "glider.rle": "bo$2bo$3o!"})).population == 5


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "TIFF", "WebP", "PPM"])
def test_other_pictures_are_named_with_what_to_do(kind):
    with pytest.raises(LifeError, match=f"{kind} files. Save.* as PNG"):
        read(file_of(painted(OWN), kind))


@pytest.mark.parametrize("kind", ["PNG", "BMP"])
def test_a_picture_cut_anywhere_says_so_and_a_changed_byte_never_crashes(kind):
    data = file_of(painted(OWN).quantize(4), kind)
    for length in range(18, len(data)):
        with pytest.raises(LifeError, match=f"{kind} picture is cut off"):
            read(data[:length])
        try:
            read(data[:length] + bytes([data[length] ^ 0x81]) + data[length + 1 :])
        except LifeError as error:
            assert "\n" not in str(error)


def test_a_bomb_is_never_unpacked():
    vast, padded = png_of(60_000, 60_000, b""), png_of(2, 2, bytes(40 * MEGABYTE))
    tracemalloc.start()
    try:
        with pytest.raises(LifeError, match="too large, at 60,000 × 60,000"):
            read(vast)
        assert read_array(padded).shape == (2, 2)
        assert tracemalloc.get_traced_memory()[1] < 4 * MEGABYTE
    finally:
        tracemalloc.stop()
