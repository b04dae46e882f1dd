"""What the Gymnasium and PettingZoo environments share: an episode, its actions and its observations."""
