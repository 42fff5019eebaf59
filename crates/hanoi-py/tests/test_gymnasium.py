import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

NAME = "hanoitower.gym:Hanoi-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"disks": 3, "rule": "adjacent", "render_mode": "ansi"},
        {"disks": 1, "on_illegal": "end"},
        {"disks": 4, "pegs": 4, "random_start": True, "reward": "progress", "render_mode": "rgb_array"},
        {"disks": 200, "rule": "cyclic", "render_mode": "rgb_array"},
    ],
    ids=repr,
)
def test_check_env_passes(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize(("reward", "rewards"), [("final", [0] * 7 + [1]), ("progress", [1] * 8)])
def test_a_shortest_solution_earns_the_most(reward, rewards):
    env = gymnasium.make(NAME, disks=2, rule="adjacent", reward=reward)
    env.reset()
    steps = [env.step(env.unwrapped.actions.index(move[1:])) for move in env.unwrapped.puzzle.solve()]
    assert [step[1] for step in steps] == rewards
    observation, _, terminated, truncated, info = steps[-1]
    assert (list(observation), terminated, truncated, info["is_success"]) == ([2, 2], True, False, True)


def test_the_mask_holds_exactly_the_legal_actions():
    env = gymnasium.make(NAME, disks=4, pegs=4, rule="cyclic", random_start=True)
    for seed in range(20):
        for action in range(12):
            before, info = env.reset(seed=seed)
            after, *_, outcome = env.step(action)
            assert bool(info["action_mask"][action]) == (outcome["fault"] == "") == (before != after).any()


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("disks", [2, 70])
def test_vector_environments_run_through_many_episodes(mode, disks):
    envs = gymnasium.make_vec(NAME, num_envs=2, vectorization_mode=mode, disks=disks, move_limit=5, random_start=True)
    envs.action_space.seed(1)
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(60):
        masks = info["action_mask"]
        actions = [envs.single_action_space.sample(mask) for mask in masks]
        observations, _, terminated, truncated, info = envs.step(numpy.array(actions))
        assert observations in envs.observation_space
        assert list(info["fault"]) == ["", ""]
        ended += (terminated | truncated).sum()
    envs.close()
    assert ended >= 20


def test_rendering_shows_the_position():
    env = gymnasium.make(NAME, disks=3, render_mode="ansi")
    env.reset(options={"start": "3 1/2/"})
    assert env.render() == " left | 3 1\n  mid | 2\nright |\n"
    env = gymnasium.make(NAME, disks=3, render_mode="rgb_array")
    env.reset()
    colours = [len(numpy.unique(column.reshape(-1, 3), axis=0)) for column in numpy.split(env.render(), 3, axis=1)]
    assert colours == [5, 2, 2]
