"""A submission that doesn't start, to show how a league leaves one out."""

raise NotImplementedError("the bot has not been written yet")
