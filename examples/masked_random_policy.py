"""Random agents that obey the action mask. Run it with `python -m examples.masked_random_policy`.

It needs the `pettingzoo` extra. Put your own policy in the place of `sample`.
"""

import rummikub_core as rk
from rummikub_core.pettingzoo import rummikub_v0


def main(seed: int = 7) -> None:
    env = rummikub_v0.env(players=4, rules=rk.edition("standard"), render_mode="ansi")
    env.reset(seed=seed)
    for offset, agent in enumerate(env.agents):
        env.action_space(agent).seed(seed + offset)

    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            print(f"{agent}: reward {reward:+.0f}, score {info['score']:+}")
            env.step(None)
        else:
            env.step(env.action_space(agent).sample(observation["action_mask"]))

    print(env.render())
    env.close()


if __name__ == "__main__":
    main()
