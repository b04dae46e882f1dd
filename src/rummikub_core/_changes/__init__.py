"""How one table became another: which set became which, where each lies, and the moves of a hand."""
