"""Ways to set up and step the environment."""

import rummikub_core as rk
from rummikub_core.pettingzoo import rummikub_v0


def position(table, rack, *, melded=True, others=("k1",), pool="", rules=None, passes=0):
    return rk.GameState.from_position(
        table=table, racks=[rack, *others], pool=pool, melded=[melded] * (1 + len(others)), rules=rules, passes=passes
    )


def env_at(state, make=rummikub_v0.raw_env, **options):
    env = make(players=state.players, rules=state.rules, **options)
    env.reset(options={"state": state})
    return env


def action_for(env, tile):
    return [str(each) for each in env.tiles].index(tile)


def pick(env, tiles):
    for tile in tiles.split():
        env.step(action_for(env, tile))


def allowed(env):
    """The selected agent's legal actions, by name."""
    names = [*map(str, env.tiles), "commit", "draw"]
    return {name for name, on in zip(names, env.observe(env.agent_selection)["action_mask"], strict=True) if on}


def random_steps(env, rng):
    """Play a round at random, pausing before each step."""
    while not env.game_state.is_over:
        yield
        env.step(rng.choice(env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist()))
