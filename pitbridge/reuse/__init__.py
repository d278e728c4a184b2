"""Never pay twice: what an earlier run has settled, and which mutants a change touches."""
