"""The build: which stages run, in what order, and what is kept between builds.

`Inputs` notes each table, source and section of settings that a stage reads. The result is cached
under the digests of those and of the stage's code: the modules that it imports, their data files
and the versions of the numerical libraries. A build is written beside the current one, flushed to
disk, and switched in by replacing `current`.
"""
