"""The march: judging a step, taking it, getting lost, and the players' map."""
