"""`--scheduler`: warm workers on the machines of a Dask cluster. Only this package imports Dask."""
