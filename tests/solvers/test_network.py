"""The feed-forward network: its gradients against differences, and its learning against data."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities import InputError
from solvers.network import ACTIVATIONS, Network

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
sizes, activations = st.integers(1, 4), st.sampled_from(list(ACTIVATIONS))


@given(sizes, st.lists(sizes, min_size=1, max_size=3), activations, activations, st.integers(0, 99))
def test_the_gradient_matches_central_differences(inputs, layers, hidden, output, seed):
    rng, step = np.random.default_rng(seed), 1e-6
    network = Network(inputs, layers, hidden=hidden, output=output)
    network.parameters[:] = rng.normal(size=len(network.parameters))
    rows, targets = rng.normal(size=(5, inputs)), rng.random((5, layers[-1]))
    slopes = []
    for index, value in enumerate(network.parameters.copy()):
        losses = []
        for moved in (value + step, value - step, value):
            network.parameters[index] = moved
            losses.append(network.loss(rows, targets))
        slopes.append((losses[0] - losses[1]) / (2 * step))
    assert network.gradient(rows, targets) == pytest.approx(slopes, rel=1e-5, abs=1e-6)


def test_outputs_and_loss_follow_the_textbook_formulas():
    network, (rows, targets) = Network(2, [4, 2, 1]), map(np.array, XOR)
    network.parameters[:] = np.random.default_rng(0).normal(size=len(network.parameters))
    first, second, last = network.layers
    assert [layer.weights.shape for layer in network.layers] == [(2, 4), (4, 2), (2, 1)]
    hidden = np.tanh(np.tanh(rows @ first.weights + first.biases) @ second.weights + second.biases)
    chances = 1 / (1 + np.exp(-(hidden @ last.weights + last.biases)[:, 0]))
    assert network.predict(rows)[:, 0] == pytest.approx(chances)
    cross_entropy = -np.log(np.where(targets, chances, 1 - chances)).mean()
    assert network.loss(rows, targets) == pytest.approx(cross_entropy)


def test_a_hidden_layer_is_needed_for_exclusive_or():
    deep, shallow = Network(2, [4, 1]), Network(2, [1])
    assert deep.train(*XOR, epochs=300, rate=0.05)[-1] < 0.05
    assert deep.predict(XOR[0]).round().ravel().tolist() == XOR[1]
    assert shallow.train(*XOR, epochs=300, rate=0.05)[-1] == pytest.approx(np.log(2), abs=0.01)


def test_households_are_scored_better_than_by_the_commonest_answer():
    table = np.loadtxt(Path(__file__).with_name("households.csv"), delimiter=",", skiprows=1)
    test, training = table[:10], table[10:]
    mean, spread = training[:, :2].mean(axis=0), training[:, :2].std(axis=0)

    def accuracy(network, rows):
        return np.mean(network.predict((rows[:, :2] - mean) / spread)[:, 0].round() == rows[:, 2])

    networks = [Network(2, [4, 2, 1], output="softplus", seed=seed) for seed in range(8)]
    for network in networks:
        network.train((training[:, :2] - mean) / spread, training[:, 2], epochs=400, rate=0.02)
    assert np.mean([accuracy(network, training) for network in networks]) >= 0.9
    assert np.mean([accuracy(network, test) for network in networks]) > np.mean(test[:, 2] == 1)


def test_the_seed_decides_the_training():
    first, again, other = (Network(2, [3, 1], seed=s).train(*XOR, 5, batch=3) for s in (1, 1, 2))
    assert first == again != other


def test_huge_inputs_do_not_overflow():
    network = Network(1, [1])
    with np.errstate(over="raise", invalid="raise"):
        assert sorted(network.predict([-1e9, 1e9]).ravel()) == [0, 1]
        assert np.isfinite(network.learn([-1e9, 1e9], [0.5, 0.5]))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _: Network(2, []), "1 or more inputs, layers and units"),
        (lambda _: Network(2, [0, 1]), "1 or more inputs, layers and units"),
        (lambda _: Network(2, [1], hidden="step"), "not 'step'"),
        (lambda network: network.predict([[1, 2, 3]]), "rows of 2"),
        (lambda network: network.predict([[1, 2], [3]]), "all of one length"),
        (lambda network: network.learn([[1, np.nan]], [1]), "NaN"),
        (lambda network: network.learn(XOR[0], [0, 1]), "4 rows of inputs but 2"),
        (lambda network: network.learn(XOR[0], [0, 1, 2, 3]), "targets from 0 to 1"),
        (lambda network: network.train(*XOR, rate=0), "rate must be above 0"),
        (lambda network: network.train(*XOR, batch=0), "batch 1 or more"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_weights_alone(mistake, message):
    network = Network(2, [1])
    with pytest.raises(InputError, match=message):
        mistake(network)
    assert (network.parameters == Network(2, [1]).parameters).all()
