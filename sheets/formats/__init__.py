"""The three kinds of sheet: the columns of each, and what makes its rows right."""
