"""Takes clauses and directives out of programs that are right, and asks -fsanitize=acc to notice."""
