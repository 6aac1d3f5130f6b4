"""Playback on its own: a real solver process, and no screen."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cities
import solvers
from solvers import Job
from solvers.snapshot import Scene, Snapshot
from tui_tsp.host.stage import Moment
from tui_tsp.playback.history import History
from tui_tsp.playback.player import Player
from tui_tsp.playback.speed import LADDER, Speed

PROBLEM = cities.load("usa:20")


async def settle(player):
    await player.tick(0, 10)
    while not all(lane.arrived for lane in player.lanes):
        await player.tick(0, 10)


async def play_for(player, seconds, fps=10):
    await settle(player)
    for _ in range(round(seconds * fps)):
        await player.tick(1 / fps, 10)


async def test_a_run_is_paced_to_fifteen_seconds_and_ends_as_solve_does(host):
    player = Player(host, [Job(PROBLEM, "ring", 3)])
    await play_for(player, 7.5)
    assert player.state == "running" and player.progress == pytest.approx(0.5, abs=0.02)
    await play_for(player, 8)
    assert player.state == "done"
    assert player.lanes[0].result.tour == solvers.solve(PROBLEM, "ring", 3).tour


async def test_the_slowest_speed_is_a_step_a_second_in_close_up(host):
    player = Player(host, [Job(PROBLEM, "ring")], LADDER[0])
    await play_for(player, 5.05, fps=20)
    frame = player.lanes[0].shown
    assert frame.step == 5 and len(frame.scene.marked_cities) == 1


async def test_stepping_back_shows_that_very_step_and_changes_no_result(host):
    player = Player(host, [Job(PROBLEM, "ring")], playing=False)
    lane = player.lanes[0]
    await settle(player)
    assert player.state == "ready"
    player.step(40)
    await settle(player)
    fortieth = lane.shown
    lane.history.frames.remove(fortieth)
    player.seek(0.5)
    await settle(player)
    player.step(40 - lane.shown.step)
    await settle(player)
    assert (player.state, lane.shown.step) == ("paused", 40)
    assert np.array_equal(lane.shown.scene.curve, fortieth.scene.curve)
    assert np.array_equal(lane.shown.series["length"], fortieth.series["length"])
    player.play(True)
    await play_for(player, 16)
    assert lane.result.tour == solvers.solve(PROBLEM, "ring").tour


async def test_one_long_replay_serves_many_steps_back(host):
    player = Player(host, [Job(cities.load("usa:2000"), "ring")], playing=False)
    lane = player.lanes[0]
    await settle(player)
    player.seek(1)
    await settle(player)
    last, replays = lane.shown.step, set()
    for back in range(1, 6):
        player.step(-1)
        await settle(player)
        replays.add(lane.replayed)
        assert lane.shown.step == last - back
    assert len(replays) == 1
    player.seek(0.5)
    await settle(player)
    assert (await lane.result_on_show()).length == pytest.approx(lane.shown.length)


async def test_jumps_add_up_and_stop_at_the_ends(host):
    player = Player(host, [Job(PROBLEM, "ring")], playing=False)
    await settle(player)
    for jumps, progress in [((1, 1, 1), 0.15), ((-1,), 0.1), ((-9,), 0), ((30,), 1), ((-1,), 0.95)]:
        for jump in jumps:
            player.jump(jump)
        await settle(player)
        assert player.progress == pytest.approx(progress, abs=0.02)


async def test_stopping_keeps_the_best_tour_so_far(host):
    player = Player(host, [Job(PROBLEM, "ring")])
    await play_for(player, 3)
    player.stop()
    await settle(player)
    result = player.lanes[0].result
    assert player.state == "stopped" and result.length == PROBLEM.length(result.tour)
    for jump in (1, 1, 1, -1):
        player.jump(jump)
    await settle(player)
    assert player.progress == pytest.approx(0.15, abs=0.02)


async def test_racers_keep_level_by_progress_or_by_the_clock(host):
    player = Player(host, [Job(PROBLEM, "ring"), Job(PROBLEM, "elastic")])
    await play_for(player, 4)
    assert [lane.shown.progress for lane in player.lanes] == pytest.approx([4 / 15] * 2, abs=0.03)
    player.one_clock = True
    await play_for(player, 1)
    assert {lane.goal for lane in player.lanes} == {Moment("seconds", player.clock)}
    await play_for(player, 30)
    assert player.state == "done"


@given(st.integers(1, 3000), st.integers(1, 5000))
def test_history_keeps_to_its_budget_and_to_both_ends(frames, points):
    history, curve = History(1_000_000), np.zeros((points, 2))
    for step in range(frames // 10 + 1):
        history.add(Snapshot(step, step / 301, "", 0, 0, Scene("", curve=curve), {}))
    assert sum(frame.scene.curve.nbytes for frame in history.frames) <= 1_000_000
    steps = [frame.step for frame in history.frames]
    assert (steps[0], steps[-1]) == (0, frames // 10)
    assert np.diff(steps, prepend=0).max() <= 1 + 3 * steps[-1] / len(steps)
    assert history.at(Moment("step", steps[-1] / 2)).step <= steps[-1] / 2


def test_speeds_read_as_they_are_written():
    assert [Speed.parse(str(speed)) for speed in LADDER] == sorted(LADDER)
    assert (LADDER[0].slower(), LADDER[-1].faster()) == (LADDER[0], LADDER[-1])
    for text in ("0", "-1", "nan", "fast"):
        with pytest.raises(cities.InputError, match="speed"):
            Speed.parse(text)
