"""A feed-forward network of any shape, trained by backpropagation."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cities import InputError
from cities.arrays import Floats

# Adam's usual constants (Kingma and Ba, 2015).
MOMENTUM = 0.9
SQUARES_MOMENTUM = 0.999
TINY = 1e-8


class Activation(NamedTuple):
    output: Callable[[Floats], Floats]  # of a unit's weighted sum
    slope: Callable[[Floats], Floats]  # of its output


def sigmoid(sums: Floats) -> Floats:
    """1 / (1 + exp(-sum)), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * sums)


def softplus(sums: Floats) -> Floats:
    return np.logaddexp(0.0, sums)


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda output: output * (1 - output)),
    "tanh": Activation(np.tanh, lambda output: 1 - output * output),
    "relu": Activation(lambda sums: np.maximum(sums, 0.0), np.sign),
    "softplus": Activation(softplus, lambda output: -np.expm1(-output)),
    "linear": Activation(lambda sums: sums, np.ones_like),
}


class Layer(NamedTuple):
    weights: Floats  # [from, to]
    biases: Floats


class Network:
    """Fully connected layers: `Network(2, [4, 2, 1])` has 2 inputs, two hidden layers and 1 output.

    Data has a row for each example. A sigmoid output is a probability, and its loss is the
    cross-entropy; any other has half the squared error.
    """

    def __init__(
        self,
        inputs: int,
        layers: Sequence[int],
        *,
        hidden: str = "tanh",
        output: str = "sigmoid",
        seed: int | np.random.Generator = 1,
    ) -> None:
        self.shape = (inputs, *layers)
        if len(self.shape) < 2 or not all(isinstance(n, Integral) and n > 0 for n in self.shape):
            raise InputError(
                f"a network needs 1 or more inputs, layers and units, not {self.shape}"
            )
        for name in (hidden, output):
            if name not in ACTIVATIONS:
                raise InputError(f"an activation must be {' | '.join(ACTIVATIONS)}, not {name!r}")
        self._hidden, self._output = ACTIVATIONS[hidden], ACTIVATIONS[output]
        self._classifies = output == "sigmoid"
        self._rng = np.random.default_rng(seed)
        self.parameters = np.zeros(sum((into + 1) * out for into, out in pairwise(self.shape)))
        for weights, _ in self.layers:
            # Glorot's scale, at which signals neither die away nor blow up from layer to layer.
            weights[:] = self._rng.normal(0, np.sqrt(2 / sum(weights.shape)), weights.shape)
        self._mean_gradient, self._mean_square = np.zeros((2, len(self.parameters)))
        self._updates = 0

    @property
    def layers(self) -> list[Layer]:
        """Each layer's weights and biases, as views of `parameters`."""
        return self._split(self.parameters)

    def predict(self, inputs: ArrayLike) -> Floats:
        """A row of outputs for each row of inputs."""
        return self._output.output(self.sums(inputs))

    def sums(self, inputs: ArrayLike) -> Floats:
        """The outputs before their activation: for a sigmoid, the log-odds."""
        return self._forward(_rows(inputs, self.shape[0], "inputs"))[-1]

    def loss(self, inputs: ArrayLike, targets: ArrayLike) -> float:
        """The mean over the rows."""
        rows, wanted = self._examples(inputs, targets)
        return self._loss(self._forward(rows)[-1], wanted)

    def gradient(self, inputs: ArrayLike, targets: ArrayLike) -> Floats:
        """The slope of the loss along each of `parameters`."""
        return self._backpropagate(*self._examples(inputs, targets))[1]

    def learn(self, inputs: ArrayLike, targets: ArrayLike, rate: float = 0.01) -> float:
        """Take one step down the gradient, by Adam's rule. Gives the loss before the step."""
        if not 0 < rate < np.inf:
            raise InputError(f"the learning rate must be above 0, not {rate}")
        loss, gradient = self._backpropagate(*self._examples(inputs, targets))
        self._updates += 1
        self._mean_gradient += (1 - MOMENTUM) * (gradient - self._mean_gradient)
        self._mean_square += (1 - SQUARES_MOMENTUM) * (gradient * gradient - self._mean_square)
        direction = self._mean_gradient / (1 - MOMENTUM**self._updates)
        size = np.sqrt(self._mean_square / (1 - SQUARES_MOMENTUM**self._updates))
        self.parameters -= rate * direction / (size + TINY)
        return loss

    def train(
        self,
        inputs: ArrayLike,
        targets: ArrayLike,
        epochs: int = 500,
        rate: float = 0.01,
        batch: int = 32,
    ) -> list[float]:
        """Learn from every row in each epoch, in shuffled batches. Gives each epoch's mean loss."""
        if epochs < 0 or batch < 1:
            raise InputError(f"epochs must be 0 or more and batch 1 or more, not {epochs}, {batch}")
        rows, wanted = self._examples(inputs, targets)
        losses = []
        for _ in range(epochs):
            parts = np.split(self._rng.permutation(len(rows)), range(batch, len(rows), batch))
            total = sum(len(part) * self.learn(rows[part], wanted[part], rate) for part in parts)
            losses.append(total / len(rows))
        return losses

    def _forward(self, rows: Floats) -> list[Floats]:
        """What goes into each layer, and then the last layer's sums."""
        *hidden, last = self.layers
        signals = [rows]
        for weights, biases in hidden:
            signals.append(self._hidden.output(signals[-1] @ weights + biases))
        return [*signals, signals[-1] @ last.weights + last.biases]

    def _backpropagate(self, rows: Floats, wanted: Floats) -> tuple[float, Floats]:
        """The loss and its gradient. A unit's error is the slope of the loss along its sum."""
        *signals, sums = self._forward(rows)
        outputs = self._output.output(sums)
        errors = (outputs - wanted) / len(rows)
        if not self._classifies:  # the cross-entropy's slope cancels the sigmoid's
            errors *= self._output.slope(outputs)
        gradient = np.empty_like(self.parameters)
        layers, slopes = self.layers, self._split(gradient)
        for depth in reversed(range(len(layers))):
            slopes[depth].weights[:] = signals[depth].T @ errors
            slopes[depth].biases[:] = errors.sum(axis=0)
            if depth:
                errors = (errors @ layers[depth].weights.T) * self._hidden.slope(signals[depth])
        return self._loss(sums, wanted), gradient

    def _loss(self, sums: Floats, wanted: Floats) -> float:
        if self._classifies:
            return float((softplus(sums) - wanted * sums).sum() / len(sums))
        return float(0.5 * np.square(self._output.output(sums) - wanted).sum() / len(sums))

    def _split(self, values: Floats) -> list[Layer]:
        layers, start = [], 0
        for into, out in pairwise(self.shape):
            block = values[start : start + (into + 1) * out].reshape(into + 1, out)
            layers.append(Layer(block[:-1], block[-1]))
            start += block.size
        return layers

    def _examples(self, inputs: ArrayLike, targets: ArrayLike) -> tuple[Floats, Floats]:
        rows, wanted = (
            _rows(inputs, self.shape[0], "inputs"),
            _rows(targets, self.shape[-1], "targets"),
        )
        if len(rows) != len(wanted):
            raise InputError(f"there are {len(rows)} rows of inputs but {len(wanted)} of targets")
        if self._classifies and not 0 <= wanted.min() <= wanted.max() <= 1:
            raise InputError('a sigmoid output needs targets from 0 to 1; use output="linear"')
        return rows, wanted


def _rows(values: ArrayLike, width: int, role: str) -> Floats:
    """A flat list is a column if the width is 1, and otherwise one row."""
    try:
        rows = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{role} must be rows of numbers, all of one length") from None
    if rows.ndim < 2:
        rows = rows.reshape((-1, 1) if width == 1 else (1, -1))
    if rows.shape[1:] != (width,) or not len(rows):
        raise InputError(f"{role} must be 1 or more rows of {width}, not of shape {rows.shape}")
    if not np.isfinite(rows).all():
        raise InputError(f"{role} must not hold NaN or infinity")
    return rows
