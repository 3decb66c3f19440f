"""The packed step: a board's next generation in some thirty NumPy calls, 64 cells an operation."""

import numpy as np

from lifelab.core.shape import Words
from lifelab.engine.edges import last_bit, record_framing
from lifelab.engine.stepper import Stepper
from lifelab.engine.tape import Tape, word
from lifelab.rules.circuit import Circuit
from lifelab.rules.grid import Grid

_BAND_WORDS = 20_000
"""A board is stepped in bands of columns about this big, whose scratch arrays stay in the cache."""
_ONE, _SIXTY_THREE = word(1), word(63)


class NumpyStepper(Stepper):
    def __init__(self, circuit: Circuit, grid: Grid, buffers: list[Words]) -> None:
        self._circuit, self._grid, self._buffers = circuit, grid, buffers
        _, columns, self._rows = buffers[0].shape
        self._columns = columns - 2
        bands = -(-self._columns * self._rows // _BAND_WORDS)
        self._band = -(-self._columns // bands)
        self._scratch: list[Words] = []
        self._tapes: dict[tuple[int, int], Tape] = {}
        self.bands = range(0, self._columns, self._band)
        self.band_cost = (self._band * self._rows + 1000) * (len(circuit) + 10)

    def step_band(self, source: int, band: int) -> None:
        tape = self._tapes.get((source, band))
        if tape is None:
            tape = self._tapes[source, band] = self._record(source, band)
        tape.play()

    def _record(self, source: int, first: int) -> Tape:
        circuit, rows = self._circuit, self._rows
        stop = min(first + self._band, self._columns)
        tape = Tape(self._scratch, (self._band + 2) * rows)
        if first == 0:
            record_framing(tape, self._grid, self._buffers[source])
        # The band and a column on either side, each plane as one flat run of words.
        planes = [plane[first : stop + 2].ravel() for plane in self._buffers[source]]
        targets = [plane[first + 1 : stop + 1].ravel() for plane in self._buffers[1 - source]]
        edge = last_bit(self._grid) if stop == self._columns else 63

        (alive,) = tape.gates(circuit.alive, planes)
        signals = tape.gates(circuit.across, self._record_neighbours(tape, alive, edge))
        size = len(targets[0])
        inputs = [signals[i][1 + dy : size - 1 + dy] for dy, i in circuit.taps]
        inputs += [plane[rows + 1 : -rows - 1] for plane in planes]
        tape.gates(circuit.down, inputs, into=[target[1:-1] for target in targets])
        if edge != 63:
            for target in targets:
                tape.call(np.bitwise_and, target[-rows:], word((2 << edge) - 1), target[-rows:])
        return tape

    def _record_neighbours(self, tape: Tape, alive: Words, edge: int) -> list[Words]:
        """The cells to the west, the cells themselves, and those to the east."""
        rows = self._rows
        left, middle, right = alive[: -2 * rows], alive[rows:-rows], alive[2 * rows :]
        west, east, carry = (tape.array(len(middle)) for _ in range(3))
        tape.call(np.left_shift, middle, _ONE, west)
        tape.call(np.right_shift, left, _SIXTY_THREE, carry)
        tape.call(np.bitwise_or, west, carry, west)
        tape.call(np.right_shift, middle, _ONE, east)
        tape.call(np.left_shift, right, _SIXTY_THREE, carry)
        if edge != 63:
            tape.call(np.left_shift, right[-rows:], word(edge), carry[-rows:])
        tape.call(np.bitwise_or, east, carry, east)
        return [west, middle, east]
