"""What lies in front of the players: racks, sets and the table, and how they are written."""
