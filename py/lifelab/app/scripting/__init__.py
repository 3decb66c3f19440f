"""Running a user's script, in a worker that serves nothing else."""
