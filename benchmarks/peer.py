"""rummikub-solver 1.0.0 with its fastest back end, behind tile texts. It does not import rummikub_core."""

from rummikub_solver import MILPSolver, RuleSet, SolverMode

LETTERS = "rbokgpwc"


class Peer:
    def __init__(self, rules):
        self.ruleset = RuleSet(
            numbers=rules.highest,
            repeats=rules.copies,
            colours=rules.colors,
            jokers=rules.jokers,
            min_initial_value=rules.initial_meld,
            solver_backend=MILPSolver.GLPK_MI,
        )
        texts = [f"{letter}{n}" for letter in LETTERS[: rules.colors] for n in range(1, rules.highest + 1)]
        self._tile = dict(zip([*texts, "j"], self.ruleset.tiles, strict=False))
        self._text = {tile: text for text, tile in self._tile.items()}
        self._colors = rules.colors

    def state(self, table_tiles, rack_tiles, melded):
        state = self.ruleset.new_game()
        state.add_table(*[self._tile[text] for text in table_tiles])
        state.add_rack(*[self._tile[text] for text in rack_tiles])
        state.initial = not melded
        return state

    def best(self, state):
        return self.ruleset.solve(state, SolverMode.INITIAL if state.initial else SolverMode.TILE_COUNT)

    def rows(self, solution):
        """The solution's sets, with any joker that the peer left loose added to a set that has room."""
        rows = [[self._text[tile] for tile in row] for row in solution.sets]
        for _ in range(solution.free_jokers):
            is_run = [len({text[0] for text in row if text != "j"}) == 1 for row in rows]
            next(row for row, run in zip(rows, is_run, strict=True) if run or len(row) < self._colors).append("j")
        return rows

    def solve(self, table, rack, melded):
        """Rows of tile texts for the table after, or None. A first play is laid beside the table, as our rules ask."""
        untouched = [] if melded else [str(each).split() for each in table]
        on_table = [str(tile) for each in table for tile in each] if melded else []
        solution = self.best(self.state(on_table, map(str, rack), melded))
        return None if solution is None else untouched + self.rows(solution)
